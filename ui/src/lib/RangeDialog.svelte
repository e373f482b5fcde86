<script lang="ts">
  import { untrack } from "svelte";
  import type { Span } from "../backend";
  import Dialog from "./Dialog.svelte";
  import { dateRange } from "./format";

  interface Props {
    days: [string, string];
    span: Span;
    onchoose: (span: Span) => void;
    onclose: () => void;
  }

  let { days, span, onchoose, onclose }: Props = $props();
  const day = (label: string | null, otherwise: string) =>
    label && label !== "undated" ? label.slice(0, 10) : otherwise;
  let { first, last } = $state(
    untrack(() => ({ first: day(span.first, days[0]), last: day(span.last, days[1]) })),
  );
</script>

<Dialog
  title="Choose days"
  action={["Show", () => onchoose(first <= last ? { first, last } : { first: last, last: first })]}
  {onclose}
>
  <div class="row">
    <label class="field">From <input type="date" required bind:value={first} /></label>
    <label class="field">To <input type="date" required bind:value={last} /></label>
  </div>
  <p class="quiet">
    The collection covers {dateRange(...days)}. In the chart, Shift and a click also selects a
    range.
  </p>
</Dialog>
