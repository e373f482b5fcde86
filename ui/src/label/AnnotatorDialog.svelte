<script lang="ts">
  import Dialog from "../lib/Dialog.svelte";

  let { onchoose, onclose }: { onchoose: (name: string) => void; onclose: () => void } = $props();
  let name = $state("");
</script>

<Dialog title="New annotator" action={["Start labelling", () => onchoose(name)]} {onclose}>
  <label class="field">
    Name <input required maxlength="100" pattern=".*\S.*" bind:value={name} />
  </label>
</Dialog>
