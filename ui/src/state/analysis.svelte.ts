import { backend, type Method } from "../backend";
import { jobs } from "./jobs.svelte";
import { notices } from "./notices.svelte";

/** Keeps one collection analysed. */
export class Analysis {
  /** It is `stopped` after the user has cancelled it, or after it has failed. */
  state = $state<"running" | "done" | "stopped">("done");
  readonly #collection: number;
  #latestRun = 0;
  #isOutdated = false;

  constructor(collection: number) {
    this.#collection = collection;
  }

  /** Analyses whatever `method` has not. The backend cancels the analysis by any other method. */
  start(method: Method): Promise<void> {
    return notices.attempt(() => this.#run(method), "analysis");
  }

  /** For when what `method` reads has changed. A running analysis finishes first. */
  catchUp(method: Method) {
    if (this.state === "running") this.#isOutdated = true;
    else void this.start(method);
  }

  async #run(method: Method) {
    this.#latestRun += 1;
    const run = this.#latestRun;
    this.state = "running";
    try {
      do {
        this.#isOutdated = false;
        const job = await backend.analyze(this.#collection, method);
        if (job !== null) await jobs.finish(job, "analysed");
        if (run !== this.#latestRun) return;
      } while (this.#isOutdated);
      this.state = "done";
    } catch (thrown) {
      if (run !== this.#latestRun) return;
      this.state = "stopped";
      throw thrown;
    }
  }
}
