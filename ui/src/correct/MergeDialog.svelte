<!-- Merges one entity into another: the likeliest, or one that the user looks for. -->
<script lang="ts">
  import { backend, type BriefEntity } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import EntityChoice from "./EntityChoice.svelte";

  const MOST_OFFERED = 6;

  let { browser, row, onclose }: { browser: Browser; row: BriefEntity; onclose: () => void } =
    $props();
  let typed = $state("");
  let pickedKey = $state<string>();
  let keepsOwnName = $state(false);
  const entity = $derived(row.entity);
  const wanted = $derived(typed.trim());
  const found = new Remote(() => {
    if (wanted) return browser.askResults(backend.findEntities, browser.query(), wanted);
    return browser.askResults(backend.likelyMerges, browser.query(), entity);
  });
  const offered = $derived(
    (found.value ?? []).filter((other) => other.entity !== entity).slice(0, MOST_OFFERED),
  );
  const chosen = $derived(offered.find((other) => other.entity === pickedKey) ?? offered[0]);

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !chosen) return;
    event.preventDefault();
    pickedKey = (offered[offered.indexOf(chosen) + step] ?? chosen).entity;
  }

  async function merge() {
    // A list that is out of date is not what the user has asked for.
    const other = (found.isLoading ? undefined : chosen?.entity) ?? wanted;
    const into = keepsOwnName ? entity : other;
    await browser.corrections.make({
      action: "merge",
      entity: keepsOwnName ? other : entity,
      into,
    });
    browser.entity = into;
  }
</script>

<Dialog title="Merge “{row.name}”" action={["Merge", merge]} {onclose}>
  <label class="field">
    It is the same as
    <input
      bind:value={typed}
      placeholder="Search all entities"
      autocomplete="off"
      required={!chosen || found.isLoading}
      oninput={() => (pickedKey = undefined)}
      {onkeydown}
    />
  </label>
  <div class="offered" aria-busy={found.isLoading}>
    <p class="quiet">
      {#if found.error}{found.error.message}
      {:else if chosen}{wanted ? "Commonest first" : "Likeliest first"}
      {:else if found.isLoading}Looking…
      {:else if wanted}No other entity has such a spelling.
      {:else}No entity is likely to be the same. Search for one.{/if}
    </p>
    <EntityChoice
      label="Entities to merge with"
      entities={offered}
      {chosen}
      onchoose={(other) => (pickedKey = other.entity)}
    />
  </div>
  {#if browser.filter.kind === "names"}
    <label class="row">
      <input type="checkbox" bind:checked={keepsOwnName} />
      <span class="clip">Keep the name “{row.name}”</span>
    </label>
  {/if}
  <p class="quiet">This applies to every day, and can be undone.</p>
</Dialog>

<style>
  .offered {
    height: 178px;
  }
  .offered p {
    margin-bottom: var(--space-1);
  }
</style>
