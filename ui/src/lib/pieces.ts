import type { CharSpan } from "../backend";

export interface Piece extends CharSpan {
  text: string;
}

export const overlaps = (a: CharSpan, b: CharSpan) => a.start < b.end && b.start < a.end;
export const isSame = (a: CharSpan, b: CharSpan) => a.start === b.start && a.end === b.end;

/** Spans count code points, and JavaScript's strings do not. */
export const textOf = (text: string, { start, end }: CharSpan) =>
  Array.from(text).slice(start, end).join("");

/** The whole text, cut at every edge of `spans`. */
export function cut(text: string, spans: CharSpan[]): Piece[] {
  const letters = Array.from(text);
  const edges = new Set([0, letters.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const sorted = [...edges].sort((a, b) => a - b);
  return sorted.slice(1).map((end, at) => {
    const start = sorted[at] ?? 0;
    return { start, end, text: letters.slice(start, end).join("") };
  });
}
