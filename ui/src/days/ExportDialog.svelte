<script lang="ts">
  import type { ExportKind, Selection, Span } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { spanName } from "../lib/format";
  import { WHOLE, type Browser } from "../state/browser.svelte";
  import { exportFile } from "./export";

  const KINDS: [ExportKind, name: string, about: string, ending?: string][] = [
    ["report", "Report", "one page to read or cite, with a methods note", "html"],
    ["rankings", "Rankings", "the top entities of each period"],
    ["timelines", "Timelines", "the top entities’ posts in each period"],
    ["mentions", "Mentions", "every mention with its post"],
    ["graph", "Graph", "who is named with whom, for Gephi", "gexf"],
    ["chart", "Chart", "the top five over time, as SVG", "svg"],
  ];

  let {
    browser,
    span,
    selection,
    onclose,
  }: { browser: Browser; span: Span; selection: Selection; onclose: () => void } = $props();
  let kind = $state<ExportKind>("report");
  let format = $state("xlsx");
  let isWhole = $state(false);
  let top = $state(50);
  let withoutAuthors = $state(false);
  const fixedEnding = $derived(KINDS.find(([known]) => known === kind)?.[3]);

  const save = () =>
    exportFile(browser, fixedEnding ?? format, {
      kind,
      view: browser.view,
      span: isWhole ? WHOLE : span,
      selection: { ...selection, top },
      entities: [],
      without_authors: withoutAuthors,
    });
</script>

<Dialog title="Export" action={["Save…", save]} {onclose}>
  <div class="stack kinds">
    {#each KINDS as [value, name, about] (value)}
      <label class="row">
        <input type="radio" name="kind" {value} bind:group={kind} />
        {name} <span class="quiet">{about}</span>
      </label>
    {/each}
  </div>
  <label class="field">
    Period
    <select bind:value={isWhole}>
      <option value={false}>{spanName(span, browser.unit)}</option>
      {#if span.first}<option value={true}>Whole collection</option>{/if}
    </select>
  </label>
  {#if !fixedEnding}
    <label class="field">
      Format
      <select bind:value={format}>
        <option value="xlsx">Excel</option><option value="csv">CSV</option><option value="jsonl">
          JSON Lines
        </option>
      </select>
    </label>
  {/if}
  {#if kind === "mentions"}
    <label class="row">
      <input type="checkbox" bind:checked={withoutAuthors} /> Leave out authors and post ids
    </label>
  {:else if kind !== "chart"}
    <label class="field">
      Number of entities <input type="number" min="1" max="1000000" required bind:value={top} />
    </label>
  {/if}
  <p class="quiet">The method, filters and corrections on screen apply.</p>
</Dialog>

<style>
  .kinds {
    gap: 6px;
  }
</style>
