<script lang="ts">
  import { backend } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import Icon from "../lib/Icon.svelte";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import type { Browser } from "../state/browser.svelte";
  import EntityInput from "./EntityInput.svelte";

  let { browser, onclose }: { browser: Browser; onclose: () => void } = $props();
  let typed = $state("");
  const watched = new Remote(() => browser.askResults(backend.watchlist, browser.method));
  const task = new Task();
</script>

<Dialog title="Watchlist" action={["Watch", () => browser.setWatched(typed, true)]} {onclose}>
  <p class="quiet">
    Watched names come first among the rising ones. You can add a name before any post has it.
  </p>
  <EntityInput {browser} label="Name" bind:value={typed} />
  <div class="row wrap">
    {#each watched.value ?? [] as { entity, name } (entity)}
      <button
        type="button"
        class="button"
        aria-label="Stop watching {name}"
        onclick={() => task.run("", () => browser.setWatched(entity, false))}
      >
        <Icon name="star" filled />
        {name}
        <Icon name="close" />
      </button>
    {/each}
  </div>
  {#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
</Dialog>
