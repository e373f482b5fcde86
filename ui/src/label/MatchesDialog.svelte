<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { backend } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { counted } from "../lib/format";
  import MarkedText from "../lib/MarkedText.svelte";
  import { Remote } from "../lib/remote.svelte";
  import type { Labelling } from "./labelling.svelte";

  /** More could not be checked by eye. The rest are offered the next time. */
  const MOST_SHOWN = 500;

  interface Props {
    work: Labelling;
    name: string;
    kind: number | null;
    onclose: () => void;
  }

  let { work, name, kind, onclose }: Props = $props();
  const matches = new Remote(
    () => () => backend.labelMatches(work.sample, work.annotator, name, kind),
  );
  const refused = new SvelteSet<number>();
  const shown = $derived(matches.value?.slice(0, MOST_SHOWN) ?? []);
  const positions = $derived(shown.map((post) => post.position).filter((at) => !refused.has(at)));
  const apply = () => work.act({ action: "label_matches", name, kind, positions });
</script>

<Dialog
  title="Other matches of “{name}”"
  action={positions.length > 0 ? [`Label ${counted(positions.length, "post")}`, apply] : undefined}
  isWide
  {onclose}
>
  {#if shown.length > 0}
    <p class="quiet">
      Untick the posts that mean something else. Each post stays in the queue until you save it.
      {#if matches.value && matches.value.length > MOST_SHOWN}These are the first of {counted(
          matches.value.length,
          "post",
        )}.{/if}
    </p>
    <div class="stack scrolls">
      {#each shown as post (post.position)}
        <label class="row">
          <input
            type="checkbox"
            checked
            onchange={() => refused.delete(post.position) || refused.add(post.position)}
          />
          <span class="quiet">{post.position + 1}</span>
          <MarkedText {post} />
        </label>
      {/each}
    </div>
  {:else}
    <p>
      {matches.error?.message ?? (matches.value ? "The sample has no other match." : "Looking…")}
    </p>
  {/if}
</Dialog>
