import { asError } from "../backend";

export interface Notice {
  text: string;
  isProblem?: boolean;
  action?: [label: string, run: () => unknown];
}

const REMEDY = "See “Backups and checks” in the File menu.";
const SHOWN_MS = 10_000;

/** One short message at the foot of the window. A problem stays until it is dismissed. */
class Notices {
  current = $state.raw<Notice>();
  #timer: number | undefined;

  show(notice?: Notice) {
    clearTimeout(this.#timer);
    this.current = notice;
    if (!notice?.isProblem) this.#timer = setTimeout(() => (this.current = undefined), SHOWN_MS);
  }

  /** Runs `work`, and shows why if it fails. */
  async attempt(work: () => unknown) {
    try {
      await work();
    } catch (thrown) {
      const { code, message } = asError(thrown);
      // The Days screen itself says how to fill an empty index.
      if (code !== "cancelled" && code !== "no_sentences")
        this.show({ text: code === "damaged" ? `${message} ${REMEDY}` : message, isProblem: true });
    }
  }
}

export const notices = new Notices();
