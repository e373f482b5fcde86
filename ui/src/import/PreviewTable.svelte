<script lang="ts">
  import type { PreviewRow } from "../backend";
  import { dateAndTime } from "../lib/format";

  let { rows }: { rows: PreviewRow[] } = $props();
</script>

<section>
  <h2>Preview <span class="quiet">the first rows, as they will be read</span></h2>
  <table aria-label="Preview">
    <thead>
      <tr>
        <th style:width="44px">Line</th><th style:width="144px">Time (UTC)</th><th
          style:width="120px"
        >
          Author
        </th><th>Text</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as row, index (index)}
        <tr>
          <td class="quiet">{row.line}</td>
          <td>{row.time ? dateAndTime(row.time) : ""}</td>
          <td class="clip">{row.author ? `@${row.author}` : ""}</td>
          <td class={["clip", { warning: row.is_skipped }]} title={row.text}>
            {row.is_skipped ? "Skipped: " : row.is_retweet ? "Retweet: " : ""}{row.text}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  table {
    table-layout: fixed;
    font-size: var(--text-sm);
  }
  :is(td, th):first-child {
    padding-left: 0;
  }
</style>
