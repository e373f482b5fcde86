import { expect, test } from "vitest";
import type { Unit } from "../src/backend";
import { axisLabels } from "../src/days/axis";
import { periodName, stepName } from "../src/lib/format";
import { extendedTo, isOneDay, UNDATED, WHOLE } from "../src/lib/periods";
import { FRIDAY } from "./fake-backend.svelte";

test.each<[Unit, string | null, string | null, string]>([
  ["day", null, null, "Whole collection"],
  ["hour", "undated", "undated", "Undated posts"],
  ["day", "2024-03-08", "2024-03-08", "Friday 8 March 2024"],
  ["day", "2024-02-28", "2024-03-08", "28 Feb – 8 Mar 2024"],
  ["day", "2024-03-08", null, "From Friday 8 March 2024"],
  ["week", "2024-03-04", "2024-03-04", "Week of 4 Mar 2024"],
  ["hour", "2024-03-08T00:00-05:00", "2024-03-08T23:00-05:00", "Friday 8 March 2024"],
  ["month", "2024-03-01", "2024-03-01", "March 2024"],
  ["hour", "2024-03-08T13:00-05:00", "2024-03-08T13:00-05:00", "8 Mar 2024, 13:00–13:59"],
  [
    "hour",
    "2024-03-07T19:00-05:00",
    "2024-03-08T18:00-05:00",
    "7 Mar 2024, 19:00 – 8 Mar 2024, 18:59",
  ],
  [
    "hour",
    "2024-12-31T23:30+05:30",
    "2024-12-31T23:30+05:30",
    "31 Dec 2024, 23:30 – 1 Jan 2025, 00:29",
  ],
])("the words for %ss from %s through %s", (unit, first, last, words) => {
  expect(periodName({ unit, first, last })).toBe(words);
});

test("a long silence is named by its ends", () => {
  expect(stepName("1970-01-02/2024-03-03", "day")).toBe("2 Jan 1970 – 3 Mar 2024");
});

test("a range grows from either side, and only from a dated period", () => {
  const monday = "2024-03-04T00:00:00Z/2024-03-05T00:00:00Z";
  const both = "2024-03-04T00:00:00Z/2024-03-09T00:00:00Z";
  expect(extendedTo(FRIDAY, monday)).toBe(both);
  expect(extendedTo(monday, FRIDAY)).toBe(both);
  expect(extendedTo(WHOLE, monday)).toBe(monday);
  expect(extendedTo(UNDATED, monday)).toBe(monday);
});

test.each([
  [FRIDAY, "UTC", true],
  [FRIDAY, "Europe/Paris", false],
  ["2024-03-10T05:00:00Z/2024-03-11T04:00:00Z", "America/New_York", true],
  ["2024-03-08T00:00:00Z/2024-03-08T23:00:00Z", "UTC", false],
  ["2024-03-08T00:00:00Z/2024-03-10T00:00:00Z", "UTC", false],
  ["../2024-03-09T00:00:00Z", "UTC", false],
  [WHOLE, "UTC", false],
])("whether %s is one day in %s: %s", (period, zone, isDay) => {
  expect(isOneDay(period, zone)).toBe(isDay);
});

test("an axis names every wide bar, and thin ones far enough apart to be read", () => {
  const days = Array.from({ length: 120 }, (_, day) =>
    new Date(Date.UTC(2024, 1, 28 + day)).toISOString().slice(0, 10),
  );
  expect(axisLabels(days.slice(0, 4), "day", 50)).toEqual(["28 Feb", "29", "1 Mar", "2"]);
  expect(axisLabels(days.slice(0, 6), "day", 25)).toEqual(["28 Feb", "", "1 Mar", "", "3", "4"]);
  const barWidth = 5;
  const named = axisLabels(days, "day", barWidth).flatMap((words, at) => (words ? [at] : []));
  expect(named.length).toBeGreaterThan(4);
  for (const [index, at] of named.slice(1).entries()) {
    expect((at - (named[index] ?? 0)) * barWidth).toBeGreaterThan(60);
  }
});
