<script lang="ts">
  import { TWINER_DEFAULTS, type Method, type Order } from "../backend";
  import Filters from "../lib/Filters.svelte";
  import Icon from "../lib/Icon.svelte";
  import Segmented from "../lib/Segmented.svelte";
  import { TYPES } from "../lib/types";
  import LookupDialog from "../lookup/LookupDialog.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";
  import TwinerDialog from "./TwinerDialog.svelte";

  let {
    browser,
    search = $bindable(),
    isEditingMethod = $bindable(),
    onexport,
  }: {
    browser: Browser;
    search: string;
    isEditingMethod: boolean;
    onexport?: () => void;
  } = $props();
  const NAMES = { hybrid: "Hybrid", twiner: "TwiNER", lookup: "Lookup" } as const;
  /** Each method keeps its settings while another one is shown. */
  const methods: Record<Method["name"], Method> = {
    hybrid: { name: "hybrid" },
    twiner: { name: "twiner", ...TWINER_DEFAULTS },
    lookup: { name: "lookup", paper: false, source: "offline" },
  };

  const orders: [Order, string][] = $derived([
    ["posts", "Posts"],
    ["rise", "Rising"],
    ["central", "Central"],
    ...(browser.hasScores ? [["score", "Score"] satisfies [Order, string]] : []),
  ]);

  function chooseMethod(name: Method["name"]) {
    methods[browser.method.name] = browser.method;
    void notices.attempt(() => browser.setMethod(methods[name]));
  }

  function chooseKind(choice: string) {
    const kind = choice === "accounts" || choice === "cashtags" ? choice : "names";
    if (kind !== browser.filter.kind) browser.entity = null;
    browser.setFilter({
      kind,
      types: TYPES.map(([code]) => code).filter((code) => code === choice),
    });
  }
</script>

<div class="toolbar">
  <Segmented
    label="Method"
    options={Object.entries(NAMES) as [Method["name"], string][]}
    value={browser.method.name}
    onchange={chooseMethod}
  />
  {#if browser.method.name !== "hybrid"}
    <button
      class="icon-button"
      aria-label="{NAMES[browser.method.name]} settings"
      title="{NAMES[browser.method.name]} settings"
      onclick={() => (isEditingMethod = true)}
    >
      <Icon name="settings" />
    </button>
  {/if}
  <span class="quiet">Sort</span>
  <Segmented
    label="Sort"
    options={orders}
    value={browser.shownOrder}
    onchange={(order) => (browser.order = order)}
  />
  <select
    aria-label="What to count"
    value={browser.filter.types[0] ?? browser.filter.kind}
    onchange={(event) => chooseKind(event.currentTarget.value)}
  >
    <option value="names">All names</option>
    {#if browser.method.name !== "twiner"}
      {#each TYPES as [code, , many] (code)}<option value={code}>{many}</option>{/each}
    {/if}
    <option value="accounts">@Accounts</option>
    <option value="cashtags">$Cashtags</option>
  </select>
  <Filters {browser} />
  <input
    type="search"
    class="end"
    placeholder="Search entities"
    aria-label="Search entities"
    bind:value={search}
  />
  <button class="button" disabled={!onexport} onclick={onexport}>Export…</button>
</div>
{#if isEditingMethod && browser.method.name === "twiner"}
  <TwinerDialog {browser} current={browser.method} onclose={() => (isEditingMethod = false)} />
{:else if isEditingMethod && browser.method.name === "lookup"}
  <LookupDialog {browser} current={browser.method} onclose={() => (isEditingMethod = false)} />
{/if}

<style>
  select {
    width: 104px;
  }
  input {
    flex: 1 1 80px;
    width: 80px;
    max-width: 180px;
  }
</style>
