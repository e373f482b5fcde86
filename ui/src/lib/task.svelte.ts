import { asError } from "../backend";

/** Work that a button in a dialog starts, and what came of it. */
export class Task {
  isBusy = $state(false);
  status = $state("");
  problem = $state("");

  /** `work` may give the words to show when it is done. */
  async run(doing: string, work: () => Promise<unknown>) {
    [this.isBusy, this.status, this.problem] = [true, doing, ""];
    try {
      const words = await work();
      this.status = typeof words === "string" ? words : "";
    } catch (thrown) {
      [this.status, this.problem] = ["", asError(thrown).message];
    }
    this.isBusy = false;
  }
}
