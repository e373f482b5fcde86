<!-- Saves a collection's corrections as CSV, and applies those of another. -->
<script lang="ts">
  import { backend } from "../backend";
  import { fileStem } from "../lib/format";
  import { Task } from "../lib/task.svelte";
  import type { Browser } from "../state/browser.svelte";

  let { browser, hasCorrections }: { browser: Browser; hasCorrections: boolean } = $props();
  /** Of the file that was applied last. */
  let applied = $state.raw<{ ids: number[]; left_out: string[] }>();
  const task = new Task();

  function run(work: () => Promise<unknown>) {
    applied = undefined;
    return task.run("", work);
  }

  async function save() {
    const name = `${fileStem(browser.collection.name)}-corrections.csv`;
    const path = await backend.exportCorrections(browser.id, name);
    return path && `Saved ${path}`;
  }

  async function apply() {
    const [path] = await backend.chooseFiles("Apply corrections", false);
    if (!path) return "";
    const receipt = await browser.corrections.applyFile(path);
    applied = receipt;
    return receipt.summary;
  }

  function undo(ids: number[]) {
    return run(async () => {
      await browser.corrections.undo(ids);
      return "The file’s corrections are undone.";
    });
  }
</script>

<div class="row">
  <button
    type="button"
    class="button"
    disabled={task.isBusy || !hasCorrections}
    onclick={() => run(save)}
  >
    Save as CSV…
  </button>
  <button type="button" class="button" disabled={task.isBusy} onclick={() => run(apply)}>
    Apply a file…
  </button>
  <span class="quiet">A file takes these corrections to another collection.</span>
</div>
{#if task.status}
  <p role="status">
    {task.status}
    {#if applied?.ids.length}
      <button type="button" class="link" onclick={() => undo(applied?.ids ?? [])}>
        Undo these
      </button>
    {/if}
  </p>
{/if}
{#if applied?.left_out.length}
  <ul class="warning" aria-label="Left out">
    {#each applied.left_out as reason, index (index)}<li>{reason}</li>{/each}
  </ul>
{/if}
{#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}

<style>
  ul {
    max-height: 100px;
    overflow-y: auto;
  }
</style>
