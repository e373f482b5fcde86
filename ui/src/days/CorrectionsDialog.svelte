<script lang="ts">
  import { backend, type EntityType } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import { TYPES } from "../lib/types";
  import type { Browser } from "../state/browser.svelte";

  let { browser, onclose }: { browser: Browser; onclose: () => void } = $props();
  let name = $state("");
  let entity_type = $state<EntityType>("PER");
  const task = new Task();
  const corrections = new Remote(() =>
    browser.ask(["corrections"], backend.corrections, browser.id),
  );
</script>

<Dialog
  title="Corrections"
  action={["Add the name", () => browser.correct({ action: "add", name, entity_type })]}
  {onclose}
>
  <div class="row">
    <label class="field">A name that was missed <input bind:value={name} required /></label>
    <label class="field">
      Type
      <select bind:value={entity_type}>
        {#each TYPES as [code, one] (code)}<option value={code}>{one}</option>{/each}
      </select>
    </label>
  </div>
  <ul>
    {#each corrections.value?.toReversed() ?? [] as { id, description } (id)}
      <li class="row">
        {description}
        <button type="button" class="link end" onclick={() => task.run("", () => browser.undo(id))}>
          Undo
        </button>
      </li>
    {:else}
      <li class="quiet">None yet. Open an entity to merge, split, rename or hide it.</li>
    {/each}
  </ul>
  {#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
</Dialog>

<style>
  label {
    flex: 1;
  }
  ul {
    max-height: 260px;
    overflow-y: auto;
  }
  li {
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }
</style>
