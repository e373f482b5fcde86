<!-- One entity out of a short list. -->
<script lang="ts">
  import type { BriefEntity } from "../backend";
  import { counted } from "../lib/format";
  import TypeBadge from "../lib/TypeBadge.svelte";

  interface Props {
    label: string;
    entities: BriefEntity[];
    chosen: BriefEntity | undefined;
    onchoose: (chosen: BriefEntity) => void;
  }

  let { label, entities, chosen, onchoose }: Props = $props();
  const group = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each entities as option (option.entity)}
    <label class="row">
      <input
        type="radio"
        name={group}
        checked={option.entity === chosen?.entity}
        onchange={() => onchoose(option)}
      />
      <span class="clip">{option.name}</span>
      <TypeBadge type={option.entity_type} />
      <span class="quiet end number">{counted(option.posts, "post")}</span>
    </label>
  {/each}
</div>

<style>
  label {
    height: 26px;
    padding: 0 var(--space-2);
    border-radius: var(--radius-sm);
  }
  label:hover {
    background: var(--bg-subtle);
  }
  label:has(:checked) {
    background: var(--accent-bg);
  }
</style>
