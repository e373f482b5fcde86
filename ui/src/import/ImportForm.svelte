<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { asError, backend, type ImportRequest, type ReadOptions } from "../backend";
  import { counted, fileName } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import ZoneSelect from "../lib/ZoneSelect.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";
  import ColumnTable from "./ColumnTable.svelte";
  import { freeName, likelyCollection } from "./destination";
  import PreviewTable from "./PreviewTable.svelte";
  import ReadSettings from "./ReadSettings.svelte";

  const NO_OPTIONS: ReadOptions = {
    format: null,
    encoding: null,
    columns: [],
    file_zone: null,
    date_order: null,
  };

  let { paths }: { paths: string[] } = $props();
  const collections = $derived(library.collections ?? []);
  const path = $derived(paths[0] ?? "");
  /** The id of the collection to add to, or 0 for a new one. */
  let target = $state(0);
  let newName = $state(untrack(() => freeName(path, collections)));
  let chosenZone = $state<string>();
  let optionsByShape = $state.raw<Record<string, ReadOptions>>({});
  let sampleIndex = $state(0);
  const task = new Task();
  const isImporting = $derived(task.isBusy);

  const existing = $derived(collections.find(({ id }) => id === target));
  const timezone = $derived(chosenZone ?? existing?.timezone ?? "UTC");
  const request: ImportRequest = $derived({
    paths,
    collection: existing?.name ?? "",
    timezone: null,
    options: NO_OPTIONS,
    options_by_shape: optionsByShape,
  });
  const preview = new Remote(() => backend.preview.bind(null, request));
  const samples = $derived(preview.value?.samples ?? []);
  const sample = $derived(samples[sampleIndex] ?? samples[0]);
  const isNameTaken = $derived(
    !existing &&
      !isImporting &&
      collections.some(({ name }) => name.toLowerCase() === newName.trim().toLowerCase()),
  );
  const isReady = $derived(
    !preview.isLoading &&
      samples.length > 0 &&
      samples.every(({ problem }) => !problem) &&
      !isNameTaken,
  );

  const problems = $derived.by(() => {
    const unreadable = sample?.problem ?? samples.find(({ problem }) => problem)?.problem;
    return [task.problem, preview.error?.message, unreadable?.message].filter(Boolean);
  });

  onMount(
    async () =>
      (target = (await likelyCollection(path, library.browser?.collection, collections))?.id ?? 0),
  );

  function setOptions(change: Partial<ReadOptions>) {
    if (sample)
      optionsByShape = {
        ...optionsByShape,
        [sample.description.shape]: { ...sample.description.options, ...change },
      };
  }

  function start(event: SubmitEvent) {
    event.preventDefault();
    void task.run("", importFiles);
  }

  async function importFiles() {
    try {
      await library.import({ ...request, collection: existing?.name ?? newName, timezone });
    } catch (thrown) {
      const { code, message } = asError(thrown);
      const failure = { code, message: `${message} Nothing was added.` };
      if (library.screen !== "imports") notices.showFailure(failure);
      throw failure;
    }
  }

  function cancel() {
    library.pendingPaths = [];
    library.screen = "days";
  }
</script>

<form onsubmit={start} aria-busy={preview.isLoading}>
  <fieldset class="page stack" disabled={isImporting}>
    <div>
      <div class="row">
        <h1 class="clip">
          Import {paths.length > 1 ? counted(paths.length, "file") : fileName(path)}
        </h1>
        <button type="button" class="link end" onclick={() => library.chooseFiles()}>
          Choose another file
        </button>
      </div>
      <p class="about">
        {#if preview.value?.megabytes}{preview.value.files > 1
            ? `${counted(preview.value.files, "file")}, `
            : ""}{Math.max(0.1, preview.value.megabytes).toFixed(1)} MB.{/if}
        {preview.isLoading && !preview.value
          ? "Looking at the content…"
          : "Nothing is added until you confirm."}
        {#if preview.value?.passed_over.length}<span
            title={preview.value.passed_over.slice(0, 30).join("\n")}
          >
            {counted(preview.value.passed_over.length, "file")} without posts will be passed over.
          </span>{/if}
      </p>
    </div>
    {#if samples.length > 1}
      <label class="field">
        These files differ; check each kind
        <select bind:value={sampleIndex}>
          {#each samples as { description, problem }, index (index)}<option value={index}>
              {description.name}{problem ? " (needs attention)" : ""}
            </option>{/each}
        </select>
      </label>
    {/if}
    {#each problems as message, index (index)}
      <p class="notice" role="alert">{message}</p>
    {/each}
    {#if sample}
      <ReadSettings {sample} onchange={setOptions}>
        <label class="field">
          Days start at midnight in
          <ZoneSelect
            label="Zone of the days"
            value={timezone}
            onchange={(zone) => (chosenZone = zone)}
          />
          <span class="quiet">You can change this later</span>
        </label>
      </ReadSettings>
      {#if sample.description.column_names.length > 0}<ColumnTable
          {sample}
          onchange={(columns) => setOptions({ columns })}
        />{/if}
      {#if sample.rows.length > 0}<PreviewTable rows={sample.rows} />{/if}
    {/if}
  </fieldset>
  <footer class="row">
    <label class="row quiet">
      Add to
      <select bind:value={target} disabled={isImporting}>
        <option value={0}>A new collection</option>
        {#each collections as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    </label>
    {#if !existing}<input
        aria-label="Name of the new collection"
        required
        disabled={isImporting}
        bind:value={newName}
      />{/if}
    {#if isNameTaken}<span class="warning">That name is taken</span>{/if}
    <button type="button" class="button end" disabled={isImporting} onclick={cancel}>
      Cancel
    </button>
    <button class="button primary" disabled={!isReady || isImporting}>
      {isImporting ? "Importing…" : "Import"}
    </button>
  </footer>
</form>

<style>
  form {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  fieldset {
    min-height: 0;
    margin: 0;
    border: 0;
    gap: var(--space-4);
  }
  .about {
    color: var(--text-2);
  }
  footer {
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--line);
    white-space: nowrap;
  }
  footer select {
    width: 150px;
    color: var(--text);
  }
</style>
