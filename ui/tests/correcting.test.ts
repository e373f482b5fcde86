import { expect, test } from "vitest";
import type { Correction, ReviewItem, StoredCorrection } from "../src/backend";
import { Review } from "../src/correct/review.svelte";
import { Browser } from "../src/state/browser.svelte";
import { announce } from "../src/state/changes";
import { notices } from "../src/state/notices.svelte";
import { answer, callsOf, collection, onScreen, settle } from "./fake-backend.svelte";

const WRITING_MS = 50;

/** Has the backend keep corrections, and gives those that it holds. */
function storeCorrections(): StoredCorrection[] {
  const stored: StoredCorrection[] = [];
  answer("corrections", () => [...stored]);
  answer("correct_all", async ({ corrections }) => {
    await new Promise((done) => setTimeout(done, WRITING_MS));
    const first = stored.length;
    for (const correction of corrections as Correction[]) {
      stored.push({ id: stored.length + 1, correction, description: "Corrected" });
    }
    return stored.slice(first);
  });
  answer("undo_corrections", ({ ids }) => stored.splice(stored.length - (ids as number[]).length));
  return stored;
}

function hide(entity: string): Correction {
  return { action: "hide", entity };
}

function question(name: string): ReviewItem {
  const yes: Correction = { action: "add", name, entity_type: null };
  const no: Correction = { action: "ignore", name };
  return { kind: "uncounted", name, other: null, posts: 5, reason: "", yes, no };
}

/** Its list has those of `names` that no stored correction is about. */
async function startReview(names: string[], stored: StoredCorrection[]) {
  answer("review", () =>
    names.filter((name) => !JSON.stringify(stored).includes(name)).map(question),
  );
  const browser = new Browser(collection(1));
  const review = onScreen(() => new Review(browser, () => browser.query()));
  await settle();
  return { browser, review };
}

async function hearOfCorrections() {
  await settle();
  announce([{ topic: "corrections", collection: 1 }]);
  await settle();
}

test("a correction that is under way is not sent again", async () => {
  const stored = storeCorrections();
  const { corrections } = new Browser(collection(1));
  for (const name of ["Gull", "Gull", "Tern"]) void corrections.make(hide(name));
  await settle();
  expect(stored.map(({ correction }) => correction)).toEqual([hide("Gull"), hide("Tern")]);
});

test("corrections that were made together are undone and redone together", async () => {
  const stored = storeCorrections();
  const { corrections } = new Browser(collection(1));
  void corrections.make(hide("Auk"));
  void corrections.make(hide("Gull"), hide("Tern"));
  void corrections.undoLatest();
  await settle();
  expect(callsOf("undo_corrections")).toEqual([{ collection: 1, ids: [2, 3] }]);
  expect(notices.current?.text).toBe("Undone: Corrected, and 1 more correction.");

  void notices.current?.action?.[1]();
  await settle();
  expect(stored.map(({ correction }) => correction)).toEqual(["Auk", "Gull", "Tern"].map(hide));
});

test("quick answers meet one question each, before the list is read again", async () => {
  const stored = storeCorrections();
  const { review } = await startReview(["Auk", "Gull", "Tern"], stored);
  for (const reply of ["yes", "no"] as const) {
    if (review.current) void review.answer(review.current[reply]);
  }
  expect(review.items.map(({ name }) => name)).toEqual(["Tern"]);
  await hearOfCorrections();
  expect(stored.map(({ correction }) => correction)).toEqual([
    question("Auk").yes,
    question("Gull").no,
  ]);
  expect(review.current?.name).toBe("Tern");
});

test("the question on show stays when the list changes its order", async () => {
  const names = ["Auk", "Gull", "Tern"];
  const { review } = await startReview(names, []);
  names.reverse();
  await hearOfCorrections();
  expect(review.items[0]?.name).toBe("Tern");
  expect(review.current?.name).toBe("Auk");
});

test("a question comes back when its answer is undone or refused", async () => {
  const { browser, review } = await startReview(["Auk", "Gull"], storeCorrections());
  void review.answer(question("Auk").no);
  await hearOfCorrections();
  expect(review.current?.name).toBe("Gull");
  void browser.corrections.undoLatest();
  await hearOfCorrections();
  expect(review.current?.name).toBe("Auk");

  answer("correct_all", () => Promise.reject("The disk is full."));
  await expect(review.answer(question("Auk").yes)).rejects.toBe("The disk is full.");
  expect(review.current?.name).toBe("Auk");
});
