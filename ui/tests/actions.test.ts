import { expect, test, vi } from "vitest";
import { ignoreSecondClick } from "../src/lib/once";
import { Task } from "../src/lib/task.svelte";
import { notices } from "../src/state/notices.svelte";

function fail(): never {
  throw { code: "failed", message: "The disk is full." };
}

function succeed() {}

test("an error notice goes when an action has worked, in a dialog too", async () => {
  await notices.attempt(fail);
  expect(notices.current?.text).toBe("The disk is full.");
  await notices.attempt(succeed);
  expect(notices.current).toBeUndefined();

  await notices.attempt(fail);
  await new Task().run("", succeed);
  expect(notices.current).toBeUndefined();
});

test("work in the background clears only its own error", async () => {
  await notices.attempt(fail);
  await notices.attempt(succeed, "analysis");
  expect(notices.current?.isProblem).toBe(true);

  await notices.attempt(fail, "analysis");
  await notices.attempt(succeed);
  expect(notices.current?.isProblem).toBe(true);
  await notices.attempt(succeed, "analysis");
  expect(notices.current).toBeUndefined();
});

test("an action that began before an error, or a warning, leaves it on show", async () => {
  await notices.attempt(() => notices.attempt(fail));
  expect(notices.current?.isProblem).toBe(true);

  notices.show({ text: "1 skipped.", isProblem: true });
  await notices.attempt(succeed);
  expect(notices.current?.text).toBe("1 skipped.");
});

test("a task runs once at a time, and forgets its problem when it runs again", async () => {
  const task = new Task();
  expect(await task.run("", fail)).toBe(false);
  expect(task.problem).toBe("The disk is full.");

  const work = vi.fn(() => Promise.resolve("Saved."));
  expect(await Promise.all([task.run("", work), task.run("", work)])).toEqual([true, false]);
  expect(work).toHaveBeenCalledOnce();
  expect([task.problem, task.status]).toEqual(["", "Saved."]);
});

test.each([
  ["<button><b></b></button>", 1],
  ["<button data-repeats><b></b></button>", 2],
  ["<label><b></b></label>", 2],
])("a double click in %s counts %d times", (html, times) => {
  const page = document.createElement("div");
  page.innerHTML = html;
  page.addEventListener("click", ignoreSecondClick, { capture: true });
  const onclick = vi.fn();
  page.firstChild?.addEventListener("click", onclick);
  for (const detail of [1, 2]) {
    page.querySelector("b")?.dispatchEvent(new MouseEvent("click", { detail, bubbles: true }));
  }
  expect(onclick).toHaveBeenCalledTimes(times);
});
