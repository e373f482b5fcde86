<script lang="ts">
  import { backend } from "../backend";
  import { fileName, language } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { jobs } from "../state/jobs.svelte";
  import { notices } from "../state/notices.svelte";

  let { browser }: { browser: Browser } = $props();
  let dump = $state.raw<string[]>([]);
  let ngrams = $state.raw<string[]>([]);
  const task = new Task();
  const packs = new Remote(() => browser.ask(["sources"], backend.packs));

  async function addFile() {
    const [path] = await backend.chooseFiles("Choose a pack", false);
    if (path) await backend.setPack(browser.id, await backend.addPack(path));
  }

  /** It goes on after the dialog is closed. */
  function build() {
    const sources = { paths: dump, ngrams };
    const collection = browser.id;
    dump = [];
    ngrams = [];
    void notices.attempt(async () => {
      notices.show({ text: "The pack is being built in the background." });
      const { file } = await jobs.finish(await backend.buildPack(sources), "packed");
      await backend.setPack(collection, file);
      notices.show({ text: "The pack is built, and TwiNER now reads it in that collection." });
    });
  }
</script>

<label class="field">
  Knowledge pack
  <select
    bind:value={
      () => browser.collection.pack, (file) => task.run("", () => backend.setPack(browser.id, file))
    }
  >
    <option value={null}>Built in (English)</option>
    {#each packs.value ?? [] as pack (pack.file)}
      <option value={pack.file}>
        {pack.name} ({language(pack.language)}), {pack.file.slice(-11, -5)}
      </option>
    {/each}
  </select>
</label>
{#if dump.length > 0}
  <p class="quiet">
    From {dump.map(fileName).join(", ")}{ngrams.length > 0
      ? `, with the n-grams of ${ngrams.map(fileName).join(", ")}`
      : ""}. A large Wikipedia takes hours, and several times its size in free disk space.
  </p>
  <div class="row">
    <button type="button" class="button" onclick={build}>Build the pack</button>
    <button
      type="button"
      class="link"
      onclick={async () => (ngrams = await backend.chooseFiles("Choose the n-grams", true))}
    >
      Add a Web 1T folder…
    </button>
  </div>
{:else}
  <div class="row wrap">
    <button
      type="button"
      class="link"
      onclick={async () =>
        (dump = await backend.chooseFiles("Choose a dump, or all of its parts", false))}
    >
      Build from a Wikipedia dump…
    </button>
    <button type="button" class="link end" onclick={() => task.run("", addFile)}>
      Use a pack file…
    </button>
  </div>
{/if}
{#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
