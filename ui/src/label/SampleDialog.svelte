<script lang="ts">
  import { untrack } from "svelte";
  import { backend, GUIDELINES, type Draw, type SampleSummary } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { jobs } from "../state/jobs.svelte";

  interface Props {
    browser: Browser;
    /** The sample to change. Without one, a new one is drawn. */
    sample?: SampleSummary;
    /** The names of the samples so far. */
    taken?: string[];
    onclose: () => void;
  }

  let { browser, sample, taken = [], onclose }: Props = $props();
  let annotator = $derived(browser.bench.annotator);
  const draw: Draw = $state(
    untrack(() => {
      let number = taken.length + 1;
      while (taken.includes(`Sample ${number}`)) number += 1;
      return {
        collection: browser.id,
        name: sample?.name ?? `Sample ${number}`,
        guidelines: sample?.guidelines ?? GUIDELINES,
        size: 300,
        day: null,
        seed: number,
        least_sure: false,
        with_retweets: false,
        with_duplicates: false,
      };
    }),
  );

  async function save() {
    if (sample) return backend.editSample(sample.id, draw.name, draw.guidelines);
    const drawn = await jobs.finish(await backend.drawSample(draw), "drawn");
    browser.bench.choose({ sample: drawn.sample, annotator });
  }
</script>

<Dialog
  title={sample ? "Name and guidelines" : "New sample"}
  action={[sample ? "Save" : "Draw", save]}
  {onclose}
>
  {#if sample}
    <label class="field">Name <input required bind:value={draw.name} /></label>
    <p class="quiet">{sample.origin}.</p>
  {:else}
    <div class="columns">
      <label class="field">
        Your name <input required pattern=".*\S.*" bind:value={annotator} />
      </label>
      <label class="field">Sample’s name <input required bind:value={draw.name} /></label>
      <label class="field">
        Posts
        <select bind:value={draw.least_sure}>
          <option value={false}>Random</option>
          <option value={true}>Hybrid’s least sure</option>
        </select>
      </label>
      <label class="field">
        How many <input type="number" min="1" max="100000" required bind:value={draw.size} />
      </label>
      <label class="field">
        From
        <select
          bind:value={
            () => draw.day !== null,
            (isOneDay) => (draw.day = (isOneDay && browser.collection.days?.[1]) || null)
          }
        >
          <option value={false}>The whole collection</option>
          {#if browser.collection.days}<option value={true}>One day</option>{/if}
        </select>
      </label>
      <label class="field">
        Seed <input type="number" min="0" max="1000000000" required bind:value={draw.seed} />
      </label>
      {#if draw.day !== null}
        <label class="field">Day <input type="date" required bind:value={draw.day} /></label>
        <span></span>
      {/if}
      <label class="row">
        <input type="checkbox" bind:checked={draw.with_retweets} /> With retweets
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={draw.with_duplicates} /> With duplicates
      </label>
    </div>
    {#if draw.least_sure}
      <p class="quiet">
        These teach Hybrid the most, but their scores do not describe the collection.
      </p>
    {/if}
  {/if}
  <label class="field">
    Guidelines <textarea rows="5" bind:value={draw.guidelines}></textarea>
  </label>
</Dialog>
