<script lang="ts">
  import { untrack } from "svelte";
  import type { LabelledPeriod } from "../backend";
  import type { Browser } from "../state/browser.svelte";
  import Dialog from "./Dialog.svelte";
  import { dateRange } from "./format";
  import { UNDATED, type Period } from "./periods";

  interface Props {
    browser: Browser;
    /** The collection's first and last. */
    days: [string, string];
    /** The period that the fields start from. */
    shown?: LabelledPeriod;
    onchoose: (period: Period) => void;
    onclose: () => void;
  }

  let { browser, days, shown, onchoose, onclose }: Props = $props();
  let first = $state(untrack(() => dayOf(shown?.first) ?? days[0]));
  let last = $state(untrack(() => dayOf(shown?.last) ?? days[1]));

  function dayOf(label?: string | null): string | undefined {
    return label === UNDATED ? undefined : label?.slice(0, 10);
  }

  async function choose() {
    if (first <= last) onchoose(await browser.daysBetween(first, last));
    else onchoose(await browser.daysBetween(last, first));
  }
</script>

<Dialog title="Choose days" action={["Show", choose]} {onclose}>
  <div class="row">
    <label class="field">From <input type="date" required bind:value={first} /></label>
    <label class="field">To <input type="date" required bind:value={last} /></label>
  </div>
  <p class="quiet">
    The collection covers {dateRange(...days)}. In the chart, Shift and a click also selects a
    range.
  </p>
</Dialog>
