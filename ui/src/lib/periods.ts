/** Periods as the backend writes them: `all`, `undated`, or two instants as `START/END`. */
import type { Unit } from "../backend";

export type Period = string;

export const WHOLE: Period = "all";
export const UNDATED: Period = "undated";

const HOUR_MS = 3_600_000;
/** The longest that each unit gets, which is when the clocks go back. */
const LONGEST_MS: Record<Unit, number> = {
  hour: HOUR_MS,
  day: 25 * HOUR_MS,
  week: (7 * 24 + 1) * HOUR_MS,
  month: (31 * 24 + 1) * HOUR_MS,
};

/** In milliseconds, if both of its ends are instants. */
function instants(period: Period): { start: number; end: number } | undefined {
  const [start = NaN, end = NaN] = period.split("/").map(Date.parse);
  return Number.isNaN(end - start) ? undefined : { start, end };
}

/** From the earlier of two periods through the later. If `held` has no ends, just `added`. */
export function extendedTo(held: Period, added: Period): Period {
  const first = instants(held);
  const second = instants(added);
  if (!first || !second) return added;
  const [start] = (first.start < second.start ? held : added).split("/");
  const [, end] = (first.end > second.end ? held : added).split("/");
  return `${start}/${end}`;
}

/** Whether two dated periods share any time. */
export function overlap(one: Period, other: Period): boolean {
  const first = instants(one);
  const second = instants(other);
  return !!first && !!second && first.start < second.end && second.start < first.end;
}

/** The instant halfway through a dated period. */
export function middleOf(period: Period): string | undefined {
  const ends = instants(period);
  return ends && new Date((ends.start + ends.end) / 2).toISOString();
}

/** Whether it is too long to be one `unit`. */
export function isLongerThan(period: Period, unit: Unit): boolean {
  const ends = instants(period);
  return ends ? ends.end - ends.start > LONGEST_MS[unit] : period !== UNDATED;
}

/** Whether it is exactly one calendar day in `zone`. */
export function isOneDay(period: Period, zone: string): boolean {
  const ends = instants(period);
  if (!ends) return false;
  const dates = new Intl.DateTimeFormat("en", { timeZone: zone });
  const day = dates.format(ends.start);
  const isInsideDay = dates.format(ends.end - 1) === day;
  return isInsideDay && dates.format(ends.start - 1) !== day && dates.format(ends.end) !== day;
}
