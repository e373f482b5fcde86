<script lang="ts">
  import type { Experiments } from "../backend";
  import { share } from "../lib/format";

  const LEFT = 30;
  const RIGHT = 390;
  const TOP = 10;
  const BOTTOM = 180;
  const LINE_HEIGHT = 13;
  const DASHES = ["none", "6 3", "2 3"];

  let { curves, problem }: { curves?: Experiments["precision_at_k"]; problem?: string } = $props();
  const most = $derived(Math.max(2, ...(curves ?? []).map(([, curve]) => curve.length)));
  const x = (k: number) => LEFT + ((RIGHT - LEFT) * (k - 1)) / (most - 1);
  const y = (value: number | null) => BOTTOM - (BOTTOM - TOP) * (value ?? 0);

  /** Each line with its label's height, which is pushed down until it clears the one above. */
  const lines = $derived.by(() => {
    const all = (curves ?? [])
      .map(([name, curve], at) => ({ name, curve, at, end: y(curve.at(-1) ?? 0) }))
      .filter(({ curve }) => curve.length > 0)
      .sort((a, b) => a.end - b.end);
    let highestFree = -Infinity;
    for (const line of all) {
      line.end = Math.max(line.end, highestFree);
      highestFree = line.end + LINE_HEIGHT;
    }
    return all;
  });
</script>

<h2>Precision at K</h2>
<p class="quiet">
  {problem ?? "The share of the top K names that are labelled somewhere in the sample."}
</p>
<svg viewBox="0 0 510 204" role="img" aria-label="Precision at K">
  {#each [0, 0.25, 0.5, 0.75, 1] as value (value)}
    <path d="M{LEFT} {y(value)}H{RIGHT}" stroke="var(--line)" />
    <text x={LEFT - 5} y={y(value) + 4} text-anchor="end">{value}</text>
  {/each}
  {#each new Set([0, 1, 2, 3, 4].map( (part) => Math.max(1, Math.round((part * most) / 4)) )) as k (k)}
    <text x={x(k)} y={BOTTOM + 18} text-anchor="middle">{k === 1 ? "K = 1" : k}</text>
  {/each}
  {#each lines as { name, curve, at, end } (name)}
    {const colour = $derived(at === 0 ? "var(--accent)" : "var(--text-2)")}
    <path
      d="M{curve.map((value, rank) => `${x(rank + 1)} ${y(value)}`).join('L')}"
      fill="none"
      stroke={colour}
      stroke-width="1.75"
      stroke-dasharray={DASHES[at]}
    />
    <text x={RIGHT + 6} y={end + 4} style:fill={colour} font-weight="600">
      {name}
      {share(curve.at(-1))}
    </text>
  {/each}
</svg>

<style>
  svg {
    max-width: 560px;
    overflow: visible;
  }
  text {
    fill: var(--text-3);
    font-size: var(--text-xs);
  }
</style>
