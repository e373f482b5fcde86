import { asError, type AppError } from "../backend";

/**
 * The answer to a backend call, asked again when the state that `ask` reads changes. The old
 * answer stays on screen meanwhile. One call runs at a time, so quick changes do not pile up.
 */
export class Remote<T> {
  value = $state.raw<T>();
  error = $state.raw<AppError>();
  isLoading = $state(true);
  #next: (() => Promise<T>) | undefined;
  #isRunning = false;

  /** `ask` reads the arguments and returns the call. Create this while a component starts. */
  constructor(ask: () => (() => Promise<T>) | undefined) {
    $effect(() => {
      this.#next = ask() ?? (() => Promise.resolve(undefined as T));
      this.isLoading = true;
      if (!this.#isRunning) void this.#run();
    });
  }

  async #run() {
    this.#isRunning = true;
    await Promise.resolve();
    for (let call = this.#take(); call; call = this.#take()) {
      try {
        [this.value, this.error] = [await call(), undefined];
      } catch (thrown) {
        [this.value, this.error] = [undefined, asError(thrown)];
      }
    }
    this.#isRunning = this.isLoading = false;
  }

  #take() {
    const call = this.#next;
    this.#next = undefined;
    return call;
  }
}
