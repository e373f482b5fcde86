<script lang="ts">
  import { backend } from "../backend";
  import ReviewPanel from "../correct/ReviewPanel.svelte";
  import SelectionBar from "../correct/SelectionBar.svelte";
  import Empty from "../lib/Empty.svelte";
  import { WHOLE } from "../lib/periods";
  import { Remote } from "../lib/remote.svelte";
  import { PAGE_ROWS, type Browser } from "../state/browser.svelte";
  import EntityPanel from "./EntityPanel.svelte";
  import ExportDialog from "./ExportDialog.svelte";
  import PeriodChart from "./PeriodChart.svelte";
  import PeriodTitle from "./PeriodTitle.svelte";
  import RankingTable from "./RankingTable.svelte";
  import RisingStrip from "./RisingStrip.svelte";
  import Toolbar from "./Toolbar.svelte";

  let { browser }: { browser: Browser } = $props();
  let isEditingMethod = $state(false);
  let isExporting = $state(false);

  const overview = new Remote(() => {
    const opensLatest = browser.period === null;
    return browser.askResults(
      backend.overview,
      browser.rankingQuery,
      opensLatest,
      browser.chartStart,
    );
  });

  $effect(() => {
    if (overview.value) browser.otherLanguages = overview.value.other_languages;
  });
</script>

<Toolbar
  {browser}
  bind:isEditingMethod
  onexport={overview.value ? () => (isExporting = true) : undefined}
/>
<div class="screen" aria-busy={overview.isLoading || browser.analysis.state === "running"}>
  {#if overview.value}
    {const shown = $derived(overview.value)}
    <div class="page stack">
      {#if browser.analysis.state === "stopped"}
        <p class="notice">
          Some days are not analysed, so they are missing here. <button
            class="link"
            onclick={() => browser.analyze()}
          >
            Go on analysing
          </button>
        </p>
      {/if}
      <PeriodTitle {browser} overview={shown} />
      {#if shown.bars.length > 0}<PeriodChart {browser} overview={shown} />{/if}
      {#if browser.shownOrder !== "rise" && shown.period.period !== WHOLE}<RisingStrip
          {browser}
          overview={shown}
        />{/if}
      <RankingTable {browser} overview={shown} />
      {#if shown.ranking.has_more}<div>
          <button class="button" onclick={() => (browser.top += 2 * PAGE_ROWS)}>Show more</button>
        </div>{/if}
    </div>
    {#if browser.entity !== null}
      <EntityPanel {browser} overview={shown} entity={browser.entity} />
    {:else if browser.isReviewing}
      <ReviewPanel {browser} period={shown.period.period} />
    {/if}
    {#if isExporting}<ExportDialog
        {browser}
        shown={shown.period}
        onclose={() => (isExporting = false)}
      />{/if}
  {:else if overview.error?.code === "no_sentences"}
    <Empty title="Lookup needs sentences" text={overview.error.message}>
      <button class="button primary" onclick={() => (isEditingMethod = true)}>
        Add sentences…
      </button>
    </Empty>
  {:else if overview.error}
    <Empty title="This cannot be shown" text={overview.error.message}>
      <button class="button" onclick={() => browser.openDay()}>Back to the latest day</button>
    </Empty>
  {:else if browser.analysis.state === "stopped"}
    <Empty
      title="Not analysed yet"
      text="The search for entities was stopped before any day was done."
    >
      <button class="button primary" onclick={() => browser.analyze()}>Find entities</button>
    </Empty>
  {:else if overview.value === null}
    <Empty title="Finding entities…" text="Days appear here as they are done, the latest first." />
  {:else}
    <Empty title="Loading…" />
  {/if}
</div>
{#if browser.ticked.length > 0}<SelectionBar {browser} />{/if}
