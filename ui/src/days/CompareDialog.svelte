<script lang="ts">
  import { untrack } from "svelte";
  import { backend, type BriefEntity, type LabelledPeriod, type Unit } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import Filters from "../lib/Filters.svelte";
  import { periodName } from "../lib/format";
  import Icon from "../lib/Icon.svelte";
  import { isLongerThan, UNDATED, WHOLE } from "../lib/periods";
  import { Remote } from "../lib/remote.svelte";
  import type { Browser } from "../state/browser.svelte";
  import EntityInput from "./EntityInput.svelte";
  import { exportFile } from "./export";
  import LineChart from "./LineChart.svelte";

  const MOST_LINES = 6;

  interface Props {
    browser: Browser;
    /** The period of the screen behind. */
    shown: LabelledPeriod;
    first: BriefEntity;
    onclose: () => void;
  }

  let { browser, shown, first, onclose }: Props = $props();
  let compared = $state.raw(untrack(() => [first]));
  let typed = $state("");
  let isWhole = $state(true);
  let unit = $state(untrack(fittingUnit));
  const query = $derived(
    browser.query({
      period: isWhole ? WHOLE : shown.period,
      unit,
      entities: compared.map(({ entity }) => entity),
    }),
  );
  const timelines = new Remote(() =>
    compared.length > 0 ? browser.askResults(backend.timelines, query) : undefined,
  );

  /** One that gives the lines more than one point. */
  function fittingUnit(): Unit {
    if (!isWhole) return isLongerThan(shown.period, "day") ? "day" : "hour";
    const [firstDay, lastDay] = browser.collection.days ?? [];
    return firstDay === lastDay ? "hour" : browser.unit;
  }

  function remove(entity: string) {
    compared = compared.filter((other) => other.entity !== entity);
  }

  function add(picked: BriefEntity) {
    remove(picked.entity);
    compared = [...compared, picked].slice(-MOST_LINES);
    typed = "";
  }

  function save() {
    return exportFile(browser, "svg", {
      kind: "chart",
      query,
      is_whole: true,
      without_authors: true,
      without_texts: true,
    });
  }
</script>

<Dialog
  title="Compare entities"
  isWide
  action={timelines.value && ["Save as SVG…", save]}
  {onclose}
>
  <div class="row wrap">
    <select aria-label="Period" bind:value={isWhole} onchange={() => (unit = fittingUnit())}>
      <option value={true}>Whole collection</option>
      {#if shown.period !== WHOLE && shown.period !== UNDATED}
        <option value={false}>{periodName(shown)}</option>
      {/if}
    </select>
    <select aria-label="Unit" bind:value={unit}>
      {#each ["hour", "day", "week"] as value (value)}
        <option {value}>Posts per {value}</option>
      {/each}
    </select>
    <Filters {browser} />
  </div>
  <div class="row wrap">
    {#each compared as { entity, name } (entity)}
      <button
        type="button"
        class="button"
        aria-label="Remove {name}"
        onclick={() => remove(entity)}
      >
        {name}
        <Icon name="close" />
      </button>
    {/each}
  </div>
  {#if timelines.error}<p class="notice">{timelines.error.message}</p>{/if}
  {#if timelines.value}<LineChart timelines={timelines.value} />{/if}
  <EntityInput
    {browser}
    label="Add an entity"
    except={query.entities}
    bind:value={typed}
    onpick={add}
  />
</Dialog>
