<script lang="ts">
  import { untrack } from "svelte";
  import type { LabelledPeriod } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { periodName } from "../lib/format";
  import { WHOLE } from "../lib/periods";
  import type { Browser } from "../state/browser.svelte";
  import { exportFile } from "./export";
  import { ExportForm } from "./export-form.svelte";

  interface Props {
    browser: Browser;
    /** The period on screen. */
    shown: LabelledPeriod;
    onclose: () => void;
  }

  let { browser, shown, onclose }: Props = $props();
  const form = untrack(() => new ExportForm(browser, shown.period));
</script>

<Dialog
  title="Export"
  action={["Save…", () => exportFile(browser, form.ending, form.request)]}
  {onclose}
>
  <div class="stack kinds">
    {#each form.kinds as { kind, name, about } (kind)}
      <label class="row">
        <input type="radio" name="kind" value={kind} bind:group={form.kind} />
        {name} <span class="quiet">{about}</span>
      </label>
    {/each}
  </div>
  <label class="field">
    Period
    <select bind:value={form.period}>
      <option value={shown.period}>{periodName(shown)}</option>
      {#if shown.period !== WHOLE}<option value={WHOLE}>Whole collection</option>{/if}
    </select>
  </label>
  {#if form.splits.length > 0}
    <label class="field">
      Rankings
      <select bind:value={form.split}>
        <option value="none">One for the whole period</option>
        {#each form.splits as unit (unit)}<option value={unit}>One for each {unit}</option>{/each}
      </select>
    </label>
  {/if}
  <div class="columns">
    {#if form.isTable}
      <label class="field">
        Format
        <select bind:value={form.format}>
          <option value="xlsx">Excel</option>
          <option value="csv">CSV</option>
          <option value="jsonl">JSON Lines</option>
        </select>
      </label>
    {/if}
    {#if form.kind !== "mentions" && form.kind !== "chart"}
      <label class="field">
        Number of entities
        <input type="number" min="1" max="1000000" required bind:value={form.top} />
      </label>
    {/if}
  </div>
  {#if form.kind === "mentions"}
    <div class="stack kinds">
      <label class="row">
        <input type="checkbox" bind:checked={form.withoutTexts} /> Leave out the posts’ texts
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={form.withoutAuthors} /> Leave out authors and post ids
      </label>
    </div>
  {/if}
  <p class="quiet">{form.summary}</p>
</Dialog>

<style>
  .kinds {
    gap: 6px;
  }
</style>
