<script lang="ts">
  import { untrack } from "svelte";
  import { TWINER_DEFAULTS, type TwinerSettings } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import type { Browser } from "../state/browser.svelte";
  import PackField from "./PackField.svelte";

  let {
    browser,
    current,
    onclose,
  }: { browser: Browser; current: TwinerSettings; onclose: () => void } = $props();
  let settings: TwinerSettings = $state(untrack(() => ({ ...current })));
</script>

<Dialog
  title="TwiNER settings"
  action={["Apply", () => browser.setMethod({ ...settings, name: "twiner" })]}
  {onclose}
>
  <label class="row">
    <input type="checkbox" bind:checked={settings.paper} /> Exactly as published (Li et al. 2012)
  </label>
  <p class="quiet">
    {settings.paper
      ? "Capitals are ignored, and the top K segments are the entities. Statistics says which Q(s) is used."
      : "Capitals in the day’s posts decide what is an entity, so no K is needed."}
  </p>
  <PackField {browser} />
  <div class="columns">
    <label class="field">
      Stickiness
      <select bind:value={settings.stickiness}>
        <option value="scp">SCP</option><option value="pmi">PMI</option>
      </select>
    </label>
    <label class="field">
      Longest segment, in words
      <input type="number" min="1" max="10" required bind:value={settings.segment_length} />
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={settings.wikipedia_factor} /> Wikipedia factor
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={settings.length_normalisation} /> Length normalisation
    </label>
    <label class="field">
      Ranking scheme
      <select bind:value={settings.scheme}>
        <option value="rww+wiki">RWW+Wiki (equation 17)</option>
        <option value="rww">RWW</option>
        <option value="rw">RW</option>
        <option value="wiki">Wiki</option>
        <option value="mfs">MFS</option>
      </select>
    </label>
    <label class="field">
      Gamma <input
        type="number"
        min="0"
        max="0.999"
        step="any"
        required
        bind:value={settings.gamma}
      />
    </label>
    <label class="field">
      K, entities a day
      <input
        type="number"
        min="1"
        max="1000000000"
        placeholder={settings.paper ? "1 in 8 segments" : "No limit"}
        bind:value={settings.top_k}
      />
    </label>
  </div>
  <div>
    <button type="button" class="link" onclick={() => (settings = { ...TWINER_DEFAULTS })}>
      Reset to the defaults
    </button>
  </div>
</Dialog>
