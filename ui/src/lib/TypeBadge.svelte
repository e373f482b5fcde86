<script lang="ts">
  import type { EntityType } from "../backend";

  const SHAPES: Record<EntityType, string> = {
    PER: "M5 1a4 4 0 1 0 0 8 4 4 0 0 0 0-8",
    LOC: "M5 .5 10 9H0z",
    ORG: "M1 1h8v8H1z",
    MISC: "m5 0 5 5-5 5-5-5z",
  };

  /** `name` is the user's own name for the type. */
  let { type, name = type }: { type: EntityType | null; name?: string | null } = $props();
</script>

{#if name}
  <span data-type={type}>
    {#if type}<svg viewBox="0 0 10 10" aria-hidden="true"><path d={SHAPES[type]} /></svg>{/if}{name}
  </span>
{/if}

<style>
  span {
    color: var(--type, var(--text-2));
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
