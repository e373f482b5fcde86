<script lang="ts">
  import { asError, backend } from "../backend";
  import Icon from "../lib/Icon.svelte";
  import type { Browser } from "../state/browser.svelte";

  let { browser, own }: { browser: Browser; own: [string, string][] } = $props();
  let [short, long, problem] = $state(["", "", ""]);

  async function save(abbreviation: string, expansion: string | null) {
    try {
      await backend.setAbbreviation(abbreviation, expansion);
      [short, long, problem] = ["", "", ""];
    } catch (thrown) {
      problem = asError(thrown).message;
    }
    browser.revision += 1;
    browser.analyze();
  }
</script>

<details>
  <summary>Your own abbreviations</summary>
  <div class="stack">
    <p class="quiet">About 500 are built in. An empty expansion turns one of those off.</p>
    {#each own as [abbreviation, expansion] (abbreviation)}
      <div class="row">
        <span class="clip">{abbreviation} → {expansion || "kept as typed"}</span>
        <button
          type="button"
          class="icon-button end"
          aria-label="Remove {abbreviation}"
          onclick={() => save(abbreviation, null)}
        >
          <Icon name="close" />
        </button>
      </div>
    {/each}
    <div class="row">
      <input aria-label="Abbreviation" placeholder="govnr" size="8" bind:value={short} />
      <input aria-label="Expansion" placeholder="governor" bind:value={long} />
      <button
        type="button"
        class="button"
        disabled={!short.trim()}
        onclick={() => save(short, long)}
      >
        Add
      </button>
    </div>
    {#if problem}<p class="notice" role="alert">{problem}</p>{/if}
  </div>
</details>

<style>
  summary {
    font-size: var(--text-sm);
    cursor: pointer;
  }
  .stack {
    margin-top: var(--space-2);
    gap: var(--space-2);
  }
</style>
