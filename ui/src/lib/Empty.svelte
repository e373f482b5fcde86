<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, text, children }: { title: string; text?: string; children?: Snippet } = $props();
</script>

<div class="stack" role="status">
  <h2>{title}</h2>
  {#if text}<p>{text}</p>{/if}
  {#if children}<div class="row wrap">{@render children()}</div>{/if}
</div>

<style>
  .stack {
    max-width: 460px;
    margin: auto;
    padding: var(--space-8) var(--space-5);
    justify-items: center;
    text-align: center;
  }
  p {
    color: var(--text-2);
    overflow-wrap: anywhere;
  }
  .row {
    justify-content: center;
  }
</style>
