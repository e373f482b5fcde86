<script lang="ts">
  import { backend, type SampleSummary, type Verdict } from "../backend";
  import { counted, share } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import MarkedText from "../lib/MarkedText.svelte";
  import Menu from "../lib/Menu.svelte";
  import { Remote } from "../lib/remote.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";

  const GOLD = "Gold";

  let { browser, sample }: { browser: Browser; sample: SampleSummary } = $props();
  let chosen = $state(0);
  let turnedTo = $state<number>();
  const people = $derived(
    sample.annotators.filter(
      ({ is_system, done, name }) => !is_system && done > 0 && name !== GOLD,
    ),
  );
  const pairs = $derived(
    people.flatMap((first, at) =>
      people.slice(at + 1).map(({ name }) => [first.name, name] as const),
    ),
  );
  const pair = $derived(pairs[chosen] ?? pairs[0]);
  const agreement = new Remote(
    () => pair && browser.ask(["labels"], backend.agreement, sample.id, ...pair),
  );
  const all = $derived(agreement.value?.disagreements ?? []);
  const open = $derived(all.filter(({ settled }) => settled === "open").length);
  const firstOpen = $derived(
    Math.max(
      0,
      all.findIndex(({ settled }) => settled === "open"),
    ),
  );
  const at = $derived(Math.min(all.length - 1, turnedTo ?? firstOpen));
  const shown = $derived(all[at]);

  async function store(verdict: Verdict, position: number | null) {
    if (pair) await backend.settle(sample.id, ...pair, position, verdict);
    turnedTo = undefined;
  }

  function settle(verdict: Verdict, position: number | null) {
    return notices.attempt(() => store(verdict, position));
  }

  /** The gold set's labels start from those that both gave. */
  function edit(position: number) {
    return notices.attempt(async () => {
      if (shown?.settled === "open") await store("shared", position);
      await library.editLabels(sample.id, GOLD, position);
    });
  }
</script>

<div class="row">
  <h2 class="clip">Agreement{pairs.length === 1 ? `: ${pair?.join(" and ")}` : ""}</h2>
  {#if pairs.length > 1}
    <select aria-label="Annotators" bind:value={chosen}>
      {#each pairs as names, index (index)}<option value={index}>
          {names.join(" and ")}
        </option>{/each}
    </select>
  {/if}
  <button class="link end" onclick={() => library.chooseLabels()}>Add a colleague’s file</button>
</div>
{#if pair && agreement.value}
  {const { posts, typed, untyped, kappa, by_type, gold_posts } = $derived(agreement.value)}
  <p class="quiet">On the {counted(posts, "post")} that both finished; F1 overall and by type.</p>
  <dl class="row wrap" aria-label="Agreement">
    <div>
      <dt class="quiet">Span F1</dt>
      <dd>
        <strong>{share(typed.f1)}</strong>
        <span class="quiet">{typed.f1_interval.map(share).join("–")}</span>
      </dd>
    </div>
    <div>
      <dt class="quiet">Untyped</dt>
      <dd>{share(untyped.f1)}</dd>
    </div>
    <div>
      <dt class="quiet">Cohen’s κ</dt>
      <dd><strong>{share(kappa)}</strong></dd>
    </div>
    {#each by_type as [{ id, name, scored_as }, f1] (id)}
      <div>
        <dt><TypeBadge type={scored_as} {name} /></dt>
        <dd>{share(f1)}</dd>
      </div>
    {/each}
  </dl>
  {#if shown}
    {const { position } = $derived(shown.first)}
    <div class="stack card" aria-label="Disagreement">
      <div class="row">
        <h3>Disagreement {at + 1} of {all.length}</h3>
        <span class="quiet">
          {{ open: "", done: "✓ settled", skipped: "dropped" }[shown.settled]}
        </span>
        <button
          class="icon-button end"
          aria-label="Previous disagreement"
          data-repeats
          disabled={at === 0}
          onclick={() => (turnedTo = at - 1)}
        >
          <Icon name="left" />
        </button>
        <button
          class="icon-button"
          aria-label="Next disagreement"
          data-repeats
          disabled={at === all.length - 1}
          onclick={() => (turnedTo = at + 1)}
        >
          <Icon name="right" />
        </button>
      </div>
      <div class="sides">
        <span class="quiet clip">{pair[0]}</span><MarkedText post={shown.first} />
        <span class="quiet clip">{pair[1]}</span><MarkedText post={shown.second} />
      </div>
      <div class="row wrap">
        <button class="button" onclick={() => settle("first", position)}>Keep {pair[0]}’s</button>
        <button class="button" onclick={() => settle("second", position)}>Keep {pair[1]}’s</button>
        <Menu
          label="Other ways to settle"
          items={[
            ["Keep the shared labels", () => settle("shared", position)],
            ["Drop this post", () => settle("drop", position)],
            ["Drop all unsettled posts", () => settle("drop", null)],
          ]}
        >
          Neither <Icon name="down" />
        </Menu>
        <button class="link end" onclick={() => edit(position)}>Edit in Label</button>
      </div>
    </div>
  {/if}
  <p class="quiet">
    The gold set has {counted(gold_posts, "post")}{open > 0 ? `; ${open} still to settle` : ""}.
    {#if open === 0 && gold_posts < posts - all.filter(({ settled }) => settled === "skipped").length}
      <button class="link" onclick={() => settle("drop", null)}>Add the agreed posts</button>
    {:else if gold_posts > 0}Choose “{GOLD}” above to score against it.{/if}
  </p>
{:else if !pair || agreement.error}
  <p class="quiet">
    {agreement.error?.message ??
      "When two people have labelled this sample, you see here how far they agree, and can settle the rest. To send a colleague the sample, choose “Export or share” under Label."}
  </p>
{/if}

<style>
  dl {
    margin: 0;
    gap: var(--space-2) var(--space-4);
    align-items: baseline;
  }
  dd {
    margin: 0;
    font-size: var(--text-lg);
  }
  .card {
    padding: var(--space-2) var(--space-3) var(--space-3);
    border-radius: var(--radius);
    background: var(--bg-subtle);
    gap: var(--space-2);
  }
  .card :global(.button) {
    background: var(--bg);
  }
  .sides {
    display: grid;
    grid-template-columns: fit-content(80px) minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-2);
  }
</style>
