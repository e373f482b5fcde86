<script lang="ts">
  import { backend, type Collection } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { counted } from "../lib/format";
  import { notices } from "../state/notices.svelte";

  let { collection, onclose }: { collection: Collection; onclose: () => void } = $props();

  async function remove() {
    await backend.deleteCollection(collection.id);
    notices.dismiss();
  }
</script>

<Dialog title="Delete “{collection.name}”?" action={["Delete", remove]} {onclose}>
  <p>
    Its {counted(collection.posts, "post")} will be removed for good. Its labels and corrections stay
    only in the backups. The files that you imported are not touched.
  </p>
</Dialog>
