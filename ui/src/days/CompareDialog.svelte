<script lang="ts">
  import { untrack } from "svelte";
  import { backend, type Span, type Unit } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { spanName } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import { Remote } from "../lib/remote.svelte";
  import { WHOLE, type Browser } from "../state/browser.svelte";
  import EntityInput from "./EntityInput.svelte";
  import { exportFile } from "./export";
  import LineChart from "./LineChart.svelte";

  const MOST = 6;

  let {
    browser,
    span,
    first,
    onclose,
  }: { browser: Browser; span: Span; first: string; onclose: () => void } = $props();
  let names = $state.raw(untrack(() => [first]));
  let typed = $state("");
  let isWhole = $state(true);
  let unit = $state<Unit>(
    untrack(() =>
      browser.collection.days?.[0] === browser.collection.days?.[1] ? "hour" : browser.unit,
    ),
  );
  const view = $derived({ ...browser.view, unit });
  const shown = $derived(isWhole ? WHOLE : span);
  const timelines = new Remote(() => browser.ask(backend.timelines, view, shown, names));

  function add(name: string) {
    [names, typed] = [[...names.filter((other) => other !== name), name].slice(-MOST), ""];
  }

  function save() {
    const selection = { order: "posts", top: MOST, search: "", only_watched: false } as const;
    return exportFile(browser, "svg", {
      kind: "chart",
      view,
      span: shown,
      selection,
      entities: names,
      without_authors: true,
    });
  }
</script>

<Dialog title="Compare entities" isWide action={["Save as SVG…", save]} {onclose}>
  <div class="row wrap">
    <select
      aria-label="Period"
      bind:value={isWhole}
      onchange={() =>
        (unit = isWhole
          ? browser.unit
          : span.first === span.last && browser.unit === "day"
            ? "hour"
            : "day")}
    >
      <option value={true}>Whole collection</option>
      {#if span.first && span.first !== "undated" && browser.unit !== "week"}<option value={false}>
          {spanName(span, browser.unit)}
        </option>{/if}
    </select>
    <select aria-label="Unit" bind:value={unit}>
      <option value="hour">Posts per hour</option><option value="day">Posts per day</option><option
        value="week"
      >
        Posts per week
      </option>
    </select>
    {#each names as name (name)}
      <button
        type="button"
        class="button"
        aria-label="Remove {name}"
        onclick={() => (names = names.filter((other) => other !== name))}
      >
        {name}
        <Icon name="close" />
      </button>
    {/each}
  </div>
  {#if timelines.error}<p class="notice">{timelines.error.message}</p>{/if}
  {#if timelines.value}<LineChart timelines={timelines.value} />{/if}
  <EntityInput {browser} label="Add an entity" bind:value={typed} onpick={add} />
</Dialog>
