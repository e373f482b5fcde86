<script lang="ts">
  import type { Evaluation, SystemResult } from "../backend";
  import { counted, lookupShare, share } from "../lib/format";
  import { systemName } from "./names";

  const SIGNIFICANT = 0.05;
  const COLUMNS = [
    ["precision", "Precision", "finds that are right"],
    ["recall", "Recall", "labels found"],
    ["f1", "F1", "balance of both"],
  ] as const;

  interface Props {
    evaluation: Evaluation;
    typed: boolean;
    onerrors: (method: string) => void;
  }

  let { evaluation, typed, onerrors }: Props = $props();
  const areLabelsTyped = $derived(evaluation.systems.some((system) => system.typed));
  const measure = (system: SystemResult) =>
    typed && areLabelsTyped ? (system.gives_types ? system.typed : null) : system.untyped;
  const [best, ...others] = $derived(
    evaluation.systems
      .filter(measure)
      .sort((a, b) => (measure(b)?.f1 ?? 0) - (measure(a)?.f1 ?? 0)),
  );
  const rivals = $derived(
    (best?.comparisons ?? [])
      .filter(
        ([name, { p }]) => (p ?? 1) >= SIGNIFICANT && others.some(({ method }) => method === name),
      )
      .map(([name]) => systemName(name)),
  );
  const percent = (value: number | null) => `${100 * (value ?? 0)}%`;
</script>

<h1>
  {#if !best}No method gives types
  {:else if rivals.length > 0}{new Intl.ListFormat("en-GB").format([
      systemName(best.method) ?? "",
      ...rivals.map(String),
    ])} are too close to separate
  {:else}{systemName(best.method)} matches the labels best{/if}
</h1>
<p class="summary">
  {counted(evaluation.posts, "post")} with {counted(evaluation.labels, "label")} by {evaluation.annotator}.
  Ranges are 95% intervals, drawn on a scale from 0 to 1.
  {#if typed && !areLabelsTyped}Some labels have no type, so types are not scored.{/if}
</p>
<table aria-label="Scores">
  <thead>
    <tr>
      <th>Method</th>
      {#each COLUMNS as [key, name, about] (key)}<th>
          {name}<span class="quiet about">: {about}</span>
        </th>{/each}
      <th></th>
    </tr>
  </thead>
  <tbody>
    {#each evaluation.systems as system (system.method)}
      {const scores = $derived(measure(system))}
      <tr class={{ best: system === best }}>
        <td title={system.description}>
          {systemName(system.method)}{#if system.lookups}<p
              class="quiet"
              title={lookupShare(system.lookups)}
            >
              {lookupShare(system.lookups).replace("of the candidates ", "")}
            </p>{/if}
        </td>
        {#if scores}
          {#each COLUMNS as [key] (key)}
            {const [low, high] = $derived(scores[`${key}_interval`])}
            <td>
              <div class="row">
                <strong>{share(scores[key])}</strong>
                <span class="quiet range">{share(low)}–{share(high)}</span>
                <svg aria-hidden="true">
                  <line x1="0" x2="100%" y1="5" y2="5" class="scale" />
                  <line x1={percent(low)} x2={percent(high)} y1="5" y2="5" />
                  {#each [low, high] as end, at (at)}<line
                      x1={percent(end)}
                      x2={percent(end)}
                      y1="1"
                      y2="9"
                    />{/each}
                  <circle cx={percent(scores[key])} cy="5" r="2.5" />
                </svg>
              </div>
            </td>
          {/each}
        {:else}<td colspan="3" class="quiet">Gives no types</td>{/if}
        <td class="number">
          <button
            class="link"
            disabled={system.errors.length === 0}
            onclick={() => onerrors(system.method)}
          >
            {counted(system.errors.length, "error")}
          </button>
        </td>
      </tr>
    {/each}
  </tbody>
</table>
<p class="quiet">{evaluation.notes.join(" ")}</p>

<style>
  .summary {
    color: var(--text-2);
  }
  th:has(.about) {
    width: 25%;
  }
  td {
    height: 36px;
  }
  strong {
    font-weight: var(--weight-regular);
  }
  .best strong {
    font-weight: var(--weight-strong);
  }
  .range {
    flex: none;
  }
  svg {
    flex: 1;
    width: 60px;
    height: 10px;
    margin-right: var(--space-3);
    overflow: visible;
    fill: var(--text-2);
    stroke: var(--text-2);
  }
  .scale {
    stroke: var(--line);
  }
  @media (width < 1100px) {
    .about,
    svg {
      display: none;
    }
  }
</style>
