<script lang="ts">
  import type { MarkedPost } from "../backend";
  import { cut, isSame } from "./pieces";
  import TypeBadge from "./TypeBadge.svelte";

  let { post }: { post: MarkedPost } = $props();
  const spans = $derived(post.marks.map(({ span }) => span));
</script>

<p dir="auto">
  {#each cut(post.text, spans) as piece (piece.start)}
    {const mark = $derived(post.marks.find(({ span }) => isSame(span, piece)))}
    {#if mark}<mark data-type={mark.kind?.scored_as}>
        {piece.text}
        <bdi><TypeBadge type={mark.kind?.scored_as ?? null} name={mark.kind?.name} /></bdi>
      </mark>{:else}{piece.text}{/if}
  {/each}
</p>

<style>
  p {
    min-width: 0;
    line-height: 1.55;
    overflow-wrap: anywhere;
  }
  mark {
    padding: 0 2px;
    border-bottom: 1px solid var(--type, var(--text-2));
    border-radius: var(--radius-sm) var(--radius-sm) 0 0;
    background: var(--type-bg, var(--bg-active));
    color: var(--text);
    font-weight: var(--weight-medium);
  }
</style>
