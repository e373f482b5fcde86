<!-- What can be done with the ticked rows of the ranking. -->
<script lang="ts">
  import type { Correction } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { number } from "../lib/format";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";
  import EntityChoice from "./EntityChoice.svelte";

  let { browser }: { browser: Browser } = $props();
  let isMerging = $state(false);
  let keptKey = $state<string>();
  const ticked = $derived(browser.ticked.toSorted((a, b) => b.posts - a.posts));
  const kept = $derived(ticked.find(({ entity }) => entity === keptKey) ?? ticked[0]);
  const names = $derived(ticked.map(({ name }) => name).join(", "));

  async function correct(corrections: Correction[]) {
    await browser.corrections.make(...corrections);
    if (ticked.some(({ entity }) => entity === browser.entity)) browser.entity = null;
    browser.ticked = [];
  }

  function mergeInto(into: string) {
    const others = ticked.filter(({ entity }) => entity !== into);
    return correct(others.map(({ entity }) => ({ action: "merge", entity, into })));
  }

  function hide() {
    return correct(ticked.map(({ entity }) => ({ action: "hide", entity })));
  }
</script>

<div class="row" role="group" aria-label="Selected rows">
  <strong class="number">{number(ticked.length)} selected</strong>
  <span class="quiet clip" title={names}>{names}</span>
  <button
    class="button primary end"
    disabled={ticked.length < 2}
    onclick={() => (isMerging = true)}
  >
    Merge…
  </button>
  <button class="button" onclick={() => notices.attempt(hide)}>
    {ticked.length === 1 ? "Not an entity" : "Not entities"}
  </button>
  <button class="link" onclick={() => (browser.ticked = [])}>Clear</button>
</div>
{#if isMerging && kept}
  <Dialog
    title="Merge {number(ticked.length)} entities"
    action={["Merge", () => mergeInto(kept.entity)]}
    onclose={() => (isMerging = false)}
  >
    <p>Which name should they have?</p>
    <div class="scrolls">
      <EntityChoice
        label="The name to keep"
        entities={ticked}
        chosen={kept}
        onchoose={({ entity }) => (keptKey = entity)}
      />
    </div>
    <p class="quiet">This applies to every day, and can be undone.</p>
  </Dialog>
{/if}

<style>
  .row {
    flex: none;
    padding: var(--space-2) var(--space-5);
    border-top: 1px solid var(--line-control);
    background: var(--bg-subtle);
  }
  strong {
    font-weight: var(--weight-strong);
  }
</style>
