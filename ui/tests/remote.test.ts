import { expect, test } from "vitest";
import { backend, type LibraryChange } from "../src/backend";
import { Remote } from "../src/lib/remote.svelte";
import { Browser } from "../src/state/browser.svelte";
import { announce } from "../src/state/changes";
import { jobs } from "../src/state/jobs.svelte";
import {
  answer,
  callsOf,
  CANCELLED,
  closeScreens,
  collection,
  endJob,
  onScreen,
  settle,
} from "./fake-backend.svelte";

test.each<[LibraryChange, boolean]>([
  [{ topic: "corrections", collection: 1 }, true],
  [{ topic: "analysis", collection: 1 }, true],
  [{ topic: "everything", collection: null }, true],
  [{ topic: "corrections", collection: 2 }, false],
  [{ topic: "everything", collection: 2 }, false],
  [{ topic: "labels", collection: 1 }, false],
  [{ topic: "sources", collection: null }, false],
])("whether Hybrid's ranking is asked for again after %o: %s", async (change, asksAgain) => {
  const browser = new Browser(collection(1));
  onScreen(() => new Remote(() => browser.askResults(backend.timelines, browser.query())));
  await settle();
  announce([change]);
  await settle();
  expect(callsOf("timelines")).toHaveLength(asksAgain ? 2 : 1);
});

test("a screen follows every later change, until it is closed", async () => {
  const browser = new Browser(collection(1));
  onScreen(() => new Remote(() => browser.ask(["labels"], backend.samples, 1)));
  for (let round = 1; round <= 3; round += 1) {
    await settle();
    expect(callsOf("samples")).toHaveLength(round);
    announce([{ topic: "labels", collection: 1 }]);
  }
  closeScreens();
  announce([{ topic: "labels", collection: 1 }]);
  await settle();
  expect(callsOf("samples")).toHaveLength(3);
});

test("questions that come during a slow answer become one, and the latest wins", async () => {
  const browser = new Browser(collection(1));
  answer("find_entities", ({ typed }) => new Promise((done) => setTimeout(done, 1400, [typed])));
  const found = onScreen(
    () =>
      new Remote(() => browser.askResults(backend.findEntities, browser.query(), browser.matching)),
  );
  for (const typed of ["a", "ab", "abc", "abc", "abc", "abc"]) {
    browser.matching = typed;
    await settle();
  }
  expect(callsOf("find_entities").map(({ typed }) => typed)).toEqual(["a", "abc"]);
  expect(found.value).toEqual(["abc"]);
  expect(found.isLoading).toBe(false);
});

/** A screen whose answer comes from a job, with the id that `browser.top` gives. */
function screenWithJob(browser: Browser) {
  return onScreen(
    () =>
      new Remote(() => {
        const id = browser.top;
        return (signal) => jobs.finish(id, "drawn", signal);
      }),
  );
}

test("a superseded job is cancelled, and that is no error", async () => {
  const browser = new Browser(collection(1));
  browser.top = 1;
  const remote = screenWithJob(browser);
  await settle();
  browser.top = 2;
  await settle();
  expect(callsOf("cancel_job")).toEqual([{ job: 1 }]);
  await endJob(1, CANCELLED);
  expect(remote.error).toBeUndefined();
  await endJob(2, { kind: "drawn", sample: 7 });
  expect(remote.value?.sample).toBe(7);
  closeScreens();
  expect(callsOf("cancel_job")).toHaveLength(1);
});

test("leaving a screen cancels its job", async () => {
  const browser = new Browser(collection(1));
  screenWithJob(browser);
  await settle();
  closeScreens();
  expect(callsOf("cancel_job")).toEqual([{ job: browser.top }]);
});

test("a job that the user cancelled can be run again", async () => {
  const browser = new Browser(collection(1));
  const remote = screenWithJob(browser);
  await settle();
  await endJob(browser.top, CANCELLED);
  expect(remote.error?.code).toBe("cancelled");
  remote.retry();
  await settle();
  await endJob(browser.top, { kind: "drawn", sample: 3 });
  expect(remote.error).toBeUndefined();
  expect(remote.value?.sample).toBe(3);
});
