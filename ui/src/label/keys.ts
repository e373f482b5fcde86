import type { Labelling } from "./labelling.svelte";
import { characters, edgeMoved, extended, moved, type Direction } from "./selection";

export const KEYS: [keys: string[], does: string][] = [
  [["←", "→"], "Move by word"],
  [["Shift", "←", "→"], "Extend selection"],
  [["Alt", "←", "→"], "Start by a letter"],
  [["Alt", "Shift", "←", "→"], "End by a letter"],
  [["A"], "Accept suggestion"],
  [["Shift", "A"], "Accept all"],
  [["Del"], "Remove or dismiss"],
  [["M"], "Other matches"],
  [["↑", "↓"], "Previous, next post"],
];

/** What a key does, if anything. It reads the state only when it runs. */
export function actionOf(
  event: KeyboardEvent,
  work: Labelling,
  showMatches: () => void,
): (() => unknown) | undefined {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    const action = key === "y" || event.shiftKey ? "redo" : "undo";
    return key === "z" || key === "y" ? () => work.act({ action }) : undefined;
  }
  if (key === "ArrowLeft" || key === "ArrowRight") return () => arrow(event, work);
  if (event.altKey) return;
  // By the key's place too, since some layouts need Shift for digits.
  const digit = /^\d$/.exec(key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  if (digit === "0") return () => work.label(null);
  const kind = work.types[Number(digit) - 1];
  if (kind) return () => work.label(kind.id);
  const actions: Record<string, () => unknown> = {
    a: () => (event.shiftKey ? work.acceptAll() : work.accept()),
    m: showMatches,
    s: () => work.finish(true),
    Enter: () => work.finish(false),
    Delete: () => work.remove(),
    Backspace: () => work.remove(),
    ArrowUp: () => work.goTo(work.position - 1),
    ArrowDown: () => work.goTo(work.position + 1),
  };
  // A held Enter would mark unread posts as having no entities.
  return event.repeat && (key === "Enter" || key === "s") ? () => {} : actions[key];
}

function arrow({ key, shiftKey, altKey }: KeyboardEvent, work: Labelling) {
  if (!work.screen) return;
  const { post, words } = work.screen;
  const isRightToLeft = !!document.querySelector("[aria-label='Post to label']:dir(rtl)");
  const direction: Direction = (key === "ArrowRight") === isRightToLeft ? -1 : 1;
  if (altKey)
    work.select(
      edgeMoved(work.selection, shiftKey ? "end" : "start", characters(post.text), direction),
    );
  else if (shiftKey) work.select(extended(work.selection, words, direction));
  else work.select(moved(work.selection, work.stops, direction));
}
