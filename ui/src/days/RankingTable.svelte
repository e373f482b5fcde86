<script lang="ts">
  import type { Change, EntityRow, Overview } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import { number, score, tick } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";
  import Sparkline from "./Sparkline.svelte";
  import WatchButton from "./WatchButton.svelte";

  const SHOWN_ALIASES = 3;
  /** The pixels that the table needs for its changes and authors, and for its sparklines too. */
  const MEDIUM_WIDTH = 500;
  const FULL_WIDTH = 640;

  let { browser, overview }: { browser: Browser; overview: Overview } = $props();
  let width = $state(FULL_WIDTH);
  const rows = $derived(overview.ranking.rows);
  const has = (field: keyof EntityRow) => rows.some((row) => row[field] !== null);
  const shows = $derived({
    change: has("change") && width >= MEDIUM_WIDTH,
    type: has("entity_type"),
    authors: has("authors") && width >= MEDIUM_WIDTH,
    score: has("score"),
    trend: overview.bars.length > 1 && width >= FULL_WIDTH,
  });
  const trendLabel = $derived.by(() => {
    if (overview.chart_unit === "week" || overview.chart_unit === "month")
      return `Per ${overview.chart_unit}`;
    const labels = overview.bars.map(({ label }) => label);
    return `${tick(labels[0] ?? "", labels)}–${tick(labels.at(-1) ?? "", labels)}`;
  });

  const emptiness: [string, string?] = $derived.by(() => {
    if (overview.ranking.coverage.posts === 0)
      return ["No posts", "No posts in this period pass the filters."];
    if (browser.matching !== "" || browser.onlyWatched)
      return ["No matching entities", "Clear the search or the star above to see them all."];
    if (browser.shownOrder !== "rise") return ["Nothing found in these posts"];
    return overview.ranking.has_baseline
      ? ["Nothing unusual", "No entity has a clearly larger share of the posts than before."]
      : ["No baseline", "There are no earlier posts to compare with."];
  });

  function changeText(change: Change | null): string {
    if (change === null) return "";
    if (typeof change === "string") return change === "new" ? "New" : "Back";
    return change.up === 0 ? "–" : `${change.up > 0 ? "↑" : "↓"} ${Math.abs(change.up)}`;
  }

  /** A few spellings that differ from the name, and from each other, in more than case. */
  function otherSpellings({ name, aliases }: EntityRow): string {
    const shown = [name];
    for (const alias of aliases) {
      if (shown.length > SHOWN_ALIASES) break;
      if (shown.every((other) => other.toLowerCase() !== alias.toLowerCase())) shown.push(alias);
    }
    return shown.slice(1).join(", ");
  }

  /** With Shift, also the rows up to the one that was ticked last. */
  function toggle(index: number, extendsRange: boolean) {
    const latest = browser.ticked.at(-1)?.entity;
    const anchor = extendsRange ? rows.findIndex(({ entity }) => entity === latest) : -1;
    const from = anchor < 0 ? index : anchor;
    const range = rows.slice(Math.min(from, index), Math.max(from, index) + 1);
    browser.setTicked(range, !browser.isTicked(rows[index]?.entity ?? ""));
  }

  function openPosts(row: EntityRow) {
    library.showPosts({ period: overview.period.period, entities: [row.entity] });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const row = event.currentTarget.closest("tr");
    const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[
      event.key
    ]?.querySelector<HTMLElement>(".name");
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (browser.entity !== null) next.click();
  }
</script>

