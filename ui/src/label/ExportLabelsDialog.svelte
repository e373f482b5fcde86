<script lang="ts">
  import { backend, type LabelFormat, type SampleSummary, type Split } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { fileStem } from "../lib/format";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";

  const FORMATS: Record<LabelFormat, [name: string, ending: string]> = {
    sample: ["A sample for a colleague’s TwiNER", "sample.jsonl"],
    jsonl: ["JSON Lines", "jsonl"],
    conll: ["CoNLL, BIO", "conll"],
    bilou: ["CoNLL, BILOU", "conll"],
    doccano: ["doccano", "jsonl"],
    prodigy: ["Prodigy", "jsonl"],
    label_studio: ["Label Studio", "json"],
    brat: ["brat, zipped", "zip"],
  };

  let {
    browser,
    sample,
    onclose,
  }: { browser: Browser; sample: SampleSummary; onclose: () => void } = $props();
  let format = $state<LabelFormat>("sample");
  let annotator: string | null = $derived(browser.bench.annotator || null);
  let split = $state<Split | null>(null);
  let seed = $state(1);
  const names = $derived(
    new Set(
      [browser.bench.annotator, ...sample.annotators.map(({ name }) => name)].filter(Boolean),
    ),
  );

  async function save() {
    const name = fileStem([sample.name, annotator, split].join(" "));
    const text = await backend.exportLabels(
      { collection: browser.id, sample: sample.id, annotator, format, split, seed },
      `${name}.${FORMATS[format][1]}`,
    );
    if (text) notices.show({ text });
  }
</script>

<Dialog title="Export “{sample.name}”" action={["Save…", save]} {onclose}>
  <label class="field">
    Format
    <select bind:value={format}>
      {#each Object.entries(FORMATS) as [value, [name]] (value)}<option {value}>
          {name}
        </option>{/each}
    </select>
  </label>
  <label class="field">
    Labels
    <select bind:value={annotator}>
      {#each names as name (name)}<option value={name}>{name}</option>{/each}
      <option value={null} disabled={format !== "sample"}>
        None: only the posts and guidelines
      </option>
    </select>
  </label>
  <div class="columns">
    <label class="field">
      Part
      <select bind:value={split}>
        <option value={null}>All posts</option>
        <option value="train">60%, to train on</option>
        <option value="test">40%, to test on</option>
      </select>
    </label>
    {#if split}
      <label class="field">
        Seed <input type="number" min="0" max="1000000000" required bind:value={seed} />
      </label>
    {/if}
  </div>
  {#if format === "sample"}
    <p class="quiet">
      Your colleague drops the file on their TwiNER, labels it and sends their own export back. It
      holds the posts’ texts, authors and times.
    </p>
  {/if}
</Dialog>
