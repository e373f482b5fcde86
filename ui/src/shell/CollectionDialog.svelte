<script lang="ts">
  import { untrack } from "svelte";
  import { backend, type Collection } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import ZoneSelect from "../lib/ZoneSelect.svelte";
  import { library } from "../state/library.svelte";

  let { collection, onclose }: { collection?: Collection; onclose: () => void } = $props();
  let { name, timezone } = $state(untrack(() => ({ name: "", timezone: "UTC", ...collection })));

  async function save() {
    if (!collection) return library.open(await backend.createCollection(name, timezone));
    await backend.renameCollection(collection.id, name);
    await backend.setTimezone(collection.id, timezone);
  }
</script>

<Dialog
  title={collection ? "Edit collection" : "New collection"}
  action={[collection ? "Save" : "Create", save]}
  {onclose}
>
  <label class="field">Name <input bind:value={name} required /></label>
  <label class="field">
    Days start at midnight in
    <ZoneSelect label="Zone of the days" value={timezone} onchange={(zone) => (timezone = zone)} />
    {#if collection?.posts}<span class="quiet">
        Changing this analyses the posts again. Corrections stay.
      </span>{/if}
  </label>
</Dialog>
