<!-- Likely duplicates and names that were not counted, each settled with one key. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Correction } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import { number } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import type { Period } from "../lib/periods";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";
  import { keyOf, Review } from "./review.svelte";
  import ReviewCard from "./ReviewCard.svelte";

  let { browser, period }: { browser: Browser; period: Period } = $props();
  // Apart, so that a new overview of the same period asks for nothing again.
  const shownPeriod = $derived(period);
  const query = $derived(browser.query({ period: shownPeriod, filter: browser.rankingFilter }));
  const review = untrack(() => new Review(browser, () => query));

  function close() {
    browser.isReviewing = false;
  }

  function answer(correction: Correction | undefined) {
    if (correction) void notices.attempt(() => review.answer(correction));
  }

  function onkeydown(event: KeyboardEvent) {
    const isTyping = (event.target as Element).matches("input:not([type=checkbox]), select");
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || isChord || event.defaultPrevented) return;
    if (document.querySelector("dialog, [role=menu]")) return;
    const key = event.key.toLowerCase();
    // A held key would answer what nobody has read.
    if (event.repeat && !key.startsWith("arrow")) return;
    const typedAnswer = review.typedAnswers[Number(key) - 1];

    if (key === "y") answer(review.current?.yes);
    else if (key === "n") answer(review.current?.no);
    else if (typedAnswer) answer(typedAnswer);
    else if (key === "z") void notices.attempt(() => browser.corrections.undoLatest());
    else if (key === "arrowdown") review.move(1);
    else if (key === "arrowup") review.move(-1);
    else if (key === "escape") close();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<aside
  class="panel floats"
  aria-label="Review"
  aria-busy={review.list.isLoading}
  tabindex="-1"
  {@attach (panel) => panel.focus()}
>
  <header class="stack">
    <div class="row">
      <h1>Review</h1>
      <button class="icon-button end" aria-label="Close" onclick={close}>
        <Icon name="close" />
      </button>
    </div>
    <p class="quiet">
      What would change this period’s ranking most comes first. An answer applies to every day.
    </p>
    <p class="row quiet keys">
      <span><kbd>↑</kbd> <kbd>↓</kbd> Move</span>
      <span><kbd>Z</kbd> Undo</span>
      <span class="end">Posts</span>
    </p>
  </header>
  {#if review.list.error}
    <Empty title="This cannot be shown" text={review.list.error.message} />
  {:else if review.items.length > 0}
    <ul aria-label="To review">
      {#each review.items as item (keyOf(item))}
        {const isCurrent = $derived(item === review.current)}
        <li aria-current={isCurrent}>
          <button class="row baseline question" onclick={() => review.select(item)}>
            <span>
              {#if item.kind === "duplicate"}
                Is <strong><bdi>{item.name}</bdi></strong> the same as
                <strong><bdi>{item.other}</bdi></strong>?
              {:else if item.other}
                Count every <strong>“<bdi>{item.name}</bdi>”</strong> as
                <strong><bdi>{item.other}</bdi></strong>?
              {:else}
                Is <strong>“<bdi>{item.name}</bdi>”</strong> a name?
              {/if}
            </span>
            <span class="quiet end number">+{number(item.posts)}</span>
          </button>
          {#if isCurrent}<ReviewCard
              {browser}
              period={shownPeriod}
              {item}
              typedAnswers={review.typedAnswers}
              onanswer={answer}
            />{/if}
        </li>
      {/each}
    </ul>
  {:else if browser.filter.kind !== "names"}
    <Empty title="Only names are reviewed" text="Choose “All names” above." />
  {:else if review.list.isLoading}
    <Empty title="Looking…" />
  {:else}
    <Empty
      title="Nothing to review"
      text="No likely duplicate or frequent uncounted name was found in this period."
    />
  {/if}
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    outline: none;
  }
  ul {
    overflow-y: auto;
  }
  .keys {
    gap: var(--space-3);
  }
  li {
    border-bottom: 1px solid var(--line);
  }
  li:hover {
    background: var(--bg-subtle);
  }
  li[aria-current="true"] {
    background: var(--bg-subtle);
    box-shadow: inset 2px 0 var(--accent);
  }
  .question {
    width: 100%;
    padding: 7px var(--space-5);
    color: var(--text-2);
    outline-offset: -2px;
    overflow-wrap: anywhere;
  }
  strong {
    color: var(--text);
    font-weight: var(--weight-strong);
  }
</style>
