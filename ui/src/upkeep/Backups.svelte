<script lang="ts">
  import { backend, type ListedBackup, type Restore } from "../backend";
  import { counted, fileName, moment } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import { library } from "../state/library.svelte";
  import RestoreForm from "./RestoreForm.svelte";

  const task = new Task();
  const backups = new Remote(() => backend.backups);
  let chosen = $state.raw<{ backup: string | null; title: string }>();

  /** Runs something that may add a backup to the list. */
  async function run(doing: string, work: () => Promise<string | null>) {
    await task.run(doing, work);
    backups.retry();
  }

  function choose({ path, time }: ListedBackup) {
    chosen = { backup: path, title: `Restore the backup of ${moment(time)}?` };
  }

  function startAfresh() {
    const title = "Open the library with its posts, but without labels and corrections?";
    chosen = { backup: null, title };
  }

  async function chooseFile() {
    const [path] = await backend.chooseFiles("Choose a backup", false);
    if (path) chosen = { backup: path, title: `Restore ${fileName(path)}?` };
  }

  async function backUp() {
    await backend.backUp();
    return "Backed up.";
  }

  async function saveCopy() {
    const path = await backend.copyBackup();
    return path && `Saved ${path}.`;
  }

  async function restore(request: Restore) {
    chosen = undefined;
    try {
      return await backend.restore(request);
    } finally {
      await library.open();
    }
  }
</script>

<p class="quiet">
  Labels, samples, corrections and settings are backed up every half hour in which they change, and
  when you quit. Posts are not: save a collection as a file to keep those too.
</p>
<ul aria-label="Backups">
  {#each backups.value ?? [] as backup (backup.path)}
    {const { time, occasion, contents } = $derived(backup)}
    <li class="row">
      <span class="number">{moment(time)}, {occasion.replace("-", " ")}</span>
      {#if contents}
        <span class="quiet clip">
          {counted(contents.labelled_posts, "labelled post")}, {counted(
            contents.corrections,
            "correction",
          )} in {contents.collections.join(", ")}
        </span>
        <button
          type="button"
          class="link end"
          disabled={task.isBusy}
          onclick={() => choose(backup)}
        >
          Restore…
        </button>
      {:else}<span class="warning end">Damaged</span>{/if}
    </li>
  {:else}
    <li class="row quiet">{backups.error?.message ?? "There are no backups yet."}</li>
  {/each}
</ul>
{#if chosen}
  {#key chosen}
    <RestoreForm
      {...chosen}
      onrestore={(request) => run("Restoring…", () => restore(request))}
      oncancel={() => (chosen = undefined)}
    />
  {/key}
{:else}
  <div class="row wrap">
    {#if !library.problem}
      <button
        type="button"
        class="button"
        disabled={task.isBusy}
        onclick={() => run("Backing up…", backUp)}
      >
        Back up now
      </button>
      <button type="button" class="button" disabled={task.isBusy} onclick={() => run("", saveCopy)}>
        Save a copy…
      </button>
    {:else}
      <button type="button" class="button" onclick={startAfresh}>Go on without a backup…</button>
    {/if}
    <button type="button" class="button" disabled={task.isBusy} onclick={chooseFile}>
      Restore from a file…
    </button>
  </div>
{/if}
{#if task.status && !chosen}<p role="status">{task.status}</p>{/if}
{#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}

<style>
  ul {
    max-height: calc(5.5 * var(--row-height));
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  li {
    min-height: var(--row-height);
    padding: 0 var(--space-3);
  }
</style>
