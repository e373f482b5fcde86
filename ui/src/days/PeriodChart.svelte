<script lang="ts">
  import type { Bar, Overview } from "../backend";
  import { counted, number, stepName } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import { extendedTo, overlap, type Period } from "../lib/periods";
  import type { Browser } from "../state/browser.svelte";
  import { axisLabels } from "./axis";

  const BAR_HEIGHT = 58;
  /** The pixels that a bar needs for its exact count, and for a short one such as "9.1K". */
  const EXACT_COUNT_WIDTH = 42;
  const SHORT_COUNT_WIDTH = 26;
  const LARGEST_EXACT_COUNT = 99_999;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });

  let { browser, overview }: { browser: Browser; overview: Overview } = $props();
  let width = $state(0);
  const bars = $derived(overview.bars);
  const barWidth = $derived(width / bars.length);
  const peak = $derived(Math.max(1, ...bars.map(({ coverage }) => coverage.posts)));
  const peakIndex = $derived(bars.findIndex(({ coverage }) => coverage.posts === peak));
  const axis = $derived(
    axisLabels(
      bars.map(({ label }) => label),
      overview.chart_unit,
      barWidth,
    ),
  );

  /** Where bars are too thin for a count each, only the tallest has one. */
  function countText(posts: number, index: number): string {
    if (barWidth < SHORT_COUNT_WIDTH) return index === peakIndex ? number(posts) : "";
    const isExact = barWidth >= EXACT_COUNT_WIDTH && posts <= LARGEST_EXACT_COUNT;
    return isExact ? number(posts) : compact.format(posts);
  }

  function describe({ label, coverage }: Bar): string {
    const words = `${stepName(label, overview.chart_unit)}: ${counted(coverage.posts, "post")}`;
    if (coverage.is_gap) return `${words}, possible gap`;
    return coverage.is_partial ? `${words}, partly covered` : words;
  }

  function choose(bar: Bar, extendsRange: boolean) {
    const period = extendsRange ? extendedTo(overview.period.period, bar.period) : bar.period;
    const keepsChart =
      overview.chart_unit === browser.unit && !bars.every((one) => one.is_selected);
    browser.showPeriod(period, keepsChart ? bars[0]?.period : null);
  }
</script>

{#snippet pager(icon: "left" | "right", name: string, start: Period | null)}
  {#if overview.earlier_chart || overview.later_chart}
    <button
      class="icon-button"
      aria-label="{name} in the chart"
      title={name}
      data-repeats
      disabled={!start}
      onclick={() => (browser.chartStart = start)}
    >
      <Icon name={icon} />
    </button>
  {/if}
{/snippet}

<div class="row chart">
  {@render pager("left", "Earlier", overview.earlier_chart)}
  <div
    class="bars"
    role="group"
    aria-label="Posts per {overview.chart_unit}"
    bind:clientWidth={width}
  >
    {#each bars as bar, index (bar.period)}
      {const { posts, is_gap, is_partial } = $derived(bar.coverage)}
      {const startsGap = $derived(is_gap && !bars[index - 1]?.coverage.is_gap)}
      <button
        class={{
          gap: is_gap,
          partial: is_partial,
          touched: overlap(bar.period, overview.period.period),
        }}
        aria-pressed={bar.is_selected}
        aria-label={describe(bar)}
        title={describe(bar)}
        onclick={(event) => choose(bar, event.shiftKey)}
      >
        <span class="column">
          {#if startsGap && barWidth >= SHORT_COUNT_WIDTH}<strong>Gap?</strong>{/if}
          {countText(posts, index)}
          <span class="bar" style:height="{posts && Math.max(2, (BAR_HEIGHT * posts) / peak)}px"
          ></span>
        </span>
        <span class="axis">{axis[index]}</span>
      </button>
    {/each}
  </div>
  {@render pager("right", "Later", overview.later_chart)}
</div>

<style>
  .chart {
    gap: 0;
  }
  .bars {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  .bars button {
    --colour: var(--mark);
    flex: 1;
    min-width: 0;
    max-width: 120px;
    color: var(--text-3);
    font-size: var(--text-xs);
    white-space: nowrap;
  }
  .column {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: end;
    height: 78px;
    border-bottom: 1px solid var(--line);
  }
  .bars button:hover .column {
    background: var(--bg-subtle);
  }
  .bar {
    width: 70%;
    border-radius: 2px 2px 0 0;
    background: var(--colour);
  }
  .axis {
    display: flex;
    justify-content: center;
    height: 20px;
    padding-top: var(--space-1);
  }
  .bars .gap {
    --colour: var(--warn);
    color: var(--warn);
  }
  .gap .column {
    border-bottom: 1px dashed var(--warn);
    background: var(--warn-bg);
  }
  strong {
    margin: var(--space-2) 0 auto;
    font-weight: var(--weight-strong);
  }
  .partial .bar {
    border: 1px dashed var(--colour);
    border-bottom: 0;
    background: color-mix(in srgb, var(--colour) 45%, transparent);
  }
  .bars .touched {
    --colour: color-mix(in srgb, var(--accent) 55%, var(--mark));
    color: var(--accent);
  }
  .bars [aria-pressed="true"] {
    --colour: var(--accent);
    color: var(--accent);
    font-weight: var(--weight-strong);
  }
</style>
