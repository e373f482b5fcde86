<script lang="ts">
  import { backend, type ListedBackup } from "../backend";
  import { counted, fileName, moment } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { library } from "../state/library.svelte";

  const LOSS = "Labels and corrections made since then stay only in a new backup.";

  const task = new Task();
  const backups = new Remote(() => (void task.isBusy, backend.backups));
  let chosen = $state.raw<{ path: string | null; question: string; collections?: string[] }>();
  let collection = $state<string | null>(null);

  function choose({ path, time, occasion, contents }: ListedBackup) {
    const question =
      occasion === "before-deleting"
        ? `Bring back the collections and samples of ${moment(time)} that are gone? Nothing else changes.`
        : `Go back to ${moment(time)}? ${LOSS}`;
    [chosen, collection] = [{ path, question, collections: contents?.collections }, null];
  }

  function startAfresh() {
    chosen = {
      path: null,
      question: "Open the library with its posts, but without labels and corrections?",
    };
  }

  async function chooseFile() {
    const [path] = await backend.chooseFiles("Choose a backup", false);
    if (path)
      [chosen, collection] = [{ path, question: `Go back to ${fileName(path)}? ${LOSS}` }, null];
  }

  async function restore(backup: string | null) {
    const open = library.browser?.collection.name;
    chosen = undefined;
    try {
      return await backend.restore({ backup, collection });
    } finally {
      // The open collection may have another id now.
      await library.open();
      await library.open(library.collections?.find(({ name }) => name === open)?.id);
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
        <button type="button" class="link end" onclick={() => choose(backup)}>Restore…</button>
      {:else}<span class="warning end">Damaged</span>{/if}
    </li>
  {:else}
    <li class="row quiet">{backups.error?.message ?? "There are no backups yet."}</li>
  {/each}
</ul>
{#if chosen}
  {const { path, question, collections = [] } = $derived(chosen)}
  <p class="notice" role="alert">{question}</p>
  <div class="row">
    {#if collections.length > 1}
      <select aria-label="What to restore" bind:value={collection}>
        <option value={null}>All collections</option>
        {#each collections as name (name)}<option value={name}>Only {name}</option>{/each}
      </select>
    {/if}
    <button
      type="button"
      class="button primary"
      disabled={jobs.running.length > 0}
      title={jobs.running.length > 0 ? "Wait for the running jobs, or cancel them" : undefined}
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
    {:else}
      <button type="button" class="button" onclick={startAfresh}>Go on without a backup…</button>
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
