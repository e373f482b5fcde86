<script lang="ts">
  import { backend } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import { date, number } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";

  const PAGE_ROWS = 100;

  let { browser }: { browser: Browser } = $props();
  let chosen = $state<number>();
  let rows = $state(PAGE_ROWS);
  const analyses = new Remote(() => browser.ask(backend.stats, browser.id));
  const inUse = $derived(
    analyses.value?.findIndex(({ method }) =>
      Object.entries(browser.method).every(([key, value]) => Reflect.get(method, key) === value),
    ),
  );
  const index = $derived(chosen ?? Math.max(0, inUse ?? 0));
  const analysis = $derived(analyses.value?.[index]);
  const hasGraph = $derived(analysis?.method.name === "twiner");

  function open(day: string) {
    browser.openDay(day);
    library.screen = "days";
  }
</script>

<div class="screen">
  {#if analysis}
    <div class="page stack">
      <div class="row">
        <h1>Each day’s batch</h1>
        {#if analyses.value && analyses.value.length > 1}
          <select
            class="end"
            aria-label="Analysis"
            value={index}
            onchange={(event) => (chosen = event.currentTarget.selectedIndex)}
          >
            {#each analyses.value as { description }, at (at)}<option value={at}>
                {description}
              </option>{/each}
          </select>
        {/if}
      </div>
      <p>
        {analysis.description}.
        <span class="quiet">Days in {browser.collection.timezone}; {analysis.model_version}.</span>
      </p>
      <table aria-label="Batches">
        <thead>
          <tr>
            <th>Day</th>
            {#each ["Posts", "Other languages", "Authors", "Mentions", ...(hasGraph ? ["Segments", "Graph nodes", "Graph edges"] : []), ...(analysis.method.name === "lookup" ? ["Candidates", "With sentences"] : [])] as name (name)}<th
                class="number"
              >
                {name}
              </th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each analysis.batches.slice(0, rows) as { day, posts, other_languages, authors, mentions, graph, lookups } (day)}
            <tr>
              <td>
                <button class="count" onclick={() => open(day)}>
                  {day === "undated" ? "Undated" : date(day)}
                </button>
              </td>
              {#each [posts, other_languages, authors, mentions, ...(graph ? [graph.segments, graph.nodes, graph.edges] : []), ...(lookups ? [lookups.candidates, lookups.with_sentences] : [])] as count, at (at)}<td
                  class="number"
                >
                  {number(count)}
                </td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
      {#if analysis.batches.length > rows}<div>
          <button class="button" onclick={() => (rows += 5 * PAGE_ROWS)}>Show more</button>
        </div>{/if}
    </div>
  {:else if !analyses.isLoading}
    <Empty
      title="No statistics yet"
      text={analyses.error?.message ?? "They appear as each day is analysed."}
    />
  {/if}
</div>

<style>
  select {
    max-width: 50%;
  }
</style>
