<script lang="ts">
  import type { Collection } from "../backend";
  import { counted, dateRange } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import Menu from "../lib/Menu.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";
  import CollectionDialog from "./CollectionDialog.svelte";
  import DeleteDialog from "./DeleteDialog.svelte";
  import JobTray from "./JobTray.svelte";
  import ThemeSwitch from "./ThemeSwitch.svelte";

  let edited = $state.raw<Collection | "new">();
  let doomed = $state.raw<Collection>();
</script>

<aside>
  <div class="row brand">
    <h2>TwiNER</h2>
    <ThemeSwitch />
  </div>
  <button class="button import" onclick={() => library.chooseFiles()}>
    <Icon name="plus" /> Import
  </button>
  <div class="row heading">
    <h3 class="quiet">Collections</h3>
    <Menu
      label="Add a collection"
      look="icon-button end"
      items={[
        ["New collection…", () => (edited = "new")],
        ["Import a folder…", () => library.chooseFiles(true)],
        ["Import labels or a sample…", () => library.chooseLabels()],
        ["Open a saved collection…", () => notices.attempt(() => library.openSaved())],
        ["Add the demo", () => notices.attempt(() => library.import(null))],
      ]}
    >
      <Icon name="plus" />
    </Menu>
  </div>
  <ul aria-label="Collections">
    {#each library.collections ?? [] as collection (collection.id)}
      {const isOpen = $derived(collection.id === library.browser?.id)}
      <li class={{ open: isOpen }}>
        <button
          class="summary"
          aria-current={isOpen}
          title={collection.name}
          onclick={() => library.open(collection.id)}
        >
          <strong class="clip">{collection.name}</strong>
          {#if collection.problem}<span class="warning">Cannot be opened</span>
          {:else}<span class="quiet">{counted(collection.posts, "post")}</span>{/if}
          {#if collection.days}<span class="quiet clip">{dateRange(...collection.days)}</span>{/if}
        </button>
        <Menu
          label="Actions for {collection.name}"
          look="icon-button"
          items={[
            ["Rename or change zone…", () => (edited = collection)],
            ["Save as a file…", () => notices.attempt(() => library.save(collection))],
            ["Delete…", () => (doomed = collection)],
          ]}
        >
          <Icon name="more" />
        </Menu>
      </li>
    {/each}
  </ul>
  <JobTray />
</aside>
{#if edited}<CollectionDialog
    collection={edited === "new" ? undefined : edited}
    onclose={() => (edited = undefined)}
  />{/if}
{#if doomed}<DeleteDialog collection={doomed} onclose={() => (doomed = undefined)} />{/if}

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: var(--sidebar-width);
    border-right: 1px solid var(--line);
    background: var(--bg-subtle);
  }
  .brand {
    flex: none;
    height: var(--bar-height);
    padding: 0 var(--space-3) 0 var(--space-4);
  }
  .import {
    margin: 7px var(--space-4) var(--space-3);
    background: var(--bg);
  }
  .heading {
    padding: 0 var(--space-3) var(--space-1) var(--space-4);
  }
  ul {
    flex: 1;
    padding: 2px var(--space-2);
    overflow-y: auto;
  }
  li {
    position: relative;
    margin-bottom: var(--space-1);
    border-radius: var(--radius);
  }
  li:hover,
  .open {
    background: var(--bg-active);
  }
  li > :global(.icon-button) {
    position: absolute;
    top: var(--space-1);
    right: var(--space-1);
    opacity: 0;
  }
  li:is(:hover, :focus-within, .open) > :global(.icon-button) {
    opacity: 1;
  }
  .summary {
    display: grid;
    width: 100%;
    padding: var(--space-2);
    border-radius: var(--radius);
  }
  strong {
    padding-right: var(--space-5);
    font-weight: var(--weight-medium);
  }
</style>
