<script lang="ts">
  import { backend } from "../backend";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { notices } from "../state/notices.svelte";

  let { browser, annotator }: { browser: Browser; annotator: string } = $props();
  let isBusy = $state(false);
  const lesson = new Remote(() => browser.ask(backend.lesson, browser.id));

  async function change(work: () => Promise<unknown>) {
    isBusy = true;
    await notices.attempt(async () => {
      await work();
      browser.revision += 1;
      browser.analyze();
    });
    isBusy = false;
  }

  const learn = () => change(async () => jobs.finish(await backend.learn(browser.id, annotator)));
</script>

<div class="row wrap" aria-label="Learning">
  <p class="quiet">
    {lesson.value
      ? `In this collection, Hybrid has learnt from ${lesson.value[1]}.`
      : "Hybrid can learn from your labels in seconds, for this collection only."}
  </p>
  <button class="link" disabled={isBusy} onclick={learn}>
    {lesson.value ? "Learn again" : "Learn"} from {annotator}’s labels
  </button>
  {#if lesson.value}
    <button
      class="link"
      disabled={isBusy}
      onclick={() => change(() => backend.unlearn(browser.id))}
    >
      Revert
    </button>
  {/if}
</div>
