<!-- The evidence for one item of the review, and its answers. -->
<script lang="ts">
  import { backend, type Correction, type ReviewItem } from "../backend";
  import type { Period } from "../lib/periods";
  import PostCard from "../lib/PostCard.svelte";
  import { Remote } from "../lib/remote.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import type { Browser } from "../state/browser.svelte";
  import type { Addition } from "./review.svelte";

  const ANSWERS = {
    duplicate: { yes: "Merge", no: "Keep apart" },
    uncounted: { yes: "Count it", no: "Leave it out" },
  };

  interface Props {
    browser: Browser;
    period: Period;
    item: ReviewItem;
    typedAnswers: Addition[];
    onanswer: (correction: Correction) => void;
  }

  let { browser, period, item, typedAnswers, onanswer }: Props = $props();
  let card: HTMLElement;
  // The list follows the changes, and gives a new item after each.
  const examples = new Remote(() =>
    backend.reviewPosts.bind(null, browser.id, browser.query({ period }), item.yes),
  );

  $effect(() => {
    void examples.value;
    card.parentElement?.scrollIntoView({ block: "nearest" });
  });
</script>

<div class="stack" bind:this={card} aria-busy={examples.isLoading}>
  <p class="quiet">{item.reason}</p>
  <div class="row">
    <button class="button primary" onclick={() => onanswer(item.yes)}>
      {ANSWERS[item.kind].yes} <kbd>Y</kbd>
    </button>
    <button class="button" onclick={() => onanswer(item.no)}>
      {ANSWERS[item.kind].no} <kbd>N</kbd>
    </button>
  </div>
  {#if typedAnswers.length > 0}
    <div class="row types">
      {#each typedAnswers as answer, index (answer.entity_type)}
        <button
          class="button"
          aria-label="Count it as {answer.entity_type}"
          title="Count it as {answer.entity_type}"
          onclick={() => onanswer(answer)}
        >
          <TypeBadge type={answer.entity_type} /><kbd>{index + 1}</kbd>
        </button>
      {/each}
    </div>
  {/if}
  {#each examples.value ?? [] as post, index (index)}<PostCard {post} lines={4} />{/each}
  {#if examples.error}<p class="warning">{examples.error.message}</p>{/if}
</div>

<style>
  .stack {
    gap: var(--space-2);
    margin-top: calc(-1 * var(--space-1));
    padding: 0 var(--space-5) var(--space-3);
    font-size: var(--text-sm);
  }
  .button {
    flex: 1;
    gap: var(--space-2);
  }
  .types,
  .types .button {
    gap: var(--space-1);
    padding: 0;
  }
  .types kbd {
    min-width: 0;
    padding: 0;
    border: 0;
    color: var(--text-2);
  }
</style>
