<script lang="ts">
  import { backend } from "../backend";
  import Icon from "../lib/Icon.svelte";
  import { Task } from "../lib/task.svelte";

  let { own }: { own: [string, string][] } = $props();
  let short = $state("");
  let long = $state("");
  const task = new Task();

  async function save(abbreviation: string, expansion: string | null) {
    const isSaved = await task.run("", () => backend.setAbbreviation(abbreviation, expansion));
    if (!isSaved) return;
    short = "";
    long = "";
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
    {#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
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
