<script lang="ts">
  import { backend } from "../backend";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { jobs } from "../state/jobs.svelte";

  let { browser, annotator }: { browser: Browser; annotator: string } = $props();
  const task = new Task();
  const lesson = new Remote(() => browser.ask(["learning"], backend.lesson, browser.id));

  async function learn() {
    await jobs.finish(await backend.learn(browser.id, annotator), "learnt");
  }
</script>

<div class="row wrap" aria-label="Learning">
  <p class="quiet">
    {lesson.value
      ? `In this collection, Hybrid has learnt from ${lesson.value[1]}.`
      : "Hybrid can learn from your labels in seconds, for this collection only."}
  </p>
  <button class="link" disabled={task.isBusy} onclick={() => task.run("", learn)}>
    {lesson.value ? "Learn again" : "Learn"} from {annotator}’s labels
  </button>
  {#if lesson.value}
    <button
      class="link"
      disabled={task.isBusy}
      onclick={() => task.run("", () => backend.unlearn(browser.id))}
    >
      Revert
    </button>
  {/if}
</div>
{#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
