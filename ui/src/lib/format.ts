/** Numbers and dates in words. Labels are already in the viewing zone, so none is converted. */
import type { LabelledPeriod, LookupStats, Unit } from "../backend";

const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const YEAR_DAYS = 365;
const MOST_HOURS_A_DAY = 25;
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

/** "15 Aug 2014, 13:00–15:59", from the labels of the first hour and the last. Whole days are named. */
function hourRange(first: string, last: string): string {
  const lastMinute = new Date(Date.parse(`${last.slice(0, 16)}Z`) + 59 * MINUTE_MS).toISOString();
  if (clock(first) === "00:00" && clock(lastMinute) === "23:59") {
    return periodName({ unit: "day", first: first.slice(0, 10), last: last.slice(0, 10) });
  }
  if (date(first) === date(lastMinute)) return `${dateAndTime(first)}–${clock(lastMinute)}`;
  return `${dateAndTime(first)} – ${dateAndTime(lastMinute)}`;
}

/** One step of a chart. A long silence is one step, with the label `FIRST/LAST`. */
export function stepName(label: string, unit: Unit): string {
  const [first = label, last] = label.split("/");
  if (last) return dateRange(first, last);
  if (label === "undated") return "Undated posts";
  if (unit === "hour") return hourRange(label, label);
  if (unit === "week") return `Week of ${date(label)}`;
  if (unit === "month") return `${month(label)} ${year(label)}`;
  const weekday = WEEKDAYS[new Date(label).getUTCDay()] ?? "";
  return `${weekday} ${dayOfMonth(label)} ${month(label)} ${year(label)}`;
}

/** The words for a period, from the labels that the backend gave it. */
export function periodName({ first, last, unit }: Omit<LabelledPeriod, "period">): string {
  if (!first) return last ? `Through ${stepName(last, unit)}` : "Whole collection";
  if (!last) return `From ${stepName(first, unit)}`;
  if (first === last) return stepName(first, unit);
  if (unit === "hour") return hourRange(first, last);
  if (unit === "month") return `${stepName(first, unit)} – ${stepName(last, unit)}`;
  return (unit === "week" ? "Weeks of " : "") + dateRange(first, last);
}

/** "Aug 2014" */
export const shortMonth = (label: string) => `${month(label).slice(0, 3)} ${year(label)}`;

/** For the axis of a chart whose steps have `labels`: as exact as its whole length calls for. */
export function tick(label: string, labels: string[]): string {
  const first = labels[0] ?? label;
  const days =
    (Date.parse(labels.at(-1)?.slice(0, 10) ?? "") - Date.parse(first.slice(0, 10))) / DAY_MS;
  if (days >= YEAR_DAYS) return shortMonth(label);
  return label.includes("T") && labels.length <= MOST_HOURS_A_DAY ? clock(label) : shortDate(label);
}

export function timeLeft(seconds: number): string {
  return seconds < 90 ? `${seconds} s left` : `${Math.round(seconds / 60)} min left`;
}

export const fileName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** A name without the signs that file systems refuse. */
export const fileStem = (name: string) =>
  name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");

export const lookupShare = ({ candidates, with_sentences }: LookupStats) =>
  `${Math.round((100 * with_sentences) / Math.max(1, candidates))}% of the candidates found sentences`;
