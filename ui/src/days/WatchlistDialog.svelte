<script lang="ts">
  import { backend } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import Icon from "../lib/Icon.svelte";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";
  import EntityInput from "./EntityInput.svelte";

  let { browser, onclose }: { browser: Browser; onclose: () => void } = $props();
  let name = $state("");
  const watched = new Remote(() => browser.ask(backend.watchlist, browser.id));
</script>

<Dialog title="Watchlist" action={["Watch", () => browser.setWatched(name, true)]} {onclose}>
  <p class="quiet">
    Watched names come first among the rising ones. You can add a name before any post has it.
  </p>
  <EntityInput {browser} label="Name" bind:value={name} />
  <div class="row wrap">
    {#each watched.value ?? [] as entity (entity)}
      <button
        type="button"
        class="button"
        aria-label="Stop watching {entity}"
        onclick={() => notices.attempt(() => browser.setWatched(entity, false))}
      >
        <Icon name="star" filled />
        {entity}
        <Icon name="close" />
      </button>
    {/each}
  </div>
</Dialog>
