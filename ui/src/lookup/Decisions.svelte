<!-- The sentences behind the look-up method's decisions in one post. -->
<script lang="ts">
  import { backend, type EntityType, type Method } from "../backend";
  import { counted } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import { follow } from "../state/changes";

  /** `only` narrows them to one candidate. */
  let { text, method, only }: { text: string; method: Method; only?: string } = $props();
  const decisions = new Remote(() => {
    follow(["sources"]);
    return backend.explainLookup.bind(null, text, method);
  });
  const shown = $derived(decisions.value?.filter(({ candidate }) => !only || candidate === only));
</script>

{#snippet verdict(type: EntityType | null)}<TypeBadge
    {type}
    name={type ?? "Not an entity"}
  />{/snippet}

<div class="stack" aria-label="Look-ups">
  {#each shown ?? [] as { candidate, looked_up, entity_type, has_context, context, sentences }, index (index)}
    <details>
      <summary>
        <bdi>{candidate}</bdi>
        {@render verdict(entity_type)}
        <span class="quiet">
          {counted(sentences.length, "sentence")}{looked_up === candidate
            ? ""
            : `, under “${looked_up}”`}
        </span>
      </summary>
      <ul class="stack">
        {#if has_context}<li>
            {@render verdict(context)} <span class="quiet">The post’s own context</span>
          </li>{/if}
        {#each sentences as { title, link, parts: [before, name, after], vote }, at (at)}
          <li>
            <p dir="auto">{@render verdict(vote)} {before}<strong>{name}</strong>{after}</p>
            <p class="quiet">{title}{link ? ` · ${link}` : ""}</p>
          </li>
        {/each}
      </ul>
    </details>
  {:else}
    <p class="quiet">
      {decisions.error?.message ?? (shown ? "No proper nouns to look up." : "Looking up…")}
    </p>
  {/each}
</div>

<style>
  div {
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }
  summary {
    cursor: pointer;
  }
  ul {
    padding: var(--space-2) 0 var(--space-2) var(--space-4);
    gap: var(--space-2);
  }
</style>
