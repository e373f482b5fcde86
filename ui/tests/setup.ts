import { afterEach, beforeEach, vi } from "vitest";
import { notices } from "../src/state/notices.svelte";
import { closeScreens, resetBackend } from "./fake-backend.svelte";

beforeEach(() => {
  vi.useFakeTimers();
  localStorage.clear();
  notices.dismiss();
  resetBackend();
});

afterEach(async () => {
  closeScreens();
  // Ends the jobs that a test has left, so that polling stops.
  resetBackend({ jobs: () => Promise.reject("closed") });
  await vi.runAllTimersAsync();
});
