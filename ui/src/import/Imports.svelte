<script lang="ts">
  import { backend } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import ImportForm from "./ImportForm.svelte";
  import ReceiptPanel from "./ReceiptPanel.svelte";

  let { browser }: { browser?: Browser } = $props();
  const receipts = new Remote(() => browser?.ask(["posts"], backend.receipts, browser.id));
</script>

<div class={["screen", { previewing: library.pendingPaths.length > 0 }]}>
  {#if library.pendingPaths.length > 0}
    {#key library.pendingPaths}<ImportForm paths={library.pendingPaths} />{/key}
  {:else}
    <Empty
      title="Add posts"
      text="Drop files, a folder or a zip on this window. You will see how they are read before anything is added, and posts that are already here are not added twice."
    >
      <button class="button primary" onclick={() => library.chooseFiles()}>Choose files…</button>
      <button class="button" onclick={() => library.chooseFiles(true)}>Choose a folder…</button>
    </Empty>
  {/if}
  {#if browser && receipts.value?.length}
    {#key receipts.value[0]?.import}<ReceiptPanel {browser} receipts={receipts.value} />{/key}
  {/if}
</div>

<style>
  @media (width < 1200px) {
    .previewing > :global(.panel) {
      display: none;
    }
  }
</style>
