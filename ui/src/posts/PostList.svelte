<!-- Draws only the rows in view. Browsers limit an element's height, so for a long list the
scroll bar is scaled, and the wheel and the keys move the position themselves. -->
<script lang="ts">
  import type { ShownPost } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import PostCard from "../lib/PostCard.svelte";
  import { Remote } from "../lib/remote.svelte";
  import Decisions from "../lookup/Decisions.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { pageOf, type Listing } from "./page";

  const ROW = 72;
  const TALLEST = 8_000_000;
  /** The rows on screen are fetched with a page of this many on each side. */
  const PAGE = 40;

  let { browser, listing, total }: { browser: Browser; listing: Listing; total: number } = $props();
  let scroller: HTMLElement;
  let height = $state(0);
  /** Pixels from the top of the unscaled list. */
  let position = $state(0);
  let opened = $state.raw<ShownPost>();

  const lowest = $derived(Math.max(0, total * ROW - height));
  const scale = $derived(Math.max(1, lowest / TALLEST));
  const first = $derived(Math.floor(position / ROW));
  const shown = $derived(Math.max(0, Math.min(Math.ceil(height / ROW) + 1, total - first)));
  const offset = $derived(Math.max(0, Math.floor(first / PAGE) - 1) * PAGE);
  const loaded = new Remote(() => browser.askResults(load, listing, offset));

  $effect(() => {
    void listing;
    position = 0;
    scroller.scrollTop = 0;
  });

  async function load(collection: number, listing: Listing, from: number) {
    const { posts } = await pageOf(collection, listing, from, 3 * PAGE);
    return { from, posts };
  }

  function moveTo(wanted: number, event: Event) {
    event.preventDefault();
    position = Math.max(0, Math.min(wanted, lowest));
    scroller.scrollTop = position / scale;
  }

  function onscroll() {
    // A scroll that moveTo caused would only round its position.
    if (scale === 1 || Math.abs(scroller.scrollTop - position / scale) > 1)
      position = Math.min(scroller.scrollTop * scale, lowest);
  }

  function onkeydown(event: KeyboardEvent) {
    const step = {
      ArrowDown: ROW,
      ArrowUp: -ROW,
      PageDown: height - ROW,
      PageUp: ROW - height,
      End: Infinity,
      Home: -Infinity,
    }[event.key];
    if (step) moveTo(position + step, event);
  }
</script>

<div
  class="scroller"
  role="grid"
  aria-label="Posts"
  aria-rowcount={total}
  tabindex="0"
  bind:this={scroller}
  bind:clientHeight={height}
  {onscroll}
  {onkeydown}
  onwheel={(event) => scale > 1 && moveTo(position + event.deltaY, event)}
>
  <div style:height="{lowest / scale + height}px">
    <div class="window" style:height="{height}px">
      {#each Array.from({ length: shown }, (_, index) => first + index) as row (row)}
        {const post = $derived(loaded.value?.posts[row - loaded.value.from])}
        <div
          role="row"
          aria-rowindex={row + 1}
          style:height="{ROW}px"
          style:transform="translateY({first * ROW - position}px)"
        >
          {#if post}<button
              role="gridcell"
              title="Show the whole post"
              onclick={() => (opened = post)}
            >
              <PostCard {post} marksAll lines={2} />
            </button>{/if}
        </div>
      {/each}
    </div>
  </div>
</div>
{#if opened}<Dialog
    title="Post"
    isWide={browser.method.name === "lookup"}
    onclose={() => (opened = undefined)}
  >
    <PostCard post={opened} marksAll />
    {#if browser.method.name === "lookup"}
      <h3>The sentences behind each decision</h3>
      <div class="scrolls">
        <Decisions text={opened.pieces.map(({ text }) => text).join("")} method={browser.method} />
      </div>
    {/if}
  </Dialog>{/if}

<style>
  .scroller {
    flex: 1;
    min-width: 0;
    overflow-y: auto;
    outline-offset: -2px;
  }
  .window {
    position: sticky;
    top: 0;
    overflow: hidden;
  }
  [role="row"] {
    border-bottom: 1px solid var(--line);
  }
  button {
    display: grid;
    align-content: start;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    height: 100%;
    padding: 7px var(--space-5);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--bg-subtle);
  }
</style>
