import { expect, test } from "vitest";
import { TWINER_DEFAULTS, type Method } from "../src/backend";
import { ExportForm } from "../src/days/export-form.svelte";
import { UNDATED, WHOLE } from "../src/lib/periods";
import { Browser } from "../src/state/browser.svelte";
import { collection, FRIDAY } from "./fake-backend.svelte";

const TWINER: Method = { name: "twiner", ...TWINER_DEFAULTS, top_k: 7 };

function narrowedBrowser(): Browser {
  const browser = new Browser(collection(1));
  browser.showPeriod(FRIDAY);
  browser.setFilter({ types: ["LOC"], without_retweets: true });
  browser.order = "central";
  browser.matching = "rock";
  browser.onlyWatched = true;
  browser.top = 150;
  return browser;
}

test("no period changes with the unit or the zone", () => {
  const browser = narrowedBrowser();
  browser.showPosts({ period: FRIDAY });
  browser.setUnit("week");
  browser.setZone("Asia/Kolkata");
  expect(browser.rankingQuery.period).toBe(FRIDAY);
  expect(browser.postsQuery.period).toBe(FRIDAY);
});

test("what only the Days screen shows applies nowhere else", () => {
  const browser = narrowedBrowser();
  for (const query of [browser.postsQuery, browser.query()]) {
    expect(query).toMatchObject({ matching: "", only_watched: false, order: "posts" });
    expect(query.filter).toMatchObject({ types: [], without_retweets: true });
  }
  browser.setFilter({ kind: "accounts" });
  expect(browser.postsQuery.filter.kind).toBe("names");
});

test("what only the Posts screen shows does not narrow the ranking", () => {
  const browser = narrowedBrowser();
  browser.showPosts({ search: "storm", entities: ["Gannet Rock"], import: [1, "cut"] });
  expect(browser.rankingQuery).toMatchObject({ search: "", entities: [], import: null });
});

test("a type and an order wait while they cannot apply", async () => {
  const browser = narrowedBrowser();
  await browser.setMethod(TWINER);
  browser.order = "score";
  expect(browser.rankingQuery).toMatchObject({ order: "score", filter: { types: [] } });
  await browser.chooseMethod("hybrid");
  expect(browser.rankingQuery).toMatchObject({ order: "posts", filter: { types: ["LOC"] } });
  await browser.chooseMethod("twiner");
  expect(browser.rankingQuery.order).toBe("score");
  browser.showPeriod(WHOLE);
  expect(browser.rankingQuery.order).toBe("posts");
});

test("each method's settings outlive other methods and a restart, in their own collection", async () => {
  const browser = new Browser(collection(1));
  await browser.setMethod(TWINER);
  await browser.setMethod({ name: "lookup", paper: true, source: "offline" });
  await browser.chooseMethod("hybrid");

  const restarted = new Browser(collection(1));
  await restarted.chooseMethod("twiner");
  expect(restarted.method).toEqual(TWINER);
  await restarted.chooseMethod("lookup");
  expect(restarted.method).toMatchObject({ paper: true });

  const other = new Browser(collection(2));
  await other.chooseMethod("twiner");
  expect(other.method).toMatchObject({ top_k: null });
});

test("only turning on the published TwiNER chooses its order", async () => {
  const browser = new Browser(collection(1));
  await browser.setMethod({ ...TWINER, paper: true });
  expect(browser.order).toBe("score");
  browser.order = "rise";
  await browser.chooseMethod("hybrid");
  await browser.chooseMethod("twiner");
  expect(browser.order).toBe("rise");
});

test("left alone, every export asks for the query on screen, as one ranking", () => {
  const browser = narrowedBrowser();
  const form = new ExportForm(browser, FRIDAY);
  for (const { kind } of form.kinds) {
    form.kind = kind;
    expect(form.request).toMatchObject({ kind, query: browser.rankingQuery, is_whole: true });
  }
  expect(form.summary).toContain("sorted by Central, only places, matching “rock”");
});

test("a ranking can be split only into units that are shorter than its period", () => {
  const form = new ExportForm(narrowedBrowser(), FRIDAY);
  form.kind = "rankings";
  form.period = WHOLE;
  form.split = "week";
  expect(form.request).toMatchObject({ is_whole: false, query: { unit: "week", period: WHOLE } });
  form.period = FRIDAY;
  expect(form.splits).toEqual(["hour"]);
  expect(form.request.is_whole).toBe(true);
});

test("scores order an export only where it ranks single days", async () => {
  const browser = narrowedBrowser();
  await browser.setMethod(TWINER);
  browser.order = "score";
  const form = new ExportForm(browser, FRIDAY);
  form.kind = "rankings";
  form.period = WHOLE;
  expect(form.request.query.order).toBe("posts");
  form.split = "day";
  expect(form.request.query.order).toBe("score");
});

test("nothing over time is offered for undated posts", () => {
  const forms = [
    new ExportForm(new Browser(collection(1)), UNDATED),
    new ExportForm(new Browser(collection(2, { days: null })), WHOLE),
  ];
  for (const form of forms) {
    form.kind = "rankings";
    expect(form.kinds.map(({ kind }) => kind)).toEqual(["report", "rankings", "mentions", "graph"]);
    expect(form.splits).toEqual([]);
  }
});
