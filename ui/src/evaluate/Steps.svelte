<script lang="ts">
  import type { SystemResult } from "../backend";
  import { number } from "../lib/format";
  import { systemName } from "./names";

  const COLUMNS = [
    ["labels", "Labels"],
    ["not_candidates", "Step 2: no candidate"],
    ["without_sentences", "Step 3: no sentences"],
    ["misclassified", "Step 4: misclassified"],
  ] as const;

  let { systems }: { systems: SystemResult[] } = $props();
</script>

<h2>Where Lookup loses labels</h2>
<p class="quiet">
  The 2014 paper’s Table 6: each label that was not found with its type, by the step that lost it.
</p>
<table aria-label="Table 6">
  <thead>
    <tr>
      <th>Method</th>{#each COLUMNS as [key, name] (key)}<th class="number">{name}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each systems as { method, misses } (method)}
      <tr>
        <td>{systemName(method)}</td>
        {#each COLUMNS as [key] (key)}<td class="number">{number(misses?.[key] ?? 0)}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>
