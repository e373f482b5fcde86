<script lang="ts">
  import Dialog from "../lib/Dialog.svelte";
  import { library } from "../state/library.svelte";
  import Backups from "./Backups.svelte";
  import Check from "./Check.svelte";

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="Backups and checks" isWide {onclose}>
  <Backups />
  {#if !library.problem}<Check />{/if}
</Dialog>
