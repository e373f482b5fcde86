<script lang="ts">
  import { backend, type EvaluationQuery } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import { counted } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import Segmented from "../lib/Segmented.svelte";
  import Switch from "../lib/Switch.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { follow } from "../state/changes";
  import { jobs } from "../state/jobs.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";
  import Agreement from "./Agreement.svelte";
  import Details from "./Details.svelte";
  import ErrorsDialog from "./ErrorsDialog.svelte";
  import Explain from "./Explain.svelte";
  import Learning from "./Learning.svelte";
  import PaperTables from "./PaperTables.svelte";
  import PrecisionChart from "./PrecisionChart.svelte";
  import ScoreTable from "./ScoreTable.svelte";
  import Steps from "./Steps.svelte";

  let { browser }: { browser: Browser } = $props();
  let chosen = $state<number>();
  let match = $state<"exact" | "overlap">("exact");
  let batch = $state<"sample" | "day">("sample");
  let typed = $state(false);
  let hashtags = $state(false);
  let errorsOf = $state<string>();
  let explained = $state(0);

  const samples = new Remote(() => browser.ask(["labels"], backend.samples, browser.id));
  /** Each person's labels in each sample. */
  const sets = $derived(
    (samples.value ?? []).flatMap((sample) =>
      sample.annotators
        .filter(({ is_system, done }) => !is_system && done > 0)
        .map((annotator) => ({ sample, annotator })),
    ),
  );
  const set = $derived.by(() => {
    const open = sets.filter(({ sample }) => sample.id === browser.bench.sample);
    const named = (name: string) => open.find(({ annotator }) => annotator.name === name);
    const wanted = sets.find(({ annotator }) => annotator.id === chosen);
    return wanted ?? named(browser.bench.annotator) ?? open[0] ?? sets.at(-1);
  });
  // Apart, so that a new list of the same samples scores nothing again.
  const sampleId = $derived(set?.sample.id);
  const annotatorName = $derived(set?.annotator.name);
  /** The paper's experiments match exactly, within the sample, whatever is chosen above. */
  const paperQuery: EvaluationQuery | undefined = $derived.by(() => {
    if (sampleId === undefined || annotatorName === undefined) return undefined;
    return {
      sample: sampleId,
      annotator: annotatorName,
      method: browser.method,
      compares_all: true,
      by_day: false,
      rules: { overlap: false, hashtags, ignored_types: [] },
      typed: false,
    };
  });
  const query = $derived(
    paperQuery && {
      ...paperQuery,
      by_day: batch === "day",
      typed,
      rules: { ...paperQuery.rules, overlap: match === "overlap" },
    },
  );
  const evaluation = new Remote(() => {
    follow(["collections", "labels", "learning", "sources"], browser.id);
    return query && evaluate.bind(null, query);
  });
  const experiments = new Remote(() => {
    follow(["collections", "labels"], browser.id);
    return paperQuery && experiment.bind(null, paperQuery);
  });
  const lookups = $derived(evaluation.value?.systems.filter(({ misses }) => misses) ?? []);
  const failing = $derived(evaluation.value?.systems.find(({ method }) => method === errorsOf));

  async function evaluate(asked: EvaluationQuery, signal: AbortSignal) {
    if (asked.by_day)
      await jobs.finish(await backend.analyzeForEvaluation(asked), "analysed", signal);
    const outcome = await jobs.finish(await backend.evaluate(asked), "evaluated", signal);
    return outcome.evaluation;
  }

  async function experiment(asked: EvaluationQuery, signal: AbortSignal) {
    const outcome = await jobs.finish(await backend.experiments(asked), "experimented", signal);
    return outcome.experiments;
  }

  async function exportPage(asked: EvaluationQuery) {
    const job = await backend.exportEvaluation(asked);
    if (job === null) return;
    const { path } = await jobs.finish(job, "exported");
    notices.show({ text: `Saved ${path}` });
  }
</script>

