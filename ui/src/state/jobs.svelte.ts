import { SvelteMap } from "svelte/reactivity";
import { backend, type JobOutcome, type JobStatus } from "../backend";

const POLL_MS = 120;

/** Follows the backend's jobs for as long as there are any. */
class Jobs {
  running = $state.raw<JobStatus[]>([]);
  #followed = new SvelteMap<
    number,
    { finish: (outcome: JobOutcome) => void; commit?: () => void }
  >();
  /** A quick job may end before the call that started it has given its id. */
  #unclaimed = new SvelteMap<number, JobOutcome>();
  #isPolling = false;

  /** Waits for a job, and throws its error if it fails. `commit` is called as it stores parts. */
  async finish(id: number, commit?: () => void): Promise<JobOutcome> {
    const outcome = await new Promise<JobOutcome>((resolve) => {
      const [early, earlier] = [this.#unclaimed.get(id), this.#followed.get(id)];
      if (early) return resolve(early);
      this.#followed.set(id, {
        commit,
        finish: (outcome) => [earlier?.finish(outcome), resolve(outcome)],
      });
      if (!this.#isPolling) void this.#poll();
    });
    if (outcome.kind === "failed") throw outcome.error;
    return outcome;
  }

  async #poll() {
    this.#isPolling = true;
    while (this.#followed.size > 0) {
      const statuses = await backend.jobs();
      for (const { id, outcome, commits } of statuses) {
        const followed = this.#followed.get(id);
        if (outcome) {
          if (followed) followed.finish(outcome);
          else this.#unclaimed.set(id, outcome);
          this.#followed.delete(id);
        } else if (commits > (this.running.find((job) => job.id === id)?.commits ?? 0)) {
          followed?.commit?.();
        }
      }
      this.running = statuses.filter((job) => !job.outcome);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    this.#isPolling = false;
  }
}

export const jobs = new Jobs();
