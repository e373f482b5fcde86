/** Numbers and dates in words. Labels are already in the viewing zone, so none is converted. */
import type { LookupStats, Span, Unit } from "../backend";

const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const numbers = new Intl.NumberFormat("en");
const languages = new Intl.DisplayNames("en", { type: "language" });

export const number = (value: number) => numbers.format(value);
export const counted = (count: number, noun: string) =>
  `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const score = (value: number | null) =>
  value === null ? "" : value >= 1 ? number(value) : value.toExponential(2);
export const share = (value: number | null | undefined) => value?.toFixed(2) ?? "–";
export const language = (code: string) => languages.of(code) ?? code;
export const clock = (label: string) => label.slice(11, 16);
export const dayOfMonth = (label: string) => Number(label.slice(8, 10));

const month = (label: string) => MONTHS[Number(label.slice(5, 7)) - 1] ?? "";
const year = (label: string) => label.slice(0, 4);

/** "15 Aug" */
export const shortDate = (label: string) => `${dayOfMonth(label)} ${month(label).slice(0, 3)}`;
/** "15 Aug 2014" */
export const date = (label: string) => `${shortDate(label)} ${year(label)}`;
export const dateAndTime = (label: string) => `${date(label)}, ${clock(label)}`;

/** A moment in this computer's own zone. */
export const moment = (time: string) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** "9 Aug – 14 Sep 2014" */
export function dateRange(first: string, last: string): string {
  if (first.slice(0, 10) === last.slice(0, 10)) return date(first);
  if (first.slice(0, 7) === last.slice(0, 7)) return `${dayOfMonth(first)}–${date(last)}`;
  return `${year(first) === year(last) ? shortDate(first) : date(first)} – ${date(last)}`;
}

export function periodName(label: string, unit: Unit): string {
  if (label === "undated") return "Undated posts";
  if (label.includes("T")) return dateAndTime(label);
  if (unit === "week") return `Week of ${date(label)}`;
  const weekday = WEEKDAYS[new Date(label).getUTCDay()] ?? "";
  return `${weekday} ${dayOfMonth(label)} ${month(label)} ${year(label)}`;
}

export function spanName({ first, last }: Span, unit: Unit): string {
  if (!first || !last) return "Whole collection";
  if (first === last) return periodName(first, unit);
  if (unit === "hour")
    return `${dateAndTime(first)} – ${first.slice(0, 10) === last.slice(0, 10) ? clock(last) : dateAndTime(last)}`;
  return (unit === "week" ? "Weeks of " : "") + dateRange(first, last);
}

/** For an axis. */
export const tick = (label: string) => (label.includes("T") ? clock(label) : shortDate(label));

export function timeLeft(seconds: number): string {
  return seconds < 90 ? `${seconds} s left` : `${Math.round(seconds / 60)} min left`;
}

export const fileName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** A name without the signs that file systems refuse. */
export const fileStem = (name: string) =>
  name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");

export const lookupShare = ({ candidates, with_sentences }: LookupStats) =>
  `${Math.round((100 * with_sentences) / Math.max(1, candidates))}% of the candidates found sentences`;
