import { backend, type Export } from "../backend";
import { fileStem } from "../lib/format";
import type { Browser } from "../state/browser.svelte";
import { jobs } from "../state/jobs.svelte";
import { notices } from "../state/notices.svelte";

/** Asks where to save, and writes the file in the background. */
export async function exportFile(browser: Browser, ending: string, request: Export) {
  const name = `${fileStem(browser.collection.name)}-${request.kind}.${ending}`;
  const job = await backend.exportToFile(browser.id, request, name);
  if (job === null) return;
  void notices.attempt(async () => {
    const { path } = await jobs.finish(job, "exported");
    notices.show({ text: `Saved ${path}` });
  });
}
