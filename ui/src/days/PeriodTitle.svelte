<script lang="ts">
  import { backend, type Overview, type Unit } from "../backend";
  import { counted, lookupShare, number, periodName } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import Menu from "../lib/Menu.svelte";
  import { isLongerThan, middleOf, UNDATED, WHOLE, type Period } from "../lib/periods";
  import RangeDialog from "../lib/RangeDialog.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";

  let { browser, overview }: { browser: Browser; overview: Overview } = $props();
  let isChoosingRange = $state(false);
  const period = $derived(overview.period.period);
  const coverage = $derived(overview.ranking.coverage);
  const leftOut = $derived.by(() => {
    const percent = (100 * coverage.other_languages) / (coverage.posts + coverage.other_languages);
    return percent < 1 ? "<1" : percent.toFixed(0);
  });
  /** It was chosen in a finer unit or in another zone, and is no whole bar of the chart. */
  const isOffCalendar = $derived(
    period !== UNDATED &&
      !isLongerThan(period, browser.unit) &&
      overview.period.unit !== browser.unit &&
      overview.chart_unit === browser.unit,
  );

  const choices = $derived.by(() => {
    const items: [string, () => void][] = [
      ["Latest", () => browser.showPeriod(null)],
      ["Whole collection", () => browser.showPeriod(WHOLE)],
    ];
    if (browser.collection.days) items.push(["Choose days…", () => (isChoosingRange = true)]);
    if (overview.undated_posts > 0)
      items.push(["Undated posts", () => browser.showPeriod(UNDATED)]);
    return items;
  });

  /** The chart stays where it is while it shows the period. */
  function step(next: Period) {
    const isInChart = overview.bars.some((bar) => bar.period === next);
    browser.showPeriod(next, isInChart ? overview.bars[0]?.period : null);
  }

  /** The period on screen stays, even if it was only the one that the collection opened on. */
  function setUnit(unit: Unit) {
    browser.period ??= period;
    browser.setUnit(unit);
  }

  async function showWholeUnit() {
    const middle = middleOf(period) ?? null;
    step(await backend.periodBetween(browser.id, browser.query(), middle, middle));
  }
</script>

{#snippet stepper(icon: "left" | "right", name: string, next: Period | null)}
  <button
    class="icon-button"
    aria-label="{name} {browser.unit}"
    title="{name} {browser.unit}"
    data-repeats
    disabled={!next}
    onclick={() => next && step(next)}
  >
    <Icon name={icon} />
  </button>
{/snippet}

<div>
  <div class="row">
    <span class="row steps">
      {@render stepper("left", "Previous", overview.previous)}
      {@render stepper("right", "Next", overview.next)}
    </span>
    <h1>{periodName(overview.period)}</h1>
    <Menu label="Choose the period" look="icon-button" items={choices}><Icon name="down" /></Menu>
    {#if overview.bars.length > 0}
      <select
        class="end"
        aria-label="Period length"
        value={browser.unit}
        onchange={(event) => setUnit(event.currentTarget.value as Unit)}
      >
        <option value="hour">Hours</option>
        <option value="day">Days</option>
        <option value="week">Weeks</option>
      </select>
    {/if}
  </div>
  <div class="row wrap baseline remarks">
    <button class="count" title="Open these posts" onclick={() => library.showPosts({ period })}>
      {counted(coverage.posts, "post")}
    </button>
    {#if coverage.other_languages > 0}
      <span class="quiet" title="Choose “All languages” to count them">
        {number(coverage.other_languages)} in other languages ({leftOut}%) left out
      </span>
    {/if}
    {#if overview.ranking.lookups}
      <span class="quiet">{lookupShare(overview.ranking.lookups)}</span>
    {/if}
    {#if coverage.is_partial}
      <span class="warning" title="The collection starts or ends inside this period">
        Part of the {overview.period.unit} only
      </span>
    {/if}
    {#if coverage.is_gap}
      <span class="warning" title="Far fewer posts than before and after">Possible gap</span>
    {/if}
    {#if isOffCalendar}
      <button class="link" onclick={() => notices.attempt(showWholeUnit)}>
        Show the calendar {browser.unit}
      </button>
    {/if}
    {#if overview.chart_unit !== browser.unit}
      <span class="quiet end">One bar for each {overview.chart_unit}</span>
    {/if}
  </div>
</div>
{#if isChoosingRange && browser.collection.days}
  <RangeDialog
    {browser}
    days={browser.collection.days}
    shown={overview.period}
    onchoose={(chosen) => browser.showPeriod(chosen)}
    onclose={() => (isChoosingRange = false)}
  />
{/if}

<style>
  .remarks {
    gap: 0 var(--space-3);
  }
  select {
    flex: none;
  }
  .steps {
    gap: 0;
    margin-left: -6px;
  }
  h1 {
    margin-right: -6px;
  }
  .count {
    color: var(--text-2);
  }
  @media (width < 1100px) {
    h1 {
      font-size: var(--text-lg);
    }
  }
</style>
