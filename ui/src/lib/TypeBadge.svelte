<script lang="ts">
  import type { EntityType } from "../backend";

  const SHAPES: Record<EntityType, string> = {
    PER: "M5 1a4 4 0 1 0 0 8 4 4 0 0 0 0-8",
    LOC: "M5 .5 10 9H0z",
    ORG: "M1 1h8v8H1z",
    MISC: "m5 0 5 5-5 5-5-5z",
  };

  let { type }: { type: EntityType | null } = $props();
</script>

{#if type}
  <span data-type={type}>
    <svg viewBox="0 0 10 10" aria-hidden="true"><path d={SHAPES[type]} /></svg>{type}
  </span>
{/if}

<style>
  span {
    color: var(--type);
    font-size: var(--text-xs);
    font-weight: var(--weight-strong);
    white-space: nowrap;
    flex: none;
  }
  svg {
    width: 9px;
    height: 9px;
    margin-right: var(--space-1);
    fill: currentColor;
  }
</style>
