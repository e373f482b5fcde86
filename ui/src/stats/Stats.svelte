<script lang="ts">
  import { backend, type BatchStats } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import { date, number } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";

  const PAGE_ROWS = 100;
  const COLUMNS = ["Posts", "Other languages", "Authors", "Mentions"];
  const OWN_COLUMNS = {
    hybrid: [],
    twiner: ["Segments", "Graph nodes", "Graph edges"],
    lookup: ["Candidates", "With sentences"],
  };

  let { browser }: { browser: Browser } = $props();
  let chosen = $state<number>();
  let rows = $state(PAGE_ROWS);
  const analyses = new Remote(() => browser.ask(["posts", "analysis"], backend.stats, browser.id));
  const inUse = $derived(
    analyses.value?.findIndex(({ method }) =>
      Object.entries(browser.method).every(([key, value]) => Reflect.get(method, key) === value),
    ),
  );
  const index = $derived(chosen ?? Math.max(0, inUse ?? 0));
  const analysis = $derived(analyses.value?.[index]);
  const columns = $derived([...COLUMNS, ...OWN_COLUMNS[analysis?.method.name ?? "hybrid"]]);

  /** In the order of `columns`. */
  function countsOf({ posts, other_languages, authors, mentions, graph, lookups }: BatchStats) {
    const counts = [posts, other_languages, authors, mentions];
    if (graph) counts.push(graph.segments, graph.nodes, graph.edges);
    if (lookups) counts.push(lookups.candidates, lookups.with_sentences);
    return counts;
  }

  async function open(day: string) {
    await browser.openDay(day);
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
            {#each columns as name (name)}
              <th class="number">{name}</th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each analysis.batches.slice(0, rows) as batch (batch.day)}
            <tr>
              <td>
                <button class="count" onclick={() => notices.attempt(() => open(batch.day))}>
                  {batch.day === "undated" ? "Undated" : date(batch.day)}
                </button>
              </td>
              {#each countsOf(batch) as count, at (at)}
                <td class="number">{number(count)}</td>
              {/each}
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
