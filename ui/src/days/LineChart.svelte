<script lang="ts">
  import type { Timelines } from "../backend";
  import { number, tick } from "../lib/format";

  const LEFT = 48;
  const RIGHT = 580;
  const TOP = 10;
  const BOTTOM = 200;
  const LINE_HEIGHT = 14;
  const COLOURS = ["accent", "org", "loc", "misc", "per", "text-2"];

  let { timelines }: { timelines: Timelines } = $props();
  const { labels, series, totals } = $derived(timelines);
  const peak = $derived(series.flatMap(([, counts]) => counts).reduce((a, b) => Math.max(a, b), 1));
  const step = $derived((RIGHT - LEFT) / labels.length);
  const x = (at: number) => LEFT + step * (at + 0.5);
  const y = (count: number) => BOTTOM - ((BOTTOM - TOP) * count) / peak;
  const ticks = $derived(
    new Set([0, 1, 2, 3, 4].map((part) => Math.round((part * (labels.length - 1)) / 4))),
  );
  const gaps = $derived(
    totals.map(([, isGap], at) => (isGap ? `M${x(at)} ${TOP}V${BOTTOM}` : "")).join(""),
  );

  /** Each line with its label's height, which is pushed up until it clears the one below. */
  const lines = $derived.by(() => {
    const all = series.map(([name, counts], index) => ({
      name,
      counts,
      colour: `var(--${COLOURS[index]})`,
      end: y(counts.at(-1) ?? 0),
    }));
    all.sort((a, b) => b.end - a.end);
    let lowestFree = BOTTOM;
    for (const line of all) {
      line.end = Math.min(line.end, lowestFree);
      lowestFree = line.end - LINE_HEIGHT;
    }
    return all;
  });
</script>

<svg
  viewBox="0 {Math.min(0, (lines.at(-1)?.end ?? 12) - 12)} 718 224"
  role="img"
  aria-label="Posts per {timelines.unit}"
>
  <path d={gaps} stroke="var(--warn-bg)" stroke-width={step}><title>Possible gap</title></path>
  {#each new Set([0, Math.round(peak / 2), peak]) as count (count)}
    <path d="M{LEFT} {y(count)}H{RIGHT}" stroke="var(--line)" />
    <text x={LEFT - 6} y={y(count) + 4} text-anchor="end">{number(count)}</text>
  {/each}
  {#each ticks as at (at)}
    <text x={x(at)} y={BOTTOM + 16} text-anchor="middle">
      {tick(labels[at] ?? "", labels)}
    </text>
  {/each}
  {#each lines as { name, counts, colour, end } (colour)}
    <path
      d="M{counts.map((count, at) => `${x(at)} ${y(count)}`).join('L')}h0"
      fill="none"
      stroke={colour}
      stroke-width="2"
      stroke-linecap="round"
      stroke-linejoin="round"
    />
    <text x={RIGHT + 6} y={end} style:fill={colour}>{name}</text>
  {/each}
</svg>

<style>
  svg {
    width: 100%;
    overflow: hidden;
  }
  text {
    fill: var(--text-3);
    font-size: var(--text-xs);
  }
</style>
