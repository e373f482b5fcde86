/** Two guards that keep an impatient hand from doing anything twice. */

const running = new Map<string, Promise<unknown>>();

/** Starts `work`, unless work with an equal `key` is still running: then it waits for that. */
export function once<T>(key: unknown, work: () => Promise<T>): Promise<T> {
  const name = JSON.stringify(key);
  if (!running.has(name)) {
    const started = work().finally(() => running.delete(name));
    running.set(name, started);
  }
  return running.get(name) as Promise<T>;
}

/**
 * Swallows the second click of a double click on any button. By then the first may be done, and
 * another row's button may lie under the pointer. A button that steps has `data-repeats`.
 */
export function ignoreSecondClick(event: MouseEvent) {
  const button = (event.target as Element).closest("button");
  if (event.detail > 1 && button && !button.hasAttribute("data-repeats")) {
    event.preventDefault();
    event.stopPropagation();
  }
}
