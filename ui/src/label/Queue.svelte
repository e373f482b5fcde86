<script lang="ts">
  import type { LabelScreen, MarkedPost, SampleSummary } from "../backend";
  import { counted, number, timeLeft } from "../lib/format";
  import MarkedText from "../lib/MarkedText.svelte";
  import type { Labelling } from "./labelling.svelte";

  let { work, screen, sample }: { work: Labelling; screen: LabelScreen; sample: SampleSummary } =
    $props();
  const { done, skipped, labels, without_entities } = $derived(screen.annotator);
  const open = $derived(sample.posts - done - skipped);

  function stateOf({ position, status, marks }: MarkedPost): string {
    if (status === "done") return marks.length > 0 ? "✓ Saved" : "✓ No entities";
    if (status === "skipped") return "Skipped";
    return position === work.position ? "Now" : "";
  }
</script>

<aside class="panel" aria-label="Progress">
  <header class="stack">
    <div class="row baseline wrap">
      <h2>{number(done)} of {number(sample.posts)} done</h2>
      {#if open > 0 && work.secondsPerPost}
        <span class="quiet end">about {timeLeft(Math.ceil(open * work.secondsPerPost))}</span>
      {/if}
    </div>
    <div class="bar"><div style:width="{(100 * done) / sample.posts}%"></div></div>
    <p class="quiet">
      {counted(labels, "label")} · {counted(without_entities, "post")} without entities
      {#if skipped > 0}· {number(skipped)} skipped{/if}
    </p>
  </header>
  {#if sample.guidelines}
    <section class="stack">
      <h3>Guidelines</h3>
      <p class="guidelines">{sample.guidelines}</p>
    </section>
  {/if}
  <section class="row">
    <h3>Queue</h3>
    <span class="quiet end">One order for everyone</span>
  </section>
  <ul aria-label="Queue">
    {#each screen.queue as post (post.position)}
      <li>
        <button
          tabindex="-1"
          aria-current={post.position === work.position}
          onclick={() => work.inTurn(() => work.goTo(post.position))}
        >
          <div class="row quiet">{post.position + 1}<span class="end">{stateOf(post)}</span></div>
          <div class="text"><MarkedText {post} /></div>
        </button>
      </li>
    {/each}
  </ul>
</aside>

<style>
  .bar {
    border-radius: 2px;
    background: var(--bg-active);
  }
  .bar div {
    height: 4px;
    border-radius: 2px;
    background: var(--accent);
  }
  .guidelines {
    max-height: 30vh;
    overflow-y: auto;
    color: var(--text-2);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  button {
    width: 100%;
    padding: var(--space-2) var(--space-5);
    border-bottom: 1px solid var(--line);
    color: var(--text-2);
  }
  [aria-current="true"] {
    background: var(--accent-bg);
    box-shadow: inset 3px 0 var(--accent);
    color: var(--text);
  }
  .text {
    max-height: calc(3 * 1.55em);
    overflow: hidden;
  }
  @media (width < 1100px) {
    aside {
      width: 240px;
    }
  }
</style>
