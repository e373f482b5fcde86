<script lang="ts" module>
  const PATHS = {
    plus: "M8 3v10M3 8h10",
    close: "m4 4 8 8m0-8-8 8",
    left: "M10 3.5 5.5 8l4.5 4.5",
    right: "M6 3.5 10.5 8 6 12.5",
    down: "m4.5 6.5 3.5 3.5 3.5-3.5",
    check: "m3 8.5 3 3 7-7",
    more: "M3.5 8h.5m3.75 0h.5M12 8h.5",
    star: "m8 2 1.8 3.9 4.2.5-3.1 2.9.8 4.200L8 11.400l-3.7 2.1.8-4.200L2 6.400l4.2-.5z",
    undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
    redo: "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9",
    settings: "M2 5h7m3 0h2M2 11h2m3 0h7M10.5 3v4m-5 2v4",
  };
</script>

<script lang="ts">
  let { name, filled = false }: { name: keyof typeof PATHS; filled?: boolean } = $props();
</script>

<svg viewBox="0 0 16 16" aria-hidden="true" fill={filled ? "currentColor" : "none"}>
  <path d={PATHS[name]} />
</svg>

<style>
  svg {
    width: 14px;
    height: 14px;
    flex: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
