import { asError } from "../backend";

/** Where a failure came from: something that the user did, or the analysis behind their back. */
type Origin = "action" | "analysis";

export interface Notice {
  text: string;
  isProblem?: boolean;
  action?: [label: string, run: () => unknown];
  /** Set for a failure, which goes when later work of the same origin succeeds. */
  origin?: Origin;
}

const REMEDY = "See “Backups and checks” in the File menu.";
const SHOWN_MS = 10_000;

/** One short message at the foot of the window. A problem stays until it is dismissed or solved. */
class Notices {
  current = $state.raw<Notice>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  show(notice: Notice) {
    this.dismiss();
    this.current = notice;
    if (!notice.isProblem) this.#timer = setTimeout(() => this.dismiss(), SHOWN_MS);
  }

  dismiss() {
    clearTimeout(this.#timer);
    this.current = undefined;
  }

  /** Says why something failed, unless the user cancelled it or the screen itself says so. */
  showFailure(thrown: unknown, origin: Origin = "action") {
    const { code, message } = asError(thrown);
    if (code === "cancelled" || code === "no_sentences") return;
    const text = code === "damaged" ? `${message} ${REMEDY}` : message;
    this.show({ text, isProblem: true, origin });
  }

  /** Runs `work`. If it succeeds, a failure that was on show before it began goes. */
  async retrying<T>(work: () => T, origin: Origin = "action"): Promise<Awaited<T>> {
    const earlier = this.current;
    const result = await work();
    if (this.current === earlier && earlier?.origin === origin) this.dismiss();
    return result;
  }

  /** Runs `work`, and shows why if it fails. */
  async attempt(work: () => unknown, origin: Origin = "action") {
    try {
      await this.retrying(work, origin);
    } catch (thrown) {
      this.showFailure(thrown, origin);
    }
  }
}

export const notices = new Notices();
