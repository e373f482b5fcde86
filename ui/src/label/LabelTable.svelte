<script lang="ts">
  import type { LabelScreen, Mark } from "../backend";
  import MarkedText from "../lib/MarkedText.svelte";
  import { textOf } from "../lib/pieces";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import type { Labelling } from "./labelling.svelte";

  interface Props {
    work: Labelling;
    screen: LabelScreen;
    onmatches: (mark: Mark) => void;
  }

  let { work, screen, onmatches }: Props = $props();
  const marks = $derived(
    [...work.marks, ...work.suggestions].sort((a, b) => a.span.start - b.span.start),
  );
</script>

{#if marks.length > 0}
  <table aria-label="Labels">
    <thead><tr><th>In this post</th><th>Type</th><th>Source</th><th></th></tr></thead>
    <tbody>
      {#each marks as mark (mark.span.start)}
        {const isOwn = $derived(work.marks.includes(mark))}
        <tr>
          <td class={{ own: isOwn }}><bdi>{textOf(screen.post.text, mark.span)}</bdi></td>
          <td><TypeBadge type={mark.kind?.scored_as ?? null} name={mark.kind?.name} /></td>
          <td class="quiet">
            {#if isOwn}{work.annotator}{mark.was_suggested ? ", from a suggestion" : ""}
            {:else}Suggested; not a label yet{/if}
          </td>
          <td class="number">
            {#if isOwn}
              <button class="link" onclick={() => onmatches(mark)}>Other matches…</button>
            {:else}
              <button class="link" onclick={() => work.inTurn(() => work.accept(mark))}>
                Accept
              </button>
            {/if}
            <button class="link" onclick={() => work.inTurn(() => work.remove(mark.span))}>
              {isOwn ? "Remove" : "Dismiss"}
            </button>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{:else}
  <p class="quiet">
    {screen.post.status === "done"
      ? "Saved as having no entities."
      : "No labels yet. Saving now records that this post has no entities."}
  </p>
{/if}
{#if screen.suggestion_problem}<p class="warning">
    No suggestions. {screen.suggestion_problem}
  </p>{/if}
{#each screen.others as [name, post] (name)}
  <div class="row baseline"><span class="quiet other">{name}</span><MarkedText {post} /></div>
{/each}

<style>
  :is(td, th):first-child {
    padding-left: 0;
    overflow-wrap: anywhere;
  }
  td:last-child {
    padding-right: 0;
  }
  .own {
    font-weight: var(--weight-medium);
  }
  .link {
    margin-left: var(--space-2);
  }
  .other {
    flex: none;
  }
</style>
