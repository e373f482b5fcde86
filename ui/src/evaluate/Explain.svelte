<script lang="ts">
  import { backend, TWINER_DEFAULTS, type SampleSummary } from "../backend";
  import { score } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import { Remote } from "../lib/remote.svelte";
  import Decisions from "../lookup/Decisions.svelte";
  import type { Browser } from "../state/browser.svelte";

  let {
    browser,
    sample,
    hasLookup,
    position = $bindable(),
  }: { browser: Browser; sample: SampleSummary; hasLookup: boolean; position: number } = $props();
  const at = $derived(Math.max(0, Math.min(position, sample.posts - 1)));
  const sampleId = $derived(sample.id);
  const explanation = new Remote(() => {
    const settings = browser.method.name === "twiner" ? browser.method : TWINER_DEFAULTS;
    return browser.ask(["collections"], backend.explain, sampleId, at, settings);
  });
</script>

<div class="row" id="explain">
  <h2>Explain</h2>
  <span class="quiet clip">
    How TwiNER split this post. Stickiness is how strongly a segment’s words belong together.
  </span>
  <button
    class="icon-button end"
    aria-label="Previous post"
    data-repeats
    disabled={at === 0}
    onclick={() => (position = at - 1)}
  >
    <Icon name="left" />
  </button>
  <input
    type="number"
    aria-label="Post to explain"
    min="1"
    max={sample.posts}
    value={at + 1}
    onchange={(event) => (position = Math.round(event.currentTarget.valueAsNumber || 1) - 1)}
  />
  <button
    class="icon-button"
    aria-label="Next post"
    data-repeats
    disabled={at === sample.posts - 1}
    onclick={() => (position = at + 1)}
  >
    <Icon name="right" />
  </button>
</div>
{#if explanation.value}
  {const [text, segments] = $derived(explanation.value)}
  <p dir="auto">{text}</p>
  <ul class="row wrap" aria-label="Segments">
    {#each segments as { text, stickiness, stickiness_apart, is_title, is_kept, reason }, index (index)}
      <li class={{ kept: is_kept }}>
        <p class="segment" dir="auto">{text}</p>
        <p class="quiet">
          <strong>{is_kept ? "Kept" : "Dropped"}.</strong>
          {reason}.{is_title ? " A Wikipedia title." : ""}
        </p>
        <p class="quiet">
          Stickiness {score(stickiness)}{stickiness_apart === null
            ? ""
            : `; split, ${score(stickiness_apart)}`}
        </p>
      </li>
    {:else}
      <li class="quiet">It has only stop words, links and signs, which are in no segment.</li>
    {/each}
  </ul>
  {#if hasLookup}<h3>Lookup’s candidates, and the sentences behind each decision</h3>
    <Decisions {text} method={browser.method} />{/if}
{:else if explanation.error}<p class="notice">{explanation.error.message}</p>{/if}

<style>
  input {
    flex: none;
    width: 72px;
  }
  p {
    overflow-wrap: anywhere;
  }
  ul {
    align-items: start;
    gap: var(--space-3) 6px;
  }
  li {
    flex: 1 1 150px;
    max-width: 340px;
  }
  .segment {
    margin-bottom: var(--space-1);
    padding: 5px var(--space-2);
    border: 1px solid transparent;
    border-radius: var(--radius-sm);
    background: var(--bg-active);
    font-size: var(--text-lg);
  }
  .kept .segment {
    border-color: var(--accent);
    background: var(--accent-bg);
    font-weight: var(--weight-strong);
  }
  .kept strong {
    color: var(--accent);
  }
</style>
