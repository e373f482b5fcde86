<script lang="ts">
  import type { PostMark } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import Filters from "../lib/Filters.svelte";
  import { counted, periodName } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import { WHOLE } from "../lib/periods";
  import { Remote } from "../lib/remote.svelte";
  import RangeDialog from "../lib/RangeDialog.svelte";
  import type { Browser, PostScope } from "../state/browser.svelte";
  import { pageOf, type Listing } from "./page";
  import PostList from "./PostList.svelte";

  const MARKS: Record<PostMark, string> = {
    added: "Added by",
    retweet: "Retweets of",
    cut: "Cut texts of",
    repaired_id: "Repaired ids of",
    other_language: "Other languages of",
  };

  let { browser }: { browser: Browser } = $props();
  let isChoosingRange = $state(false);
  const scope = $derived(browser.postScope);
  const listing = $derived({ query: browser.postsQuery, uncounted: scope.uncounted?.entity });
  const found = new Remote(() => browser.askResults(count, listing));

  /** With its listing, so that the list never mixes one's total with another's posts. */
  async function count(collection: number, listing: Listing) {
    const { total, period, names } = await pageOf(collection, listing, 0, 0);
    return { listing, total, period, names };
  }

  function nameOf(entity: string): string {
    return found.value?.names[found.value.listing.query.entities.indexOf(entity)] ?? entity;
  }

  function narrow(change: Partial<PostScope>) {
    browser.showPosts({ ...scope, ...change });
  }
</script>

{#snippet chip(name: string, without: Partial<PostScope>)}
  <button class="button" aria-label="Remove the filter {name}" onclick={() => narrow(without)}>
    {name}
    <Icon name="close" />
  </button>
{/snippet}

<div class="toolbar">
  <input
    type="search"
    aria-label="Search posts"
    placeholder="Search words, authors or a “whole phrase”"
    value={scope.search}
    oninput={(event) => narrow({ search: event.currentTarget.value })}
  />
  {#if scope.period !== WHOLE}
    {@render chip(found.value ? periodName(found.value.period) : "Chosen period", {
      period: WHOLE,
    })}
  {:else if browser.collection.days}<button class="button" onclick={() => (isChoosingRange = true)}>
      All days <Icon name="down" />
    </button>{/if}
  {#each scope.entities as entity (entity)}
    {@render chip(nameOf(entity), { entities: scope.entities.filter((other) => other !== entity) })}
  {/each}
  {#if scope.uncounted}
    {@render chip(`Not counted for ${scope.uncounted.name}`, { uncounted: undefined })}
  {/if}
  {#if scope.import}{@render chip(`${MARKS[scope.import[1]]} import ${scope.import[0]}`, {
      import: null,
    })}{/if}
  <Filters {browser} />
  <strong class="end" role="status">{found.value ? counted(found.value.total, "post") : ""}</strong>
</div>
<div class="screen" aria-busy={found.isLoading}>
  {#if found.error}
    <Empty title="These posts cannot be shown" text={found.error.message} />
  {:else if found.value?.total}
    <PostList {browser} listing={found.value.listing} total={found.value.total} />
  {:else if found.value}
    <Empty
      title="No posts"
      text={browser.analysis.state === "done"
        ? "No post matches the search and the filters above."
        : "Posts appear here once their day is analysed."}
    >
      {#if browser.analysis.state === "stopped"}
        <button class="button" onclick={() => browser.analyze()}>Find entities</button>
      {:else if browser.filter.languages.which !== "all" && Object.keys(browser.otherLanguages).length > 0}
        <button class="button" onclick={() => browser.setFilter({ languages: { which: "all" } })}>
          Look in all languages
        </button>
      {/if}
    </Empty>
  {/if}
</div>
{#if isChoosingRange && browser.collection.days}
  <RangeDialog
    {browser}
    days={browser.collection.days}
    onchoose={(period) => narrow({ period })}
    onclose={() => (isChoosingRange = false)}
  />
{/if}

<style>
  input {
    flex: 1 1 200px;
    max-width: 340px;
  }
  strong {
    font-weight: var(--weight-medium);
  }
</style>
