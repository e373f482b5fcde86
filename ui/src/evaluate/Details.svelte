<script lang="ts">
  import type { Evaluation } from "../backend";
  import { number, share } from "../lib/format";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import { systemName } from "./names";

  let { evaluation }: { evaluation: Evaluation } = $props();
  const typing = $derived(
    evaluation.systems.filter((system) => system.gives_types && system.typed),
  );
  const pairs = $derived(
    evaluation.systems.flatMap(({ method, comparisons }, at) =>
      comparisons.slice(at).map(([other, comparison]) => ({ method, other, ...comparison })),
    ),
  );
  const chance = (p: number | null | undefined) => p?.toFixed(3) ?? "–";
</script>

<section class="stack left">
  <h2>By type</h2>
  {#each typing as { method, by_type, typed, macro_average } (method)}
    <table aria-label="{systemName(method)} by type">
      <thead>
        <tr>
          <th>{systemName(method)}</th>
          {#each ["Labels", "Precision", "Recall", "F1", "95% interval"] as name (name)}<th
              class="number"
            >
              {name}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each [...by_type, ...(typed ? [[null, typed] as const] : [])] as [type, scores] (type)}
          <tr>
            <td>
              {#if type}<TypeBadge {type} />{:else}Micro average{/if}
            </td>
            <td class="number">{number(scores.labelled)}</td>
            {#each [scores.precision, scores.recall, scores.f1] as value, at (at)}<td
                class="number"
              >
                {share(value)}
              </td>{/each}
            <td class="number quiet">{scores.f1_interval.map(share).join("–")}</td>
          </tr>
        {/each}
        <tr>
          <td colspan="2">Macro average</td>
          {#each macro_average ?? [] as value, at (at)}<td class="number">{share(value)}</td>{/each}
          <td></td>
        </tr>
      </tbody>
    </table>
  {:else}
    <p class="quiet">Types are scored when every label has one.</p>
  {/each}
</section>
<section class="stack">
  <h2>Are the differences real?</h2>
  <p class="quiet">
    A p below 0.05 is unlikely to be chance. Trust the paired bootstrap; Welch’s test is the 2014
    paper’s.
  </p>
  <table aria-label="Differences">
    <thead>
      <tr>
        <th>Methods</th>
        {#each ["F1 gap", "Bootstrap p", "Welch p"] as name (name)}<th class="number">
            {name}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each pairs as { method, other, is_typed, difference, interval, p, welch }, at (at)}
        <tr>
          <td>{systemName(method)} − {systemName(other)}{is_typed ? ", typed" : ""}</td>
          <td class="number" title="95% interval: {interval.map(share).join(' to ')}">
            {share(difference)}
          </td>
          <td class="number">{chance(p)}</td>
          <td class="number">{chance(welch?.p)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>
