<script lang="ts">
  import { backend, type SampleSummary } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import type { Browser } from "../state/browser.svelte";

  let {
    browser,
    sample,
    onclose,
  }: { browser: Browser; sample: SampleSummary; onclose: () => void } = $props();

  async function remove() {
    await backend.deleteSample(sample.id);
    browser.revision += 1;
  }
</script>

<Dialog title="Delete “{sample.name}”?" action={["Delete", remove]} {onclose}>
  <p>Every annotator’s labels in it will be removed. Its posts stay in the collection.</p>
</Dialog>
