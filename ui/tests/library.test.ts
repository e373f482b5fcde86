import { expect, test } from "vitest";
import { TWINER_DEFAULTS, type Collection, type Topic } from "../src/backend";
import { Library } from "../src/state/library.svelte";
import { rememberedMethod } from "../src/state/methods";
import { answer, callsOf, CANCELLED, collection, endJob, settle } from "./fake-backend.svelte";

async function openLibrary(collections: Collection[]): Promise<Library> {
  answer("collections", () => [...collections]);
  const library = new Library();
  await library.open();
  await settle();
  return library;
}

async function hear(library: Library, topic: Topic, collection: number | null) {
  await library.hear([{ topic, collection }]);
  await settle();
}

test("the search and the sort outlive a visit to another collection", async () => {
  const library = await openLibrary([collection(1), collection(2)]);
  Object.assign(library.browser ?? {}, { matching: "gull", order: "rise" });
  await library.open(2);
  expect(library.browser?.rankingQuery).toMatchObject({ matching: "", order: "posts" });
  await library.open(1);
  expect(library.browser?.rankingQuery).toMatchObject({ matching: "gull", order: "rise" });
});

test("when the open collection is deleted, another opens, and its settings go", async () => {
  const collections = [collection(1), collection(2)];
  const library = await openLibrary(collections);
  await library.browser?.setMethod({ name: "twiner", ...TWINER_DEFAULTS, top_k: 7 });
  collections.shift();
  await hear(library, "collections", 1);
  expect(library.browser?.id).toBe(2);
  expect(rememberedMethod(1, "twiner")).toMatchObject({ top_k: null });
});

test.each<[Topic, number | null, boolean]>([
  ["posts", 1, true],
  ["learning", 1, true],
  ["everything", null, true],
  ["posts", 2, false],
  ["analysis", 1, false],
  ["corrections", 1, false],
  ["collections", 1, false],
  ["sources", null, false],
])("whether a change of %s in %s has Hybrid analyse again: %s", async (topic, id, analyses) => {
  const library = await openLibrary([collection(1), collection(2)]);
  await hear(library, topic, id);
  expect(callsOf("analyze")).toHaveLength(analyses ? 2 : 1);
});

test("a new zone is analysed", async () => {
  const collections = [collection(1)];
  const library = await openLibrary(collections);
  collections[0] = collection(1, { timezone: "Asia/Tokyo" });
  await hear(library, "collections", 1);
  expect(callsOf("analyze")).toHaveLength(2);
  expect(library.browser?.zone).toBe("Asia/Tokyo");
});

test("posts that come during an analysis are analysed after it", async () => {
  answer("analyze", () => callsOf("analyze").length);
  const library = await openLibrary([collection(1)]);
  await hear(library, "posts", 1);
  await hear(library, "posts", 1);
  expect(callsOf("analyze")).toHaveLength(1);
  await endJob(1, { kind: "analysed" });
  await endJob(2, { kind: "analysed" });
  expect(callsOf("analyze")).toHaveLength(2);
  expect(library.browser?.analysis.state).toBe("done");
});

test("a cancelled analysis stays stopped until there are new posts", async () => {
  answer("analyze", () => callsOf("analyze").length);
  const library = await openLibrary([collection(1)]);
  await endJob(1, CANCELLED);
  await hear(library, "analysis", 1);
  await hear(library, "collections", 1);
  expect(library.browser?.analysis.state).toBe("stopped");
  await hear(library, "posts", 1);
  expect(library.browser?.analysis.state).toBe("running");
});
