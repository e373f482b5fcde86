<script lang="ts">
  import { backend } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { counted, number } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { notices } from "../state/notices.svelte";

  let { browser, importId, onclose }: { browser: Browser; importId: number; onclose: () => void } =
    $props();
  const effect = new Remote(() =>
    browser.ask(["posts", "labels"], backend.undoEffect, browser.id, importId),
  );

  async function undo() {
    const undone = browser;
    const job = await backend.undoImport(undone.id, importId);
    void notices.attempt(async () => {
      await jobs.finish(job, "undone");
      await undone.openDay();
      notices.show({ text: "The import is undone." });
    });
  }
</script>

<Dialog title="Undo this import?" action={effect.value && ["Undo import", undo]} {onclose}>
  {#if effect.value}
    <p>
      This removes {counted(effect.value.removed, "post")}.
      {#if effect.value.kept > 0}It keeps {counted(effect.value.kept, "post")} that a later import holds
        too.{/if}
      {#if effect.value.labelled > 0}Of its posts, {number(effect.value.labelled)} are labelled. No label
        goes: samples keep their own copy of each text.{/if}
      Your corrections and watchlist stay, and so does the file.
    </p>
  {:else}
    <p>{effect.error?.message ?? "Counting…"}</p>
  {/if}
</Dialog>
