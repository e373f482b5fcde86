<script lang="ts">
  import Empty from "../lib/Empty.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";

  /** The name of the open collection, if there is one and it is empty. */
  let { collection }: { collection?: string } = $props();
</script>

<Empty
  title={collection ? `“${collection}” has no posts yet` : "See who and what each day was about"}
  text="Drop a file of posts on this window: CSV, Excel, JSON, a Twitter archive and more. Nothing leaves this computer."
>
  <button class="button primary" onclick={() => library.chooseFiles()}>Choose files…</button>
  {#if !collection}
    <button class="button" onclick={() => notices.attempt(() => library.import(null))}>
      Try the demo (invented posts)
    </button>
  {/if}
</Empty>
