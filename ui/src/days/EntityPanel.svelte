<script lang="ts">
  import { backend, type Overview, type Query } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import { counted, date, dateAndTime, number, score } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import PostCard from "../lib/PostCard.svelte";
  import { Remote } from "../lib/remote.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import Decisions from "../lookup/Decisions.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import CompareDialog from "./CompareDialog.svelte";
  import EntityActions from "./EntityActions.svelte";
  import EntityTimeline from "./EntityTimeline.svelte";
  import Spellings from "./Spellings.svelte";
  import WatchButton from "./WatchButton.svelte";

  const SHOWN_POSTS = 20;

  let { browser, overview, entity }: { browser: Browser; overview: Overview; entity: string } =
    $props();
  let isComparing = $state(false);
  // Apart, so that a new overview of the same period asks for nothing again.
  const period = $derived(overview.period.period);
  const query = $derived(browser.query({ period, entities: [entity] }));
  const detail = new Remote(() =>
    browser.askResults(backend.entity, browser.query({ period }), entity),
  );
  const page = new Remote(() => browser.askResults(backend.posts, query, 0, SHOWN_POSTS));
  const uncounted = new Remote(() =>
    browser.askResults(countUncounted, browser.query({ period }), entity),
  );
  const uncountedPosts = $derived(
    uncounted.value?.entity === entity && uncounted.value.period === period
      ? uncounted.value.total
      : 0,
  );
  const isWithinOneDay = $derived.by(() => {
    const { first, last, unit } = overview.period;
    return !!first && !!last && date(first) === date(last) && (unit === "hour" || unit === "day");
  });
  const segment = $derived(overview.ranking.rows.find((row) => row.entity === entity)?.segment);
  const close = () => (browser.entity = null);

  /** With its entity and period, as it can come well after the rest of the panel. */
  async function countUncounted(collection: number, query: Query, entity: string) {
    const { total } = await backend.uncountedPosts(collection, query, entity, 0, 0);
    return { total, entity, period: query.period };
  }

  function openPosts(...others: string[]) {
    library.showPosts({ period, entities: [entity, ...others] });
  }
</script>

<svelte:window
  onkeydown={(event) => event.key === "Escape" && !document.querySelector("dialog") && close()}
/>

<aside
  class="panel floats"
  aria-label="Entity"
  aria-busy={detail.isLoading || page.isLoading || uncounted.isLoading}
>
  {#if detail.value}
    {const { row, related, first_seen } = $derived(detail.value)}
    <header class="stack">
      <div class="row">
        <h1 class="clip" title={row.name}>{row.name}</h1>
        <TypeBadge type={row.entity_type} />
        <span class="end"><WatchButton {browser} {row} /></span>
        <button class="icon-button" aria-label="Close" onclick={close}>
          <Icon name="close" />
        </button>
      </div>
      <div>
        <button class="count" onclick={() => openPosts()}>
          {counted(row.posts, "post")}{row.authors ? ` by ${counted(row.authors, "author")}` : ""}
        </button>
        {#if row.reason}<p class="quiet">Rising: {row.reason}</p>
        {:else if first_seen}<p class="quiet">First seen {dateAndTime(first_seen)}</p>{/if}
        {#if segment}
          <p class="quiet">
            Score {score(segment.score)}; teleport {score(segment.teleport)}{segment.stationary ===
            null
              ? ""
              : `, walk ${score(segment.stationary)}`}
          </p>
        {/if}
      </div>
      <EntityActions {browser} {row} />
      <!-- It comes late, and must not move the buttons from under the pointer. -->
      {#if uncountedPosts > 0}
        <button
          class="count warning"
          title="Open these posts"
          onclick={() => library.showPosts({ period, uncounted: row })}
        >
          Its spellings are in {counted(uncountedPosts, "more post")}, not counted
        </button>
      {/if}
    </header>
    {#if detail.value.whole_timeline.labels.length > 0}
      <EntityTimeline detail={detail.value} oncompare={() => (isComparing = true)} />
    {/if}
    {#key row.entity}<Spellings {browser} spellings={detail.value.spellings} />{/key}
    {#if related.length > 0}
      <section class="stack">
        <div class="row">
          <h3>Related</h3>
          <span class="quiet end">Shared posts</span>
        </div>
        <ul>
          {#each related as other (other.entity)}
            <li>
              <button class="clip count" onclick={() => (browser.entity = other.entity)}>
                {other.name}
              </button>
              <span><TypeBadge type={other.entity_type} /></span>
              <span class="bar" style:width="{(100 * other.posts) / (related[0]?.posts ?? 1)}%"
              ></span>
              <button
                class="count number"
                title="Open these posts"
                onclick={() => openPosts(other.entity)}
              >
                {number(other.posts)}
              </button>
            </li>
          {/each}
        </ul>
      </section>
    {/if}
    {#if browser.method.name === "lookup" && page.value?.posts[0]}
      {const { pieces } = $derived(page.value.posts[0])}
      <section class="stack">
        <h3>Sentences behind its first post</h3>
        <Decisions
          text={pieces.map(({ text }) => text).join("")}
          method={browser.method}
          only={pieces.find(({ mention }) => mention?.is_asked_for)?.text}
        />
      </section>
    {/if}
    <section class="stack">
      <div class="row baseline">
        <h3>Posts</h3>
        <span class="quiet">{row.posts > 0 ? "earliest first" : "none in this period"}</span>
        {#if row.posts > 0}<button class="link end" onclick={() => openPosts()}>
            Open all {number(row.posts)}
          </button>{/if}
      </div>
      {#each page.value?.posts ?? [] as post, index (index)}
        <PostCard {post} isBrief={isWithinOneDay} lines={8} />
      {/each}
    </section>
    {#if isComparing}<CompareDialog
        {browser}
        shown={overview.period}
        first={row}
        onclose={() => (isComparing = false)}
      />{/if}
  {:else if detail.error}
    <Empty title="Not found" text={detail.error.message}>
      <button class="button" onclick={close}>Close</button>
    </Empty>
  {/if}
</aside>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 50px 56px 44px;
    align-items: center;
    gap: var(--space-1);
    height: 22px;
  }
  .bar {
    height: 6px;
    min-width: 2px;
    background: var(--mark);
  }
</style>