{#if set && query}
  <div class="toolbar">
    <select aria-label="Labels" bind:value={() => set.annotator.id, (id) => (chosen = id)}>
      {#each sets as { sample, annotator } (annotator.id)}
        <option value={annotator.id}>
          {sample.name}: {counted(annotator.done, "post")} by {annotator.name}
        </option>
      {/each}
    </select>
    <Segmented
      label="Match"
      options={[
        ["exact", "Exact span"],
        ["overlap", "Overlap"],
      ]}
      value={match}
      onchange={(value) => (match = value)}
    />
    <span class="quiet">Batch</span>
    <Segmented
      label="Batch"
      options={[
        ["sample", "Sample"],
        ["day", "Whole day"],
      ]}
      value={batch}
      onchange={(value) => (batch = value)}
    />
    <Switch
      label="Types"
      title="A name is right only with the right type"
      isOn={typed}
      onchange={(isOn) => (typed = isOn)}
    />
    <Switch
      label="Hashtags"
      title="Scores the spans that are only hashtags too"
      isOn={hashtags}
      onchange={(isOn) => (hashtags = isOn)}
    />
    <button
      class="button end"
      disabled={!evaluation.value}
      onclick={() => notices.attempt(() => exportPage(query))}
    >
      Export…
    </button>
  </div>
  <div class="sections">
    <section
      class={["stack whole", { stale: evaluation.isLoading }]}
      aria-busy={evaluation.isLoading}
    >
      {#if evaluation.value}
        <ScoreTable
          evaluation={evaluation.value}
          {typed}
          onerrors={(method) => (errorsOf = method)}
        />
        <Learning {browser} annotator={set.annotator.name} />
      {:else if evaluation.error && !evaluation.isLoading}
        <Empty title="No scores" text={evaluation.error.message}>
          <button class="button" onclick={() => evaluation.retry()}>Score again</button>
        </Empty>
      {:else}
        <Empty title="Scoring…" />
      {/if}
    </section>
    <section class="stack left">
      <PrecisionChart
        curves={experiments.value?.precision_at_k}
        problem={experiments.error?.message}
      />
      {#if experiments.error && !experiments.isLoading}
        <div>
          <button class="button" onclick={() => experiments.retry()}>
            Run the experiments again
          </button>
        </div>
      {/if}
    </section>
    <section class="stack"><Agreement {browser} sample={set.sample} /></section>
    <section class="stack whole">
      <Explain
        {browser}
        sample={set.sample}
        hasLookup={lookups.length > 0}
        bind:position={explained}
      />
    </section>
    {#if evaluation.value}<Details evaluation={evaluation.value} />{/if}
    {#if lookups.length > 0}<section class="stack whole"><Steps systems={lookups} /></section>{/if}
    {#if experiments.value}<PaperTables experiments={experiments.value} />{/if}
  </div>
  {#if failing}
    <ErrorsDialog
      system={failing}
      {query}
      onexplain={(position) => (explained = position)}
      onclose={() => (errorsOf = undefined)}
    />
  {/if}
{:else if samples.error}
  <Empty title="The labels cannot be shown" text={samples.error.message} />
{:else if samples.value}
  <Empty
    title="No labels to score against yet"
    text="Label some posts, and every method is scored on them here, with its errors."
  >
    <button class="button primary" onclick={() => (library.screen = "label")}>
      Start labelling
    </button>
    <button class="button" onclick={() => library.chooseLabels()}>Import labels…</button>
  </Empty>
{/if}

<style>
  select {
    max-width: 280px;
  }
  .toolbar {
    column-gap: var(--space-3);
  }
  .sections {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    grid-auto-rows: max-content;
    min-height: 0;
    overflow-y: auto;
  }
  .sections > :global(section) {
    padding: var(--space-4) var(--space-5);
    border-bottom: 1px solid var(--line);
    gap: var(--space-2);
  }
  .sections > :global(.left) {
    border-right: 1px solid var(--line);
  }
  .sections :global(:is(th, td):first-child) {
    padding-left: 0;
  }
  .whole {
    grid-column: 1 / -1;
  }
  .stale {
    opacity: 0.5;
    transition: opacity 0s 0.2s;
  }
  @media (width < 1100px) {
    .sections {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
