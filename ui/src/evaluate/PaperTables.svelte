<script lang="ts">
  import type { Experiments } from "../backend";
  import { number, share } from "../lib/format";

  let { experiments }: { experiments: Experiments } = $props();
</script>

<section class="stack left">
  <h2>Stickiness</h2>
  <p class="quiet">
    The 2012 paper’s Table 4: the share of the labels that come out as one segment.
  </p>
  <table aria-label="Table 4">
    <thead><tr><th>Stickiness</th><th class="number">Share</th></tr></thead>
    <tbody>
      {#each experiments.segmentation as [name, whole] (name)}
        <tr><td>{name}</td><td class="number">{share(whole)}</td></tr>
      {/each}
    </tbody>
  </table>
</section>
<section class="stack">
  <h2>Ranking schemes</h2>
  <p class="quiet">
    Its Table 5. Each K is the best above 50, tuned on these labels, which flatters the scores.
  </p>
  <table aria-label="Table 5">
    <thead>
      <tr>
        <th>Scheme</th>
        {#each ["K", "Precision", "Recall", "F1"] as name (name)}<th class="number">
            {name}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each experiments.schemes as { scheme, k, precision, recall, f1 } (scheme)}
        <tr>
          <td>{scheme}</td>
          <td class="number">{number(k)}</td>
          {#each [precision, recall, f1] as value, at (at)}<td class="number">
              {share(value)}
            </td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</section>
