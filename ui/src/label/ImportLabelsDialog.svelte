<script lang="ts">
  import { backend, type LabelReceipt } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { fileName } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { library } from "../state/library.svelte";

  let { path }: { path: string } = $props();
  let collection = $derived(library.browser?.collection.name ?? fileName(path).split(".")[0] ?? "");
  let annotator = $state("");
  let sample = $state<string | null>(null);
  let is_predictions = $state(false);
  let receipt = $state.raw<LabelReceipt>();
  const target = $derived(library.collections?.find(({ name }) => name === collection));
  const samples = new Remote(() => {
    const id = target?.id;
    return id ? () => backend.samples(id) : undefined;
  });
  const closing = new AbortController();

  /** This also cancels an import that is under way. */
  function close() {
    closing.abort();
    library.pendingLabels = undefined;
  }

  async function start() {
    const request = {
      path,
      collection,
      annotator: annotator.trim() || null,
      sample,
      is_predictions,
    };
    const job = await backend.importLabels(request);
    const { receipt: done } = await jobs.finish(job, "labels_imported", closing.signal);
    await library.open(done.collection);
    library.browser?.bench.choose({ sample: done.sample });
    if (library.screen !== "evaluate") library.screen = "label";
    receipt = done;
  }
</script>

{#if receipt}
  <Dialog title="Labels imported" isWide={receipt.left_out.length > 0} onclose={close}>
    <p>{receipt.summary}</p>
    <ul class="scrolls quiet">
      {#each receipt.left_out as reason, at (at)}<li>{reason}</li>{/each}
    </ul>
  </Dialog>
{:else}
  <Dialog
    title="Import labels from {fileName(path)}"
    action={["Import", start]}
    onclose={() => receipt || close()}
  >
    <label class="field">
      Collection <input required bind:value={collection} />
      {#if !target}<span class="quiet">It will be created.</span>{/if}
    </label>
    <label class="field">
      {is_predictions ? "The system’s name" : "Whose labels they are"}
      <input
        required={is_predictions}
        placeholder="A colleague’s sample names its annotator"
        bind:value={annotator}
      />
    </label>
    {#if samples.value?.length}
      <label class="field">
        Sample
        <select bind:value={sample}>
          <option value={null}>The one with these posts, or a new one</option>
          {#each samples.value as { name } (name)}<option value={name}>{name}</option>{/each}
        </select>
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={is_predictions} /> These are another system’s predictions
      </label>
    {/if}
    <p class="quiet">
      CoNLL, JSON Lines, doccano, Prodigy, Label Studio, brat and MSM2013 are read.
    </p>
  </Dialog>
{/if}
