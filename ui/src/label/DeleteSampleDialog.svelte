<script lang="ts">
  import { backend, type SampleSummary } from "../backend";
  import Dialog from "../lib/Dialog.svelte";

  let { sample, onclose }: { sample: SampleSummary; onclose: () => void } = $props();
</script>

<Dialog
  title="Delete “{sample.name}”?"
  action={["Delete", () => backend.deleteSample(sample.id)]}
  {onclose}
>
  <p>Every annotator’s labels in it will be removed. Its posts stay in the collection.</p>
</Dialog>
