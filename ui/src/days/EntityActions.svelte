<script lang="ts">
  import type { EntityRow, EntityType } from "../backend";
  import MergeDialog from "../correct/MergeDialog.svelte";
  import Dialog from "../lib/Dialog.svelte";
  import Menu from "../lib/Menu.svelte";
  import { TYPES } from "../lib/types";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";

  let { browser, row }: { browser: Browser; row: EntityRow } = $props();
  let dialog = $state<"merge" | "rename">();
  let typed = $state("");
  const entity = $derived(row.entity);
  const onclose = () => (dialog = undefined);

  const setType = (entity_type: EntityType) =>
    notices.attempt(() => browser.corrections.make({ action: "set_type", entity, entity_type }));

  function startRenaming() {
    typed = row.name;
    dialog = "rename";
  }

  async function hide() {
    const open = browser.entity;
    await browser.corrections.make({ action: "hide", entity });
    // The user may have opened another meanwhile.
    if (browser.entity === open) browser.entity = null;
  }
</script>

<div class="row wrap">
  <button class="button" onclick={() => (dialog = "merge")}> Merge </button>
  <button class="button" onclick={startRenaming}>Rename</button>
  {#if browser.filter.kind === "names"}
    <Menu label="Change type" items={TYPES.map(([code, name]) => [name, () => setType(code)])}>
      Type
    </Menu>
  {/if}
  <button class="button" onclick={() => notices.attempt(hide)}>Not an entity</button>
</div>
{#if dialog === "merge"}
  <MergeDialog {browser} {row} {onclose} />
{:else if dialog === "rename"}
  <Dialog
    title="Rename “{row.name}”"
    action={["Rename", () => browser.corrections.make({ action: "rename", entity, name: typed })]}
    {onclose}
  >
    <label class="field">Name <input bind:value={typed} required /></label>
  </Dialog>
{/if}

<style>
  .row {
    gap: var(--space-1);
  }
  .row > :global(.button) {
    flex: 1 0 auto;
    padding: 0 var(--space-2);
  }
</style>
