<script lang="ts">
  import CorrectionsDialog from "../correct/CorrectionsDialog.svelte";
  import WatchlistDialog from "../days/WatchlistDialog.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library, type Screen } from "../state/library.svelte";

  const SCREENS: [Screen, string][] = [
    ["days", "Days"],
    ["posts", "Posts"],
    ["label", "Label"],
    ["evaluate", "Evaluate"],
    ["imports", "Imports"],
    ["stats", "Statistics"],
  ];

  let { browser }: { browser: Browser } = $props();
  let dialog = $state<"corrections" | "watchlist">();
  const onclose = () => (dialog = undefined);

  function review() {
    browser.isReviewing = true;
    browser.entity = null;
    library.screen = "days";
  }
</script>

<header class="row">
  <nav class="row" aria-label="Screens">
    {#each SCREENS as [screen, name] (screen)}
      <button
        aria-current={screen === library.screen && "page"}
        onclick={() => (library.screen = screen)}
      >
        {name}
      </button>
    {/each}
  </nav>
  <button
    class="link end"
    title="Likely duplicates, and names that were not counted"
    onclick={review}
  >
    Review
  </button>
  <button class="link" onclick={() => (dialog = "watchlist")}>Watchlist</button>
  <button class="link" onclick={() => (dialog = "corrections")}>Corrections</button>
</header>
{#if dialog === "corrections"}<CorrectionsDialog {browser} {onclose} />{/if}
{#if dialog === "watchlist"}<WatchlistDialog {browser} {onclose} />{/if}

<style>
  header {
    flex: none;
    height: var(--bar-height);
    padding: 0 var(--space-5);
    border-bottom: 1px solid var(--line);
    gap: var(--space-4);
  }
  nav {
    gap: min(var(--space-6), 1.6vw);
    height: 100%;
  }
  nav button {
    height: 100%;
    border-block: 2px solid transparent;
    color: var(--text-2);
    font-weight: var(--weight-medium);
  }
  nav [aria-current="page"] {
    border-bottom-color: var(--accent);
    color: var(--text);
  }
</style>
