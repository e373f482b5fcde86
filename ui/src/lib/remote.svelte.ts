import { asError, type AppError } from "../backend";

/** `signal` says that a newer call has superseded it, or that its screen has gone. */
type Call<T> = (signal: AbortSignal) => Promise<T | undefined>;

/**
 * The answer to a backend call, asked again when the state that `ask` reads changes. The old
 * answer stays on screen meanwhile. One call runs at a time, so quick changes do not pile up.
 */
export class Remote<T> {
  value = $state.raw<T>();
  error = $state.raw<AppError>();
  isLoading = $state(true);
  #call: Call<T> | undefined;
  #isWanted = false;
  #running: AbortController | undefined;

  /** `ask` reads the arguments and returns the call. Create this while a component starts. */
  constructor(ask: () => Call<T> | undefined) {
    $effect(() => {
      this.#call = ask();
      this.retry();
      return () => {
        this.#isWanted = false;
        this.#running?.abort();
      };
    });
  }

  /** Makes the call again, as after the user has cancelled it. */
  retry() {
    this.#isWanted = true;
    this.isLoading = true;
    if (!this.#running) void this.#run();
  }

  async #run() {
    this.#running = new AbortController();
    // Leaves the effect, so that what the call reads does not count as an argument.
    await Promise.resolve();
    while (this.#isWanted) {
      this.#isWanted = false;
      this.#running = new AbortController();
      await this.#answer(this.#running.signal);
    }
    this.#running = undefined;
    this.isLoading = false;
  }

  async #answer(signal: AbortSignal) {
    try {
      this.value = await this.#call?.(signal);
      this.error = undefined;
    } catch (thrown) {
      if (signal.aborted) return;
      this.value = undefined;
      this.error = asError(thrown);
    }
  }
}