<div bind:clientWidth={width}>
  <!-- With a width in percent, WebKit keeps the room of columns that have gone. -->
  <table aria-label="Ranked entities" style:width="{width}px">
    <thead>
      <tr>
        <th class="tick" aria-label="Selected"></th>
        <th class="number rank">#</th>
        {#if shows.change}<th class="change">Change</th>{/if}
        <th>Entity</th>
        {#if shows.type}<th class="type">Type</th>{/if}
        {#if shows.score}<th class="number score">Score</th>{/if}
        <th class="number amount">Posts</th>
        {#if shows.authors}<th class="number amount">Authors</th>{/if}
        {#if shows.trend}<th class="trend">{trendLabel}</th>{/if}
        <th class="watch">
          <button
            class="icon-button"
            aria-label="Only watched entities"
            title="Only watched entities"
            aria-pressed={browser.onlyWatched}
            onclick={() => (browser.onlyWatched = !browser.onlyWatched)}
          >
            <Icon name="star" filled={browser.onlyWatched} />
          </button>
        </th>
      </tr>
    </thead>
    <tbody>
      {#each rows as row, index (index)}
        {const isTicked = $derived(browser.isTicked(row.entity))}
        <tr class={{ selected: isTicked || row.entity === browser.entity }}>
          <td class="tick">
            <input
              type="checkbox"
              aria-label="Select {row.name}"
              title="Select, to merge several rows"
              checked={isTicked}
              onclick={(event) => toggle(index, event.shiftKey)}
            />
          </td>
          <td class="number faint rank">{number(row.rank)}</td>
          {#if shows.change}<td class={["quiet", { new: row.change === "new" }]}>
              {changeText(row.change)}
            </td>{/if}
          <td>
            <div class="row baseline">
              <button class="name clip" {onkeydown} onclick={() => (browser.entity = row.entity)}>
                <strong>{row.name}</strong>
                <span class="quiet">
                  {#if browser.shownOrder === "rise"}{row.reason}
                  {:else if row.suggestion}Same as {row.suggestion[1]}?
                  {:else}{otherSpellings(row)}{/if}
                </span>
              </button>
              {#if row.suggestion && browser.shownOrder !== "rise"}
                {const [into] = $derived(row.suggestion)}
                <button
                  class="link"
                  onclick={() =>
                    notices.attempt(() =>
                      browser.corrections.make({ action: "merge", entity: row.entity, into }),
                    )}
                >
                  Merge
                </button>
              {/if}
            </div>
          </td>
          {#if shows.type}<td><TypeBadge type={row.entity_type} /></td>{/if}
          {#if shows.score}<td class="number">
              {score(row.score)}
            </td>{/if}
          <td class="number">
            <button class="count" title="Open these posts" onclick={() => openPosts(row)}>
              <strong>{number(row.posts)}</strong>
            </button>
          </td>
          {#if shows.authors}<td class="number faint">
              {row.authors === null ? "" : number(row.authors)}
            </td>{/if}
          {#if shows.trend}<td class="trend">
              <Sparkline counts={overview.sparklines[index] ?? []} bars={overview.bars} />
            </td>{/if}
          <td class="watch"><WatchButton {browser} {row} /></td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>
{#if rows.length === 0}<Empty title={emptiness[0]} text={emptiness[1]} />{/if}

<style>
  table {
    table-layout: fixed;
  }
  .tick {
    width: 20px;
    padding: 0 0 0 var(--space-1);
    line-height: 0;
  }
  .rank {
    width: 38px;
    padding-left: 0;
  }
  .change,
  .type {
    width: 62px;
  }
  .amount {
    width: 66px;
  }
  .score {
    width: 76px;
  }
  .trend {
    width: 116px;
    padding-right: 0;
    padding-left: var(--space-4);
  }
  .watch {
    width: 32px;
    padding: 0;
    line-height: 0;
    text-align: center;
  }
  tbody tr:hover {
    background: var(--bg-subtle);
  }
  tbody tr.selected {
    background: var(--accent-bg);
  }
  .name {
    flex: 1;
    line-height: 26px;
  }
  .name strong {
    margin-right: var(--space-1);
  }
  strong {
    font-weight: var(--weight-medium);
  }
  .faint {
    color: var(--text-2);
  }
  .new {
    color: var(--text);
    font-weight: var(--weight-strong);
  }
</style>
