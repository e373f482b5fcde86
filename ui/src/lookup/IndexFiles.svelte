<script lang="ts">
  import { onDestroy } from "svelte";
  import { backend, type SentenceSource } from "../backend";
  import { counted } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import { Task } from "../lib/task.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { notices } from "../state/notices.svelte";

  let { files }: { files: SentenceSource[] } = $props();
  let doomed = $state<number>();
  let isClosed = false;
  const task = new Task();

  onDestroy(() => (isClosed = true));

  /** It goes on after the dialog is closed, and a failure is then shown outside it. */
  async function change(doing: string, work: () => Promise<unknown>) {
    await task.run(doing, work);
    if (isClosed && task.problem) notices.showFailure(task.problem);
  }

  async function add(folders: boolean) {
    const paths = await backend.chooseFiles("Add sentences", folders);
    if (paths.length === 0) return;
    await change("Adding sentences in the background…", async () => {
      const { receipt } = await jobs.finish(await backend.addSentences(paths), "indexed");
      return receipt.summary;
    });
  }
</script>

<ul aria-label="Indexed files">
  {#each files as { id, name, sentences } (id)}
    <li class="row">
      <span class="clip">{name}</span>
      <span class="quiet end number">{counted(sentences, "sentence")}</span>
      {#if doomed === id}
        <button
          type="button"
          class="link"
          disabled={task.isBusy}
          onclick={() => change("Removing…", () => backend.removeSentences(id))}
        >
          Remove now
        </button>
      {:else}
        <button
          type="button"
          class="icon-button"
          aria-label="Remove {name}"
          onclick={() => (doomed = id)}
        >
          <Icon name="close" />
        </button>
      {/if}
    </li>
  {:else}
    <li class="quiet">
      The index is empty. Add articles or reports as plain text, or a Wikipedia dump.
    </li>
  {/each}
</ul>
<div class="row">
  <button type="button" class="button" disabled={task.isBusy} onclick={() => add(false)}>
    Add files…
  </button>
  <button type="button" class="button" disabled={task.isBusy} onclick={() => add(true)}>
    Add a folder…
  </button>
</div>
{#if task.status}<p class="quiet" role="status">{task.status}</p>{/if}
{#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}

<style>
  ul {
    max-height: 120px;
    overflow-y: auto;
  }
</style>
