<script lang="ts">
  import type { Overview } from "../backend";
  import Icon from "../lib/Icon.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import type { Browser } from "../state/browser.svelte";

  let { browser, overview }: { browser: Browser; overview: Overview } = $props();
</script>

<section aria-label="Rising">
  <div class="row baseline">
    <h3>Rising</h3>
    <span class="quiet">
      {#if !overview.ranking.has_baseline}There are no earlier posts to compare with.
      {:else if overview.rising_count === 0}Nothing unusual.
      {:else}against the {browser.unit === "week" ? "weeks" : "days"} before{/if}
    </span>
    {#if overview.rising_count > overview.rising.length}
      <button class="link end" onclick={() => (browser.order = "rise")}>Show all</button>
    {/if}
  </div>
  {#if overview.rising.length > 0}
    <div class="cards">
      {#each overview.rising as row (row.entity)}
        <button onclick={() => (browser.entity = row.entity)}>
          <span class="row">
            {#if row.is_watched}<Icon name="star" filled />{/if}
            <strong class="clip">{row.name}</strong><TypeBadge type={row.entity_type} />
          </span>
          <span class="reason">{row.reason}</span>
        </button>
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    container-type: inline-size;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    margin-top: var(--space-1);
    border-radius: var(--radius);
    background: var(--bg-subtle);
  }
  .cards button {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    padding: 6px 10px;
  }
  .cards button + button {
    border-left: 1px solid var(--line);
  }
  .cards button:hover {
    background: var(--bg-active);
  }
  strong {
    font-weight: var(--weight-medium);
  }
  .reason {
    color: var(--text-2);
    font-size: var(--text-sm);
  }
  @container (width < 500px) {
    .cards {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .cards button:nth-child(3) {
      display: none;
    }
  }
</style>
