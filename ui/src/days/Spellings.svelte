<script lang="ts">
  import { number } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";

  const SHOWN = 4;

  let { browser, spellings }: { browser: Browser; spellings: [string, number][] } = $props();
  let showsAll = $state(false);
</script>

<section class="stack" aria-label="Spellings">
  <div class="row baseline">
    <h3>Spellings</h3>
    <span class="quiet">mentions on all days</span>
  </div>
  <div class="row wrap">
    {#each showsAll ? spellings : spellings.slice(0, SHOWN) as [spelling, uses] (spelling)}
      <span class="row chip">
        <span class="clip">{spelling}</span><span class="quiet">{number(uses)}</span>
        {#if spellings.length > 1}
          <button
            class="row"
            aria-label="Split off {spelling}"
            title="Split off: this is something else"
            onclick={() =>
              notices.attempt(() => browser.corrections.make({ action: "split", spelling }))}
          >
            <Icon name="close" />
          </button>
        {/if}
      </span>
    {/each}
    {#if !showsAll && spellings.length > SHOWN}<button
        class="link"
        onclick={() => (showsAll = true)}
      >
        {spellings.length - SHOWN} more
      </button>{/if}
  </div>
</section>

<style>
  .row.wrap,
  .chip {
    gap: var(--space-1);
  }
  .chip {
    height: 24px;
    padding: 0 6px;
    border: 1px solid var(--line);
    border-radius: var(--radius-sm);
    background: var(--bg-subtle);
    font-size: var(--text-sm);
  }
  .chip button {
    flex: none;
    color: var(--text-3);
  }
</style>
