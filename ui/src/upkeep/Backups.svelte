<script lang="ts">
  import { backend } from "../backend";
  import { fileName, moment } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { library } from "../state/library.svelte";

  const task = new Task();
  const backups = new Remote(() => (void task.isBusy, backend.backups));
  let chosen = $state.raw<{ path: string; name: string }>();

  async function chooseFile() {
    const [path] = await backend.chooseFiles("Choose a backup", false);
    if (path) chosen = { path, name: fileName(path) };
  }

  async function restore(path: string) {
    const open = library.browser?.collection.name;
    chosen = undefined;
    try {
      return await backend.restore(path);
    } finally {
      await library.refresh();
      await library.refresh(library.collections?.find(({ name }) => name === open)?.id);
    }
  }
</script>

<p class="quiet">
  Labels, samples, corrections and settings are backed up every half hour in which they change, and
  when you quit. Posts are not: save a collection as a file to keep those too.
</p>
<ul aria-label="Backups">
  {#each backups.value ?? [] as { time, occasion, path } (path)}
    <li class="row">
      {moment(time)} <span class="quiet">{occasion.replace("-", " ")}</span>
      <button
        type="button"
        class="link end"
        onclick={() => (chosen = { path, name: `the backup of ${moment(time)}` })}
      >
        Restore…
      </button>
    </li>
  {:else}
    <li class="row quiet">{backups.error?.message ?? "There are no backups yet."}</li>
  {/each}
</ul>
{#if chosen}
  {const { path, name } = $derived(chosen)}
  <div class="row notice" role="alert">
    Go back to {name}? Each collection in it gets the work that it had then. The present state is
    kept as a backup.
    <button
      type="button"
      class="button primary"
      disabled={jobs.running.length > 0}
      title="Waits for running jobs"
      onclick={() => task.run("Restoring…", () => restore(path))}
    >
      Restore
    </button>
    <button type="button" class="button" onclick={() => (chosen = undefined)}>Keep as it is</button>
  </div>
{:else}
  <div class="row wrap">
    {#if !library.problem}
      <button
        type="button"
        class="button"
        disabled={task.isBusy}
        onclick={() => task.run("Backing up…", () => backend.backUp().then(() => "Backed up."))}
      >
        Back up now
      </button>
      <button
        type="button"
        class="button"
        disabled={task.isBusy}
        onclick={() =>
          task.run("", () => backend.copyBackup().then((path) => path && `Saved ${path}.`))}
      >
        Save a copy…
      </button>
    {/if}
    <button type="button" class="button" disabled={task.isBusy} onclick={chooseFile}>
      Restore from a file…
    </button>
  </div>
{/if}
{#if task.status}<p role="status">{task.status}</p>{/if}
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
