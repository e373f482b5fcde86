<script lang="ts">
  import type { Overview, Span, Unit } from "../backend";
  import { counted, lookupShare, number, spanName } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import Menu from "../lib/Menu.svelte";
  import { only, WHOLE, type Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import RangeDialog from "../lib/RangeDialog.svelte";

  let { browser, overview }: { browser: Browser; overview: Overview } = $props();
  let isChoosingRange = $state(false);
  const coverage = $derived(overview.ranking.coverage);
  const leftOut = $derived(
    (100 * coverage.other_languages) / (coverage.posts + coverage.other_languages),
  );

  function go(span: Span | null) {
    const isInChart = overview.bars.some(({ label }) => label === span?.first);
    [browser.span, browser.chartStart] = [
      span,
      isInChart ? (overview.bars[0]?.label ?? null) : null,
    ];
  }

  /** Going to a finer unit lands on a period with posts, and not on an empty midnight. */
  function setUnit(unit: Unit) {
    const { first, last } = overview.span;
    const isFiner = unit === "hour" || (unit === "day" && browser.unit === "week");
    [browser.unit, browser.chartStart] = [unit, null];
    browser.span =
      isFiner && first === last && overview.first_post ? only(overview.first_post) : overview.span;
  }

  const choices: [string, () => void][] = $derived([
    ["Latest", () => go(null)],
    ["Whole collection", () => go(WHOLE)],
    ["Choose days…", () => (isChoosingRange = true)],
    ...(overview.undated_posts > 0
      ? [["Undated posts", () => go(only("undated"))] satisfies [string, () => void]]
      : []),
  ]);
</script>

<div class="row wrap">
  <span class="row steps">
    {#each [["left", "Previous", overview.previous], ["right", "Next", overview.next]] as const as [icon, name, label] (icon)}
      <button
        class="icon-button"
        aria-label="{name} {browser.unit}"
        title="{name} {browser.unit}"
        disabled={!label}
        onclick={() => label && go(only(label))}
      >
        <Icon name={icon} />
      </button>
    {/each}
  </span>
  <h1>{spanName(overview.span, browser.unit)}</h1>
  <Menu label="Choose the period" look="icon-button" items={choices}><Icon name="down" /></Menu>
  <button
    class="count"
    onclick={() => {
      browser.showPosts({ span: overview.span });
      library.screen = "posts";
    }}
  >
    {counted(coverage.posts, "post")}
  </button>
  {#if coverage.other_languages > 0}
    <span class="quiet" title="Choose “All languages” to count them">
      {number(coverage.other_languages)} in other languages ({leftOut < 1
        ? "<1"
        : leftOut.toFixed(0)}%) left out
    </span>
  {/if}
  {#if overview.ranking.lookups}<span class="quiet">
      {lookupShare(overview.ranking.lookups)}
    </span>{/if}
  {#if coverage.is_partial}<span
      class="warning"
      title="The collection starts or ends inside this period"
    >
      Part of the {browser.unit} only
    </span>{/if}
  {#if coverage.is_gap}<span class="warning" title="Far fewer posts than before and after">
      Possible gap
    </span>{/if}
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
{#if isChoosingRange && browser.collection.days}
  <RangeDialog
    days={browser.collection.days}
    span={overview.span}
    onchoose={go}
    onclose={() => (isChoosingRange = false)}
  />
{/if}

<style>
  .wrap {
    gap: var(--space-1) var(--space-2);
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
</style>
