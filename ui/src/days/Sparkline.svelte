<script lang="ts">
  import type { Bar } from "../backend";

  let { counts, bars }: { counts: number[]; bars: Bar[] } = $props();
  const peak = $derived(Math.max(1, ...counts));

  function path(isSelected: boolean): string {
    const bar = (count: number, at: number) =>
      count > 0 && bars[at]?.is_selected === isSelected
        ? `M${at + 0.5} 16v${-Math.max(1.5, (16 * count) / peak)}`
        : "";
    return counts.map(bar).join("");
  }
</script>

<svg viewBox="0 0 {Math.max(14, counts.length)} 16" preserveAspectRatio="none" aria-hidden="true">
  <path d="M0 15.7H{counts.length}" stroke="var(--line)" />
  <path d={path(false)} stroke="var(--mark)" />
  <path d={path(true)} stroke="var(--accent)" />
</svg>

<style>
  svg {
    display: block;
    width: 90px;
    height: 16px;
    stroke-width: 0.7;
  }
</style>
