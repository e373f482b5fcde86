<script lang="ts">
  import type { Overview } from "../backend";
  import { counted, dayOfMonth, number, periodName, shortDate, tick } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import { only, type Browser } from "../state/browser.svelte";

  const BAR_HEIGHT = 58;

  let { browser, overview }: { browser: Browser; overview: Overview } = $props();
  let width = $state(0);
  const bars = $derived(overview.bars);
  const peak = $derived(Math.max(1, ...bars.map(({ coverage }) => coverage.posts)));
  const isTight = $derived(width / bars.length < 42);
  const compact = new Intl.NumberFormat("en", { notation: "compact" });

  function axis(label: string, index: number): string {
    if (label.includes("T"))
      return tick(label) === "00:00" ? shortDate(label) : tick(label).slice(0, isTight ? 2 : 5);
    const startsMonth = label.slice(0, 7) !== bars[index - 1]?.label.slice(0, 7);
    return startsMonth || (bars[index]?.is_selected && !isTight)
      ? tick(label)
      : String(dayOfMonth(label));
  }

  function choose(label: string, extendsRange: boolean) {
    const { first, last } = overview.span;
    const canExtend = extendsRange && first && last && first !== "undated";
    browser.span = !canExtend
      ? only(label)
      : Date.parse(label) < Date.parse(first)
        ? { first: label, last }
        : { first, last: label };
    browser.chartStart = bars[0]?.label ?? null;
  }
</script>

{#snippet pager(icon: "left" | "right", name: string, start: string | null)}
  {#if overview.earlier_chart || overview.later_chart}
    <button
      class="icon-button"
      aria-label="{name} in the chart"
      title={name}
      disabled={!start}
      onclick={() => (browser.chartStart = start)}
    >
      <Icon name={icon} />
    </button>
  {/if}
{/snippet}

<div class="row chart">
  {@render pager("left", "Earlier", overview.earlier_chart)}
  <div class="bars" role="group" aria-label="Posts per {browser.unit}" bind:clientWidth={width}>
    {#each bars as { label, coverage, is_selected }, index (label)}
      {const remark = $derived(
        coverage.is_gap ? ", possible gap" : coverage.is_partial ? ", partly covered" : "",
      )}
      {const description = $derived(
        `${periodName(label, browser.unit)}: ${counted(coverage.posts, "post")}${remark}`,
      )}
      <button
        class={{ gap: coverage.is_gap, partial: coverage.is_partial }}
        aria-pressed={is_selected}
        aria-label={description}
        title={description}
        onclick={(event) => choose(label, event.shiftKey)}
      >
        <span class="column">
          {#if coverage.is_gap && !bars[index - 1]?.coverage.is_gap}<strong>Gap?</strong>{/if}
          {isTight || coverage.posts > 99_999
            ? compact.format(coverage.posts)
            : number(coverage.posts)}
          <span
            class="bar"
            style:height="{coverage.posts && Math.max(2, (BAR_HEIGHT * coverage.posts) / peak)}px"
          ></span>
        </span>
        <span class="axis">{axis(label, index)}</span>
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
  .bars [aria-pressed="true"] {
    --colour: var(--accent);
    color: var(--accent);
    font-weight: var(--weight-strong);
  }
</style>
