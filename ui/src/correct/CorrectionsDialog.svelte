<script lang="ts">
  import { backend, type EntityType } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import { TYPES } from "../lib/types";
  import type { Browser } from "../state/browser.svelte";
  import CorrectionsFile from "./CorrectionsFile.svelte";

  let { browser, onclose }: { browser: Browser; onclose: () => void } = $props();
  let name = $state("");
  let entity_type = $state<EntityType>("PER");
  const task = new Task();
  const corrections = new Remote(() =>
    browser.ask(["corrections"], backend.corrections, browser.id),
  );

  async function add(event: Event) {
    event.preventDefault();
    const correction = { action: "add", name, entity_type } as const;
    const isAdded = await task.run("", () => browser.corrections.make(correction));
    if (isAdded) name = "";
  }
</script>

<Dialog title="Corrections" isWide {onclose}>
  <div class="row adding">
    <label class="field">
      A name that was missed
      <input bind:value={name} onkeydown={(event) => event.key === "Enter" && add(event)} />
    </label>
    <label class="field">
      Type
      <select bind:value={entity_type}>
        {#each TYPES as [code, one] (code)}<option value={code}>{one}</option>{/each}
      </select>
    </label>
    <button type="button" class="button" disabled={!name.trim() || task.isBusy} onclick={add}>
      Add the name
    </button>
  </div>
  <ul aria-label="Corrections">
    {#each corrections.value?.toReversed() ?? [] as { id, description } (id)}
      <li class="row">
        {description}
        <button
          type="button"
          class="link end"
          onclick={() => task.run("", () => browser.corrections.undo([id]))}
        >
          Undo
        </button>
      </li>
    {:else}
      <li class="quiet">None yet. Open an entity to merge, split, rename or hide it.</li>
    {/each}
  </ul>
  {#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
  <CorrectionsFile {browser} hasCorrections={!!corrections.value?.length} />
</Dialog>

<style>
  .adding {
    align-items: end;
  }
  label {
    flex: 1;
  }
  ul {
    max-height: 32vh;
    overflow-y: auto;
  }
  li {
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }
</style>
