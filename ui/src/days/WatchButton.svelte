<script lang="ts">
  import type { EntityRow } from "../backend";
  import Icon from "../lib/Icon.svelte";
  import type { Browser } from "../state/browser.svelte";
  import { notices } from "../state/notices.svelte";

  let { browser, row }: { browser: Browser; row: EntityRow } = $props();
</script>

<button
  class="icon-button"
  aria-label="Watch {row.name}"
  title={row.is_watched ? "Stop watching" : "Watch"}
  aria-pressed={row.is_watched}
  onclick={() => notices.attempt(() => browser.setWatched(row.entity, !row.is_watched))}
>
  <Icon name="star" filled={row.is_watched} />
</button>

<style>
  [aria-pressed="false"] {
    color: var(--mark);
  }
</style>
