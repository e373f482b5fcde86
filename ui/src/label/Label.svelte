<script lang="ts">
  import { untrack } from "svelte";
  import { backend } from "../backend";
  import Empty from "../lib/Empty.svelte";
  import Icon from "../lib/Icon.svelte";
  import Menu from "../lib/Menu.svelte";
  import { Remote } from "../lib/remote.svelte";
  import Switch from "../lib/Switch.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { follow } from "../state/changes";
  import { library } from "../state/library.svelte";
  import AnnotatorDialog from "./AnnotatorDialog.svelte";
  import DeleteSampleDialog from "./DeleteSampleDialog.svelte";
  import ExportLabelsDialog from "./ExportLabelsDialog.svelte";
  import { Labelling } from "./labelling.svelte";
  import SampleDialog from "./SampleDialog.svelte";
  import TypesDialog from "./TypesDialog.svelte";
  import Workspace from "./Workspace.svelte";

  let { browser }: { browser: Browser } = $props();
  let dialog = $state<"new" | "edit" | "delete" | "annotator" | "types" | "export">();
  const onclose = () => (dialog = undefined);

  const { bench } = $derived(browser);
  const samples = new Remote(() => browser.ask(["labels"], backend.samples, browser.id));
  const sample = $derived(
    samples.value?.find(({ id }) => id === bench.sample) ?? samples.value?.at(-1),
  );
  const sampleId = $derived(sample?.id);
  const names = $derived(
    new Set(
      [
        bench.annotator,
        ...(sample?.annotators ?? []).map((one) => (one.is_system ? "" : one.name)),
      ].filter(Boolean),
    ),
  );
  const work = $derived(
    sampleId && bench.annotator
      ? new Labelling(browser.id, sampleId, bench.annotator, browser.method)
      : undefined,
  );

  $effect(() => {
    const current = work;
    follow(["labels", "learning", "sources"], browser.id);
    untrack(() => current?.reload());
  });
</script>

{#if sample}
  <div class="toolbar">
    <span class="quiet">Sample</span>
    <select
      aria-label="Sample"
      title={sample.origin}
      value={sample.id}
      onchange={(event) => bench.choose({ sample: Number(event.currentTarget.value) })}
    >
      {#each samples.value ?? [] as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
    <Menu
      label="Actions for samples"
      look="icon-button"
      items={[
        ["New sample…", () => (dialog = "new")],
        ["Name and guidelines…", () => (dialog = "edit")],
        ["Types of labels…", () => (dialog = "types")],
        ["Import labels…", () => library.chooseLabels()],
        ["Export or share…", () => (dialog = "export")],
        ["Delete sample…", () => (dialog = "delete")],
      ]}
    >
      <Icon name="more" />
    </Menu>
    {#if work}
      <span class="quiet">Annotator</span>
      <select
        aria-label="Annotator"
        value={bench.annotator}
        onchange={(event) => bench.choose({ annotator: event.currentTarget.value })}
      >
        {#each names as name (name)}<option>{name}</option>{/each}
      </select>
      <button
        class="icon-button"
        aria-label="New annotator"
        title="New annotator"
        onclick={() => (dialog = "annotator")}
      >
        <Icon name="plus" />
      </button>
    {/if}
    {#if work?.screen}
      <span class="end"></span>
      <Switch
        label="Blind mode"
        title="Hides suggestions and others’ labels"
        isOn={work.screen.annotator.is_blind}
        onchange={(is_blind) => work.inTurn(() => work.act({ action: "set_blind", is_blind }))}
      />
      {#each [["undo", "Undo"], ["redo", "Redo"]] as const as [action, name] (action)}
        <button
          class="button"
          data-repeats
          disabled={!work.screen[action]}
          title={work.screen[action] && `${name}: ${work.screen[action]}`}
          onclick={() => work.inTurn(() => work.act({ action }))}
        >
          <Icon name={action} />{name}
        </button>
      {/each}
    {/if}
  </div>
{/if}
<div class="screen">
  {#if samples.error ?? work?.problem}
    <Empty title="The sample cannot be shown" text={(samples.error ?? work?.problem)?.message} />
  {:else if sample && work?.screen}
    <Workspace {work} screen={work.screen} {sample} />
  {:else if sample && !work}
    <Empty
      title="Who is labelling?"
      text="Each annotator has their own labels and place in the queue."
    >
      {#each names as annotator (annotator)}
        <button class="button" onclick={() => bench.choose({ annotator })}>{annotator}</button>
      {/each}
      <button class="button primary" onclick={() => (dialog = "annotator")}>Enter a name…</button>
    </Empty>
  {:else if samples.value?.length === 0}
    <Empty
      title="Label a sample, and learn how accurate the rankings are"
      text="Mark the names in a few hundred random posts, alone or with a colleague. The labels score every method, and can teach Hybrid."
    >
      <button class="button primary" onclick={() => (dialog = "new")}>Draw a sample…</button>
      <button class="button" onclick={() => library.chooseLabels()}>Import labels…</button>
    </Empty>
  {/if}
</div>

{#if dialog === "new"}
  <SampleDialog {browser} taken={samples.value?.map(({ name }) => name)} {onclose} />
{:else if dialog === "annotator"}
  <AnnotatorDialog onchoose={(annotator) => bench.choose({ annotator })} {onclose} />
{:else if dialog === "types"}<TypesDialog {browser} {onclose} />
{:else if sample && dialog === "edit"}<SampleDialog {browser} {sample} {onclose} />
{:else if sample && dialog === "export"}<ExportLabelsDialog {browser} {sample} {onclose} />
{:else if sample && dialog === "delete"}<DeleteSampleDialog {sample} {onclose} />{/if}

<style>
  select {
    max-width: 220px;
  }
  @media (width < 1000px) {
    select {
      max-width: 96px;
    }
    .quiet {
      display: none;
    }
  }
</style>
