/** Stands where Tauri does, under the real bindings. The window's tests meet the real backend. */
import { mockIPC } from "@tauri-apps/api/mocks";
import { flushSync } from "svelte";
import { vi } from "vitest";
import type { Collection, JobOutcome } from "../src/backend";

type Arguments = Record<string, unknown>;
type Answers = Record<string, (values: Arguments) => unknown>;

let calls: { command: string; values: Arguments }[] = [];
let answers: Answers = {};
let outcomes: { id: number; outcome: JobOutcome }[] = [];
let screens: (() => void)[] = [];

/** Every command that is not among `given` answers `null`. */
export function resetBackend(given: Answers = {}) {
  calls = [];
  outcomes = [];
  answers = { jobs: () => outcomes.splice(0), ...given };
  mockIPC((command, payload) => {
    const values = payload as Arguments;
    calls.push({ command, values });
    return answers[command]?.(values) ?? null;
  });
}

export function answer(command: string, give: (values: Arguments) => unknown) {
  answers[command] = give;
}

/** The arguments of each call of `command` so far. */
export function callsOf(command: string): Arguments[] {
  return calls.filter((call) => call.command === command).map((call) => call.values);
}

export async function endJob(id: number, outcome: JobOutcome) {
  outcomes.push({ id, outcome });
  await settle();
}

/** Lets effects, answers and a round of polling happen. */
export async function settle() {
  flushSync();
  await vi.advanceTimersByTimeAsync(500);
}

/** Makes something that has effects, as a component does when it starts. */
export function onScreen<T>(make: () => T): T {
  let made: T | undefined;
  screens.push($effect.root(() => void (made = make())));
  return made as T;
}

export function closeScreens() {
  for (const close of screens) close();
  screens = [];
}

export function collection(id: number, parts: Partial<Collection> = {}): Collection {
  return {
    id,
    name: `Collection ${id}`,
    timezone: "UTC",
    method: { name: "hybrid" },
    pack: null,
    pack_language: "en",
    posts: 100,
    days: ["2024-03-04", "2024-03-10"],
    problem: null,
    ...parts,
  };
}

export const FRIDAY = "2024-03-08T00:00:00Z/2024-03-09T00:00:00Z";
export const CANCELLED: JobOutcome = {
  kind: "failed",
  error: { code: "cancelled", message: "Cancelled." },
};
