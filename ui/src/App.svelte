<script lang="ts">
  import { onMount } from "svelte";
  import { backend, watchActions, watchChanges, watchDrops } from "./backend";
  import Days from "./days/Days.svelte";
  import Evaluate from "./evaluate/Evaluate.svelte";
  import Imports from "./import/Imports.svelte";
  import ImportLabelsDialog from "./label/ImportLabelsDialog.svelte";
  import Label from "./label/Label.svelte";
  import Empty from "./lib/Empty.svelte";
  import { ignoreSecondClick } from "./lib/once";
  import Posts from "./posts/Posts.svelte";
  import AboutDialog from "./shell/AboutDialog.svelte";
  import { act } from "./shell/actions";
  import Header from "./shell/Header.svelte";
  import NoticeBar from "./shell/NoticeBar.svelte";
  import ShortcutsDialog from "./shell/ShortcutsDialog.svelte";
  import Sidebar from "./shell/Sidebar.svelte";
  import Welcome from "./shell/Welcome.svelte";
  import { library, type Screen } from "./state/library.svelte";
  import { notices } from "./state/notices.svelte";
  import Stats from "./stats/Stats.svelte";
  import UpkeepDialog from "./upkeep/UpkeepDialog.svelte";

  const DIALOGS = { upkeep: UpkeepDialog, shortcuts: ShortcutsDialog, about: AboutDialog };
  const CORRECTING_SCREENS: Screen[] = ["days", "posts"];
  /** An imported sample has its own texts. */
  const SCREENS_WITHOUT_POSTS: Screen[] = ["label", "evaluate"];

  let isFileOver = $state(false);
  const browser = $derived(library.browser);

  onMount(async () => {
    await watchDrops(
      (isOver) => (isFileOver = isOver),
      (paths) => library.offer(paths),
    );
    await watchActions((action) => notices.attempt(() => act(action)));
    await watchChanges((changes) => library.hear(changes));
    await library.open();
    library.offer(await backend.startupPaths());
  });

  function onkeydown(event: KeyboardEvent) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (!isShortcut || document.querySelector("dialog")) return;
    if (event.key === "f") {
      event.preventDefault();
      document.querySelector<HTMLElement>("[type=search]")?.focus();
    } else if (event.key === "z" && !isTyping && CORRECTING_SCREENS.includes(library.screen)) {
      event.preventDefault();
      if (!event.repeat) void notices.attempt(() => browser?.corrections.undoLatest());
    }
  }
</script>

<svelte:window {onkeydown} onclickcapture={ignoreSecondClick} />

{#snippet remedy(label: string)}
  <button class="button primary" onclick={() => (library.dialog = "upkeep")}>{label}</button>
{/snippet}

<div class="window">
  <Sidebar />
  <main>
    {#if library.problem}
      <Empty title="The library cannot be opened" text={library.problem.message}>
        {#if library.problem.code === "needs_restoring"}{@render remedy("Restore a backup…")}{/if}
      </Empty>
    {:else if library.collections}
      {#if browser}<Header {browser} />{/if}
      {#if library.screen === "imports" && (browser || library.pendingPaths.length > 0)}
        <Imports {browser} />
      {:else if browser?.collection.problem}
        <Empty title="This collection cannot be opened" text={browser.collection.problem}>
          {@render remedy("Check and repair…")}
        </Empty>
      {:else if !browser || (browser.collection.posts === 0 && !SCREENS_WITHOUT_POSTS.includes(library.screen))}
        <Welcome collection={browser?.collection.name} />
      {:else}
        {#key browser}
          {#if library.screen === "posts"}<Posts {browser} />
          {:else if library.screen === "label"}<Label {browser} />
          {:else if library.screen === "evaluate"}<Evaluate {browser} />
          {:else if library.screen === "stats"}<Stats {browser} />
          {:else}<Days {browser} />{/if}
        {/key}
      {/if}
    {/if}
    <NoticeBar />
  </main>
  {#if library.pendingLabels}<ImportLabelsDialog path={library.pendingLabels} />{/if}
  {#if library.dialog}
    {const Shown = $derived(DIALOGS[library.dialog])}
    <Shown onclose={() => (library.dialog = undefined)} />
  {/if}
  {#if isFileOver}<div class="drop"><h1>Drop to import</h1></div>{/if}
</div>

<style>
  .window {
    display: flex;
    height: 100%;
  }
  main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .drop {
    position: fixed;
    inset: var(--space-2);
    z-index: 5;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius);
    background: var(--accent-bg);
    color: var(--accent);
    opacity: 0.95;
  }
</style>
