<script lang="ts">
  import type { Field, FilePreview, ReadOptions } from "../backend";

  const FIELDS: [Field, string][] = [
    ["text", "Text"],
    ["time", "Time"],
    ["author", "Author"],
    ["id", "Post id"],
    ["retweet", "Retweet"],
    ["language", "Language"],
  ];

  let {
    sample,
    onchange,
  }: { sample: FilePreview; onchange: (columns: ReadOptions["columns"]) => void } = $props();
  const { column_names, columns, options, date_order } = $derived(sample.description);
  const columnOf = (field: Field) =>
    [...options.columns, ...columns].find(([known]) => known === field)?.[1] ?? "";

  /** What was found about a field, and whether the user should check it. */
  function finding(field: Field): [string, boolean?] {
    const { tally, rows } = sample;
    if (rows.length === 0) return [""];
    if (field === "time" && tally.times_from_ids > 0) return ["Taken from the posts’ ids"];
    if (field === "time" && date_order)
      return [`Read as ${date_order === "day_first" ? "day/month" : "month/day"}/year`];
    if (field === "id" && tally.rounded_ids > 0)
      return ["Some were rounded by a spreadsheet, and are not used", true];
    if (columnOf(field) !== "") return [""];
    if (field === "time") return ["The posts will be ranked together, without days", true];
    if (field === "retweet") return ["Told by “RT @name:” in the text"];
    if (field === "language") return ["Told from the text"];
    return [field === "id" ? "Duplicates are told by time, author and text" : ""];
  }

  function noColumnName(field: Field): string {
    if (columns.length > 0 || field === "time") return "No column";
    return field === "text" ? "Choose…" : "Not chosen";
  }

  function choose(field: Field, name: string) {
    onchange([...options.columns.filter(([other]) => other !== field), [field, name || null]]);
  }
</script>

<section>
  <h2>Columns</h2>
  <table>
    <thead>
      <tr>
        <th class="field-name">Field</th><th class="column">Column in the file</th><th>
          What was found
        </th>
      </tr>
    </thead>
    <tbody>
      {#each FIELDS as [field, name] (field)}
        {const [text, isDoubtful] = $derived(finding(field))}
        <tr>
          <td>
            {name}
            {#if field === "text"}<span class="quiet">required</span>{/if}
          </td>
          <td>
            <select
              aria-label="{name} column"
              value={columnOf(field)}
              onchange={(event) => choose(field, event.currentTarget.value)}
            >
              <option value="" disabled={field === "text"}>
                {noColumnName(field)}
              </option>
              {#each new Set(column_names) as column (column)}<option value={column}>
                  {column}
                </option>{/each}
            </select>
          </td>
          <td class={isDoubtful ? "warning" : "quiet"}>{text}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  table {
    table-layout: fixed;
  }
  td {
    height: 36px;
  }
  :is(td, th):first-child {
    padding-left: 0;
  }
  .field-name {
    width: 110px;
  }
  .column {
    width: 190px;
  }
  select {
    width: 100%;
  }
</style>
