<script lang="ts">
  import type { EntityDetail } from "../backend";
  import { counted, number, stepName, tick } from "../lib/format";

  let { detail, oncompare }: { detail: EntityDetail; oncompare: () => void } = $props();
  let wantsWhole = $state(false);
  const hasOwn = $derived(
    detail.timeline.periods.length > 1 &&
      detail.timeline.periods.join() !== detail.whole_timeline.periods.join(),
  );
  const { unit, labels, series } = $derived(
    wantsWhole || !hasOwn ? detail.whole_timeline : detail.timeline,
  );
  const counts = $derived(series[0]?.[1] ?? []);
  const peak = $derived(counts.reduce((a, b) => Math.max(a, b), 0));
  const ticks = $derived([
    ...new Set([0, 0.5, 1].map((part) => labels[Math.round(part * (labels.length - 1))] ?? "")),
  ]);
</script>

<section class="stack">
  <div class="row baseline">
    <h3>Posts per {unit}</h3>
    <button class="link end" onclick={oncompare}>Compare</button>
    {#if hasOwn}<button class="link" onclick={() => (wantsWhole = !wantsWhole)}>
        {wantsWhole ? "This period" : "All days"}
      </button>{/if}
  </div>
  <div class="chart">
    <span>Peak {number(peak)}</span>
    <svg
      viewBox="0 0 {counts.length} 1"
      preserveAspectRatio="none"
      role="img"
      aria-label="Posts per {unit}"
    >
      {#each counts as count, at (at)}
        {#if count > 0}
          {const height = $derived(Math.max(0.04, count / peak))}
          <rect x={at + 0.1} y={1 - height} width="0.8" {height}>
            <title>{stepName(labels[at] ?? "", unit)}: {counted(count, "post")}</title>
          </rect>
        {/if}
      {/each}
    </svg>
    <div class="axis">
      {#each ticks as label (label)}<span>
          {tick(label, labels)}
        </span>{/each}
    </div>
  </div>
</section>

<style>
  .chart {
    color: var(--text-3);
    font-size: var(--text-xs);
  }
  svg {
    display: block;
    width: 100%;
    height: 40px;
    border-bottom: 1px solid var(--line);
    fill: var(--accent);
  }
  .axis {
    display: flex;
    justify-content: space-between;
  }
</style>
