<script lang="ts">
  import type { LabelScreen, Mark, SampleSummary } from "../backend";
  import { dateAndTime } from "../lib/format";
  import { overlaps, textOf } from "../lib/pieces";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import { TYPES } from "../lib/types";
  import { library } from "../state/library.svelte";
  import { actionOf, KEYS } from "./keys";
  import type { Labelling } from "./labelling.svelte";
  import LabelTable from "./LabelTable.svelte";
  import MatchesDialog from "./MatchesDialog.svelte";
  import PostText from "./PostText.svelte";
  import Queue from "./Queue.svelte";

  let { work, screen, sample }: { work: Labelling; screen: LabelScreen; sample: SampleSummary } =
    $props();
  let matched = $state.raw<{ name: string; kind: number | null }>();
  const byline = $derived(
    [screen.author && `@${screen.author}`, screen.time && `${dateAndTime(screen.time)} UTC`]
      .filter(Boolean)
      .join(" · "),
  );

  function showMatches(mark: Mark | undefined) {
    matched = mark && { name: textOf(screen.post.text, mark.span), kind: mark.kind?.id ?? null };
  }

  function onkeydown(event: KeyboardEvent) {
    const control = (event.target as Element).closest("input, select, textarea, button");
    const isForControl = control && (event.key === "Enter" || control.tagName !== "BUTTON");
    if (isForControl || document.querySelector("dialog, [role=menu]")) return;
    const action = actionOf(event, work, () =>
      showMatches(work.marks.find(({ span }) => overlaps(span, work.selection))),
    );
    if (!action) return;
    event.preventDefault();
    void work.inTurn(action);
  }
</script>

<svelte:window {onkeydown} />

<div class="desk">
  <div class="page stack">
    <div class="row baseline">
      <h1>Post {screen.post.position + 1}</h1>
      <span class="quiet clip">{byline}</span>
      {#if screen.annotator.done + screen.annotator.skipped === sample.posts}
        <button class="link end" onclick={() => (library.screen = "evaluate")}>
          The sample is finished. Evaluate it
        </button>
      {/if}
    </div>
    <PostText {work} {screen} />
    <p class="spoken" aria-live="polite">{textOf(screen.post.text, work.selection)}</p>
    <div class="row wrap types" role="group" aria-label="Types">
      {#each work.types as { id, name, scored_as }, at (id)}
        <button class="button" onclick={() => work.inTurn(() => work.label(id))}>
          {#if at < 9}<kbd>{at + 1}</kbd>{/if}
          <TypeBadge type={scored_as} {name} />
          <span class="quiet">
            {name === "MISC" ? "Other" : TYPES.find(([code]) => code === name)?.[1]}
          </span>
        </button>
      {/each}
      <button class="button" onclick={() => work.inTurn(() => work.label(null))}>
        <kbd>0</kbd><span class="quiet">No type</span>
      </button>
    </div>
    <LabelTable {work} {screen} onmatches={showMatches} />
    <div class="row finish">
      <span class="quiet clip" role="status">
        {screen.undo ? `✓ Last action: ${screen.undo}` : ""}
      </span>
      <button class="button end" onclick={() => work.inTurn(() => work.finish(true))}>
        Skip <kbd>S</kbd>
      </button>
      <button class="button primary" onclick={() => work.inTurn(() => work.finish(false))}>
        Save and go on <kbd>Enter</kbd>
      </button>
    </div>
  </div>
  <ul aria-label="Keys">
    {#each KEYS as [keys, does] (does)}
      <li class="row quiet">
        {#each keys as key (key)}<kbd>{key}</kbd>{/each}
        {does}
      </li>
    {/each}
  </ul>
</div>
<Queue {work} {screen} {sample} />
{#if matched}<MatchesDialog {work} {...matched} onclose={() => (matched = undefined)} />{/if}

<style>
  .desk {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .page {
    position: relative;
    padding: var(--space-5) var(--space-8);
    gap: var(--space-4);
  }
  h1 {
    flex: none;
  }
  .types {
    gap: 6px;
  }
  .types .button {
    flex: 1 0 auto;
    justify-content: start;
    height: 36px;
    padding: 0 6px;
    gap: 5px;
  }
  .spoken {
    position: absolute;
    clip-path: inset(50%);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(210px, 1fr));
    gap: 6px var(--space-3);
    padding: var(--space-3) var(--space-8);
    border-top: 1px solid var(--line);
    background: var(--bg-subtle);
  }
  li {
    gap: var(--space-1);
    white-space: nowrap;
  }
  li kbd {
    background: var(--bg);
  }
  @media (height < 680px) {
    .desk {
      display: block;
      overflow-y: auto;
    }
    .page {
      overflow: visible;
      padding: var(--space-3) var(--space-5) 0;
      gap: var(--space-2);
    }
    .finish {
      position: sticky;
      bottom: 0;
      padding-block: var(--space-2);
      background: var(--bg);
    }
  }
</style>
