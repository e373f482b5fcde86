<script lang="ts">
  import { asError, backend, type SentenceSource } from "../backend";
  import { counted } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { notices } from "../state/notices.svelte";

  let { browser, files }: { browser: Browser; files: SentenceSource[] } = $props();
  let doomed = $state<number>();
  let status = $state("");

  /** It goes on after the dialog is closed, so a failure is also shown outside it. */
  function change(doing: string, work: () => Promise<string>) {
    const changed = browser;
    status = doing;
    void notices.attempt(() =>
      work()
        .then(
          (done) => (status = done),
          (thrown) => {
            status = asError(thrown).message;
            throw thrown;
          },
        )
        .finally(() => {
          changed.revision += 1;
          changed.analyze();
        }),
    );
  }

  async function add(folders: boolean) {
    const paths = await backend.chooseFiles("Add sentences", folders);
    if (paths.length === 0) return;
    change("Adding sentences in the background…", async () => {
      const outcome = await jobs.finish(await backend.addSentences(paths));
      return outcome.kind === "indexed" ? outcome.receipt.summary : "";
    });
  }
</script>

<ul aria-label="Indexed files">
  {#each files as { id, name, sentences } (id)}
    <li class="row">
      <span class="clip">{name}</span>
      <span class="quiet end number">{counted(sentences, "sentence")}</span>
      {#if doomed === id}
        <button
          type="button"
          class="link"
          onclick={() => change("Removing…", () => backend.removeSentences(id).then(() => ""))}
        >
          Remove now
        </button>
      {:else}
        <button
          type="button"
          class="icon-button"
          aria-label="Remove {name}"
          onclick={() => (doomed = id)}
        >
          <Icon name="close" />
        </button>
      {/if}
    </li>
  {:else}
    <li class="quiet">
      The index is empty. Add articles or reports as plain text, or a Wikipedia dump.
    </li>
  {/each}
</ul>
<div class="row">
  <button type="button" class="button" onclick={() => add(false)}>Add files…</button>
  <button type="button" class="button" onclick={() => add(true)}>Add a folder…</button>
</div>
{#if status}<p class="quiet" role="status">{status}</p>{/if}

<style>
  ul {
    max-height: 120px;
    overflow-y: auto;
  }
</style>
