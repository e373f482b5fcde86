/** The words under the bars of a chart. */
import type { Unit } from "../backend";
import { clock, dayOfMonth, shortDate, shortMonth, tick } from "../lib/format";

/** The pixels that "15", "15 Aug", "13:00" and "Aug 2014" need, with some room around them. */
const NUMBER_WIDTH = 20;
const SHORT_DATE_WIDTH = 34;
const CLOCK_WIDTH = 42;
const DATE_WIDTH = 76;

/** One for each bar. Where bars are thin, most are empty, so that none runs into another. */
export function axisLabels(labels: string[], unit: Unit, barWidth: number): string[] {
  if (barWidth >= NUMBER_WIDTH && unit !== "month") {
    const brief = labels.map((label, index) => briefLabel(label, labels[index - 1], barWidth));
    return barWidth >= SHORT_DATE_WIDTH ? brief : withRoomForDates(brief);
  }
  const every = Math.ceil(DATE_WIDTH / barWidth);
  // The first is set in from the edge, as it is wider than its bar.
  const first = Math.floor(every / 2);
  let latest = "";
  return labels.map((label, index) => {
    const words = unit === "month" ? shortMonth(label) : tick(label, labels);
    if (index % every !== first || words === latest) return "";
    latest = words;
    return words;
  });
}

/** Empties the labels on each side of a date, which is wider than its bar. */
function withRoomForDates(labels: string[]): string[] {
  const spaced = [...labels];
  for (const [index, label] of spaced.entries()) {
    if (!label.includes(" ")) continue;
    if (index > 0) spaced[index - 1] = "";
    if (index + 1 < spaced.length) spaced[index + 1] = "";
  }
  return spaced;
}

/** Only what has changed since the bar before. */
function briefLabel(label: string, before: string | undefined, barWidth: number): string {
  if (label.includes("/")) return "…";
  if (label.includes("T")) {
    if (clock(label) === "00:00") return shortDate(label);
    return barWidth >= CLOCK_WIDTH ? clock(label) : clock(label).slice(0, 2);
  }
  const startsMonth = !before || shortMonth(label) !== shortMonth(before);
  return startsMonth ? shortDate(label) : String(dayOfMonth(label));
}
