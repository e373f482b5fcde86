<script lang="ts">
  import type { LabelScreen } from "../backend";
  import { cut, overlaps, type Piece } from "../lib/pieces";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import type { Labelling } from "./labelling.svelte";
  import { characters, snapped } from "./selection";

  let { work, screen }: { work: Labelling; screen: LabelScreen } = $props();
  let element: HTMLElement;
  /** The offset at which the mouse button went down. */
  let anchor: number | undefined;

  const marks = $derived([...work.marks, ...work.suggestions]);
  const pieces = $derived(
    cut(screen.post.text, [...screen.words, ...marks.map(({ span }) => span), work.selection]),
  );
  const markOf = (piece: Piece) => marks.find(({ span }) => overlaps(span, piece));

  // After any action, the keys work again without a click.
  $effect(() => {
    void [screen, work.selection];
    if (!document.querySelector("dialog")) element.focus({ preventScroll: true });
    element.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  });

  /** The offset of the character under the pointer. */
  function offsetAt({ clientX: x, clientY: y }: PointerEvent) {
    const piece = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-start]");
    const node = piece?.firstChild;
    if (!node) return;
    const range = new Range();
    let units = 0;
    const at = Array.from(node.textContent ?? "").findIndex((letter) => {
      range.setStart(node, units);
      range.setEnd(node, (units += letter.length));
      const { left, right } = range.getBoundingClientRect();
      return left <= x && x <= right;
    });
    return Number(piece.dataset.start) + Math.max(0, at);
  }

  function drag(event: PointerEvent) {
    const offset = offsetAt(event);
    if (offset === undefined || event.buttons !== 1) return;
    if (event.type === "pointerdown") anchor = event.shiftKey ? work.selection.start : offset;
    if (anchor === undefined) return;
    const byCharacter = event.altKey || event.ctrlKey || event.metaKey;
    const isClick = event.type === "pointerdown" && !event.shiftKey;
    const words = isClick ? [...marks.map(({ span }) => span), ...screen.words] : screen.words;
    const units = byCharacter ? characters(screen.post.text) : words;
    const clicked = isClick && units.find(({ start, end }) => start <= offset && offset < end);
    if (isClick || offset !== anchor) work.select(clicked || snapped(units, anchor, offset));
  }
</script>

<svelte:window onpointerup={() => (anchor = undefined)} />

<div
  bind:this={element}
  role="textbox"
  aria-readonly="true"
  aria-label="Post to label"
  tabindex="0"
  dir="auto"
  onpointerdown={drag}
  onpointermove={drag}
>
  {#each pieces as piece (piece.start)}
    {const mark = $derived(markOf(piece))}
    {const isSuggestion = $derived(!!mark && work.suggestions.includes(mark))}
    {#if mark?.span.start === piece.start}<span class="tag" aria-hidden="true">
        <bdi>
          <TypeBadge
            type={mark.kind?.scored_as ?? null}
            name={(mark.kind?.name ?? "Name") + (isSuggestion ? "?" : "")}
          />
        </bdi>
      </span>{/if}<span
      class={{
        label: mark && !isSuggestion,
        suggestion: isSuggestion,
        selected: overlaps(piece, work.selection),
        first: piece.start === work.selection.start,
        last: piece.end === work.selection.end,
      }}
      data-type={mark?.kind?.scored_as}
      data-start={piece.start}
    >
      {piece.text}
    </span>
  {/each}
</div>

<style>
  div {
    padding: var(--space-2) 3px 0;
    outline: none;
    font-size: var(--text-post);
    line-height: 2.5;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    cursor: text;
    -webkit-user-select: none;
    user-select: none;
  }
  @media (width < 1100px) or (height < 680px) {
    div {
      font-size: var(--text-xl);
      line-height: 2.7;
    }
  }
  [data-start] {
    padding-block: 3px;
    scroll-margin: var(--space-8);
  }
  .label {
    border-bottom: 2px solid var(--type, var(--text-2));
    background: var(--type-bg, var(--bg-active));
  }
  .suggestion {
    border-block: 1px dashed var(--type, var(--text-2));
  }
  .selected {
    --edge: var(--line-control);
    --left: 0px;
    --right: 0px;
    position: relative;
    box-shadow:
      var(--left) -2px var(--edge),
      var(--left) 2px var(--edge),
      var(--right) -2px var(--edge),
      var(--right) 2px var(--edge);
  }
  div:focus .selected {
    --edge: var(--accent);
  }
  .first:dir(ltr),
  .last:dir(rtl) {
    --left: -2px;
  }
  .last:dir(ltr),
  .first:dir(rtl) {
    --right: 2px;
  }
  .tag {
    position: relative;
  }
  .tag::after {
    content: "\2060";
  }
  bdi {
    position: absolute;
    bottom: calc(100% + 6px);
    left: 0;
    display: flex;
    line-height: 1;
    pointer-events: none;
  }
  .tag:dir(rtl) bdi {
    right: 0;
    left: auto;
  }
</style>
