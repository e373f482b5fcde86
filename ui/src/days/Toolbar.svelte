<script lang="ts">
  import type { Order } from "../backend";
  import Filters from "../lib/Filters.svelte";
  import Icon from "../lib/Icon.svelte";
  import Segmented from "../lib/Segmented.svelte";
  import { ORDERS, TYPES } from "../lib/types";
  import LookupDialog from "../lookup/LookupDialog.svelte";
  import type { Browser } from "../state/browser.svelte";
  import type { MethodName } from "../state/methods";
  import { notices } from "../state/notices.svelte";
  import TwinerDialog from "./TwinerDialog.svelte";

  const NAMES: Record<MethodName, string> = {
    hybrid: "Hybrid",
    twiner: "TwiNER",
    lookup: "Lookup",
  };

  interface Props {
    browser: Browser;
    isEditingMethod: boolean;
    onexport?: () => void;
  }

  let { browser, isEditingMethod = $bindable(), onexport }: Props = $props();
  const orders = $derived(
    (Object.entries(ORDERS) as [Order, string][]).filter(
      ([order]) => order !== "score" || browser.hasScores,
    ),
  );

  function chooseKind(choice: string) {
    const kind = choice === "accounts" || choice === "cashtags" ? choice : "names";
    if (kind !== browser.filter.kind) {
      browser.entity = null;
      browser.ticked = [];
    }
    browser.setFilter({
      kind,
      types: TYPES.map(([code]) => code).filter((code) => code === choice),
    });
  }
</script>

<div class="toolbar">
  <Segmented
    label="Method"
    options={Object.entries(NAMES) as [MethodName, string][]}
    value={browser.method.name}
    onchange={(name) => notices.attempt(() => browser.chooseMethod(name))}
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
    value={browser.rankingFilter.types[0] ?? browser.filter.kind}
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
    bind:value={browser.matching}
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
