import { SvelteMap } from "svelte/reactivity";
import { asError, backend, type JobOutcome, type JobStatus } from "../backend";

const POLL_MS = 120;

type Waiter = (outcome: JobOutcome) => void;
type OutcomeOf<Kind> = Extract<JobOutcome, { kind: Kind }>;

/** Follows the backend's jobs for as long as there are any. */
class Jobs {
  running = $state.raw<JobStatus[]>([]);
  #waiters = new SvelteMap<number, Waiter[]>();
  /** A quick job may end before the call that started it has given its id. */
  #unclaimed = new SvelteMap<number, JobOutcome>();
  #isPolling = false;

  /** Waits for a job to end with an outcome of `kind`, or throws its error. `signal` cancels it. */
  async finish<Kind extends JobOutcome["kind"]>(
    id: number,
    kind: Kind,
    signal?: AbortSignal,
  ): Promise<OutcomeOf<Kind>> {
    if (signal?.aborted) void backend.cancelJob(id);
    signal?.addEventListener("abort", () => {
      if (this.#waiters.has(id)) void backend.cancelJob(id);
    });
    const outcome = this.#unclaimed.get(id) ?? (await this.#outcomeOf(id));
    this.#unclaimed.delete(id);
    if (outcome.kind === "failed") throw outcome.error;
    if (outcome.kind !== kind) throw new Error(`A job ended as “${outcome.kind}”, not “${kind}”.`);
    return outcome as OutcomeOf<Kind>;
  }

  #outcomeOf(id: number): Promise<JobOutcome> {
    return new Promise((resolve) => {
      this.#waiters.set(id, [...(this.#waiters.get(id) ?? []), resolve]);
      if (!this.#isPolling) void this.#poll();
    });
  }

  async #poll() {
    this.#isPolling = true;
    while (this.#waiters.size > 0) {
      await this.#takeStatuses();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    this.#isPolling = false;
  }

  async #takeStatuses() {
    try {
      const statuses = await backend.jobs();
      this.running = statuses.filter((job) => !job.outcome);
      for (const { id, outcome } of statuses) {
        if (outcome) this.#deliver(id, outcome);
      }
    } catch (thrown) {
      // The library is closed, and its jobs have gone with it.
      this.running = [];
      for (const id of [...this.#waiters.keys()]) {
        this.#deliver(id, { kind: "failed", error: asError(thrown) });
      }
    }
  }

  #deliver(id: number, outcome: JobOutcome) {
    const waiters = this.#waiters.get(id);
    this.#waiters.delete(id);
    if (!waiters) this.#unclaimed.set(id, outcome);
    for (const waiter of waiters ?? []) waiter(outcome);
  }
}

export const jobs = new Jobs();
