<!-- The rules that decide which posts count. They stay visible on every screen that counts. -->
<script lang="ts">
  import type { Browser } from "../state/browser.svelte";
  import { language, number } from "./format";
  import ZoneSelect from "./ZoneSelect.svelte";

  let { browser }: { browser: Browser } = $props();
  const languages = $derived(browser.filter.languages);

  function chooseLanguage(code: string) {
    browser.setFilter({
      languages: code === "own" || code === "all" ? { which: code } : { which: "other", code },
    });
  }
</script>

<label class="row">
  <input
    type="checkbox"
    checked={!browser.filter.without_retweets}
    onchange={(event) => browser.setFilter({ without_retweets: !event.currentTarget.checked })}
  />
  Retweets
</label>
<span class={["narrow", { long: languages.which !== "own" }]}>
  <select
    aria-label="Languages"
    title="Languages"
    value={languages.which === "other" ? languages.code : languages.which}
    onchange={(event) => chooseLanguage(event.currentTarget.value)}
  >
    <option value="own">
      {language(browser.method.name === "twiner" ? browser.collection.pack_language : "en")}
    </option>
    <option value="all">All languages</option>
    {#each Object.entries(browser.otherLanguages).sort((a, b) => b[1] - a[1]) as [code, posts] (code)}
      <option value={code}>{language(code)} ({number(posts)})</option>
    {/each}
  </select>
</span>
<span class={["narrow", { long: browser.zone !== "UTC" }]}>
  <ZoneSelect label="Time zone" value={browser.zone} onchange={(zone) => browser.setZone(zone)} />
</span>

<style>
  label {
    gap: var(--space-1);
    margin: 0 var(--space-1);
    font-size: var(--text-sm);
  }
  .narrow {
    display: grid;
    width: 82px;
  }
  .long {
    width: 138px;
  }
</style>
