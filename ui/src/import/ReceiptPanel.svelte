<script lang="ts">
  import { backend, type PostMark, type Receipt } from "../backend";
  import { counted, dateRange, fileName, language, moment, number } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";
  import UndoDialog from "./UndoDialog.svelte";

  const SHOWN_SKIPS = 50;

  let { browser, receipts }: { browser: Browser; receipts: Receipt[] } = $props();
  let index = $state(0);
  let isUndoing = $state(false);
  const receipt = $derived(receipts[index] ?? receipts[0]);
  const skipped = new Remote(
    () =>
      receipt &&
      browser.ask(["posts"], backend.skippedRows, browser.id, receipt.import, SHOWN_SKIPS),
  );

  const filesOf = ({ files }: Receipt) =>
    files.length > 1 ? counted(files.length, "file") : fileName(files[0]?.name ?? "");

  function view(importId: number, mark: PostMark) {
    browser.setFilter({ without_retweets: false, languages: { which: "all" } });
    library.showPosts({ import: [importId, mark] });
  }

  const save = (importId: number, isSkipped: boolean) =>
    notices.attempt(async () => {
      const path = await backend.saveImportFile(browser.id, importId, isSkipped);
      if (path) notices.show({ text: `Saved ${path}` });
    });
</script>

{#snippet line(count: number, name: string, about: string, mark?: PostMark)}
  <li>
    <strong class="number">{number(count)}</strong>
    <span>{name}<br /><span class="quiet">{about}</span></span>
    {#if mark && count > 0 && receipt}<button
        class="link"
        onclick={() => view(receipt.import, mark)}
      >
        View
      </button>{/if}
  </li>
{/snippet}

{#if receipt}
  {const languages = $derived(Object.entries(receipt.other_languages).sort((a, b) => b[1] - a[1]))}
  <aside class="panel" aria-label="Receipt">
    <header class="stack">
      <h1>{index === 0 ? "Last import" : "Earlier import"}</h1>
      {#if receipts.length > 1}
        <select aria-label="Import" bind:value={index}>
          {#each receipts as other, at (other.import)}<option value={at}>
              {other.import}. {filesOf(other)}
            </option>{/each}
        </select>
      {/if}
      <p class="quiet">
        {filesOf(receipt)} into {browser.collection.name}, {moment(receipt.imported_at)}
      </p>
      <div class="row">
        <button class="button" onclick={() => (isUndoing = true)}>Undo import…</button>
        <button class="button" onclick={() => save(receipt.import, false)}>Save receipt…</button>
      </div>
    </header>
    <section>
      <h3>Of {counted(receipt.read, "row")} read</h3>
      <ul>
        {@render line(
          receipt.added,
          "Added",
          receipt.days ? `${dateRange(...receipt.days)}, ${receipt.timezone}` : "",
          "added",
        )}
        {@render line(receipt.duplicates, "Duplicates", "Already here; kept once")}
        {@render line(
          receipt.skipped,
          "Skipped",
          receipt.skipped > 0 ? "Listed below, with the reasons" : "Every row could be read",
        )}
      </ul>
    </section>
    <section>
      <h3>Among the added posts</h3>
      <ul>
        {@render line(receipt.retweets, "Retweets", "Counted by default", "retweet")}
        {@render line(receipt.cut_texts, "Cut texts", "No fuller text in the file", "cut")}
        {@render line(
          receipt.repaired_ids,
          "Repaired ids",
          "Restored from the post’s link",
          "repaired_id",
        )}
        {@render line(
          languages.reduce((sum, [, posts]) => sum + posts, 0),
          "Not in English",
          languages
            .slice(0, 2)
            .map(([code, posts]) => `${language(code)} ${number(posts)}`)
            .join(", "),
          "other_language",
        )}
      </ul>
    </section>
    {#if receipt.notes.length > 0}
      <section class="stack">
        {#each receipt.notes as note (note)}<p class="warning">{note}</p>{/each}
      </section>
    {/if}
    {#if skipped.value?.length}
      <section>
        <div class="row">
          <h3>Skipped rows</h3>
          <button class="link end" onclick={() => save(receipt.import, true)}>
            Save all as CSV
          </button>
        </div>
        <table>
          <thead><tr><th class="number">Line</th><th>Reason</th></tr></thead>
          <tbody>
            {#each skipped.value as row, at (at)}
              <tr>
                <td class="number">{number(row.line)}</td><td>
                  {receipt.files.length > 1 ? `${fileName(row.file)}: ` : ""}{row.reason}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      </section>
    {/if}
  </aside>
  {#if isUndoing}<UndoDialog
      {browser}
      importId={receipt.import}
      onclose={() => (isUndoing = false)}
    />{/if}
{/if}

<style>
  aside {
    background: var(--bg-subtle);
    overflow-wrap: anywhere;
  }
  li {
    display: grid;
    grid-template-columns: 68px 1fr auto;
    align-items: baseline;
    gap: var(--space-3);
    margin-top: var(--space-2);
  }
  strong {
    font-weight: var(--weight-strong);
  }
  table {
    font-size: var(--text-sm);
  }
</style>
