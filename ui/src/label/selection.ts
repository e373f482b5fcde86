/** How the selection moves through a post. Every offset counts code points. */
import type { CharSpan } from "../backend";
import { cut, overlaps } from "../lib/pieces";

export interface Selection extends CharSpan {
  /** It was extended to the left, so its start is the edge that moves. */
  isBackward?: boolean;
}

export type Direction = 1 | -1;

/** Where the cursor stops: on each whole label, and on each other word that is not just a sign. */
export function stops(text: string, words: CharSpan[], labels: CharSpan[]): CharSpan[] {
  const starts = new Set(words.map(({ start }) => start));
  const lettered = cut(text, words).filter(
    (piece) => starts.has(piece.start) && /[\p{L}\p{N}]/u.test(piece.text),
  );
  const free = (lettered.length > 0 ? lettered : words).filter(
    (word) => !labels.some((label) => overlaps(label, word)),
  );
  return [...labels, ...free].sort((a, b) => a.start - b.start);
}

export function moved(selection: Selection, stops: CharSpan[], direction: Direction): Selection {
  const next =
    direction > 0
      ? stops.find(({ end }) => end > selection.end)
      : stops.findLast(({ start }) => start < selection.start);
  return next ? { start: next.start, end: next.end } : selection;
}

/** Grows or shrinks by one of `units`, as in a text editor. */
export function extended(selection: Selection, units: CharSpan[], direction: Direction): Selection {
  const isSingle = units.filter((unit) => overlaps(unit, selection)).length < 2;
  const isBackward = isSingle ? direction < 0 : !!selection.isBackward;
  return { ...edgeMoved(selection, isBackward ? "start" : "end", units, direction), isBackward };
}

/** Moves one edge to that edge of the next unit, unless nothing would be left. */
export function edgeMoved(
  selection: Selection,
  edge: "start" | "end",
  units: CharSpan[],
  direction: Direction,
): Selection {
  const edges = units.map((unit) => unit[edge]);
  const next =
    direction > 0
      ? edges.find((at) => at > selection[edge])
      : edges.findLast((at) => at < selection[edge]);
  const changed = { ...selection, [edge]: next ?? selection[edge] };
  return changed.start < changed.end ? changed : selection;
}

/** What people see as one character: an emoji with its modifiers, a letter with its marks. */
export function characters(text: string): CharSpan[] {
  let end = 0;
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => ({
    start: end,
    end: (end += Array.from(segment).length),
  }));
}

/** From the unit at one offset through the unit at another. */
export function snapped(units: CharSpan[], a: number, b: number): Selection | undefined {
  const reach = { start: Math.min(a, b), end: Math.max(a, b) + 1 };
  const held = units.filter((unit) => overlaps(unit, reach));
  const first = held[0];
  const last = held.at(-1);
  return first && last && { start: first.start, end: last.end, isBackward: b < a };
}
