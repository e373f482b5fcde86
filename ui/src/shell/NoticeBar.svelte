<script lang="ts">
  import Icon from "../lib/Icon.svelte";
  import { notices } from "../state/notices.svelte";

  function act(run: () => unknown) {
    notices.dismiss();
    void notices.attempt(run);
  }
</script>

<div class="place" role="status">
  {#if notices.current}
    {const { text, isProblem, action } = $derived(notices.current)}
    <div class={["row", { notice: isProblem }]}>
      <span>{text}</span>
      {#if action}<button class="link" onclick={() => act(action[1])}>{action[0]}</button>{/if}
      <button class="icon-button" aria-label="Dismiss" onclick={() => notices.dismiss()}>
        <Icon name="close" />
      </button>
    </div>
  {/if}
</div>

<style>
  .place {
    position: absolute;
    bottom: var(--space-4);
    left: var(--space-5);
    z-index: 2;
    max-width: min(640px, 90%);
  }
  :global(main:has([aria-label="Selected rows"])) .place {
    bottom: 56px;
  }
  .row {
    gap: var(--space-3);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border: 1px solid var(--line-control);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
  .row:not(.notice) {
    background: var(--bg-subtle);
  }
</style>
