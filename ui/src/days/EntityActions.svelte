<script lang="ts">
  import type { EntityRow, EntityType } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import Menu from "../lib/Menu.svelte";
  import { TYPES } from "../lib/types";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";
  import EntityInput from "./EntityInput.svelte";

  let { browser, row }: { browser: Browser; row: EntityRow } = $props();
  let dialog = $state<"merge" | "rename">();
  let typed = $state("");
  const entity = $derived(row.entity);
  const onclose = () => (dialog = undefined);

  const setType = (entity_type: EntityType) =>
    notices.attempt(() => browser.correct({ action: "set_type", entity, entity_type }));

  async function hide() {
    await browser.correct({ action: "hide", entity });
    browser.entity = null;
  }
</script>

<div class="row wrap">
  <button class="button" onclick={() => ([dialog, typed] = ["merge", row.suggestion?.[1] ?? ""])}>
    Merge
  </button>
  <button class="button" onclick={() => ([dialog, typed] = ["rename", row.name])}>Rename</button>
  {#if browser.filter.kind === "names"}
    <Menu label="Change type" items={TYPES.map(([code, name]) => [name, () => setType(code)])}>
      Type
    </Menu>
  {/if}
  <button class="button" onclick={() => notices.attempt(hide)}>Not an entity</button>
</div>
{#if dialog === "merge"}
  <Dialog
    title="Merge “{row.name}”"
    action={["Merge", () => browser.correct({ action: "merge", entity, into: typed })]}
    {onclose}
  >
    <EntityInput {browser} label="It is the same as" except={[entity]} bind:value={typed} />
    <p class="quiet">This applies to every day, and can be undone.</p>
  </Dialog>
{:else if dialog === "rename"}
  <Dialog
    title="Rename “{row.name}”"
    action={["Rename", () => browser.correct({ action: "rename", entity, name: typed })]}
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
