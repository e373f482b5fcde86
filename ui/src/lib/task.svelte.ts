import { asError } from "../backend";
import { notices } from "../state/notices.svelte";

/** Work that a button starts, and what came of it. While it runs, it cannot be started again. */
export class Task {
  isBusy = $state(false);
  status = $state("");
  problem = $state("");

  /** `work` may give the words to show when it is done. Says whether it ran and succeeded. */
  async run(doing: string, work: () => unknown): Promise<boolean> {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.status = doing;
    this.problem = "";
    try {
      const words = await notices.retrying(work);
      this.status = typeof words === "string" ? words : "";
      return true;
    } catch (thrown) {
      this.status = "";
      this.problem = asError(thrown).message;
      return false;
    } finally {
      this.isBusy = false;
    }
  }
}
