<script lang="ts">
  import type { ShownPost } from "../backend";
  import { clock, dateAndTime } from "./format";

  interface Props {
    post: ShownPost;
    /** Leaves out the date, where all posts share it. */
    isBrief?: boolean;
    /** Marks every mention, and not only those of the entities asked for. */
    marksAll?: boolean;
    lines?: number;
  }

  let { post, isBrief = false, marksAll = false, lines }: Props = $props();
</script>

<article>
  <div class="row quiet">
    {#if post.author}<span class="clip">@{post.author}</span>{/if}
    {#if post.is_retweet}<span>Retweet</span>{/if}
    {#if post.time}<time class="end">{(isBrief ? clock : dateAndTime)(post.time)}</time>{/if}
  </div>
  <p class={{ clamped: lines }} dir="auto" style:-webkit-line-clamp={lines}>
    {#each post.pieces as { text, mention }, index (index)}
      {#if mention && (marksAll || mention.is_asked_for)}<mark
          class={{ asked: mention.is_asked_for }}
          data-type={mention.entity_type}
          title="{mention.entity} {mention.entity_type ?? ''}"
        >
          {text}
        </mark>{:else}{text}{/if}
    {/each}
  </p>
</article>

<style>
  p {
    line-height: 1.5;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  .clamped {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    overflow: hidden;
    white-space: normal;
  }
  time {
    white-space: nowrap;
  }
  mark {
    border-bottom: 1px solid var(--type, var(--accent));
    background: none;
    color: inherit;
  }
  .asked {
    padding: 0 2px;
    border-radius: var(--radius-sm) var(--radius-sm) 0 0;
    background: var(--type-bg, var(--accent-bg));
    font-weight: var(--weight-strong);
  }
</style>
