import { backend, type Export } from "../backend";
import { fileStem } from "../lib/format";
import type { Browser } from "../state/browser.svelte";
import { jobs } from "../state/jobs.svelte";
import { notices } from "../state/notices.svelte";

/** Asks where to save, and writes the file in the background. */
export async function exportFile(browser: Browser, ending: string, request: Export) {
  const name = `${fileStem(browser.collection.name)}-${request.kind}.${ending}`;
  const job = await backend.exportToFile(request, name);
  if (job === null) return;
  void notices.attempt(async () => {
    const outcome = await jobs.finish(job);
    if (outcome.kind === "exported") notices.show({ text: `Saved ${outcome.path}` });
  });
}
