<script lang="ts">
  import type { Snippet } from "svelte";
  import type { DateOrder, FilePreview, Format, ReadOptions } from "../backend";
  import ZoneSelect from "../lib/ZoneSelect.svelte";

  const FORMATS: [Format, string][] = [
    ["comma", "CSV with commas"],
    ["semicolon", "CSV with semicolons"],
    ["tab", "Tab-separated"],
    ["pipe", "Bar-separated"],
    ["lines", "Plain text, a post a line"],
    ["json", "JSON"],
  ];
  const ENCODINGS =
    "UTF-8 UTF-16LE UTF-16BE windows-1250 windows-1251 windows-1252 windows-1253 windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 macintosh Shift_JIS GBK Big5 EUC-KR".split(
      " ",
    );

  let {
    sample,
    onchange,
    children,
  }: { sample: FilePreview; onchange: (change: Partial<ReadOptions>) => void; children: Snippet } =
    $props();
  const { format, options, date_order } = $derived(sample.description);
  const isText = $derived(!/^(Excel|Parquet)/.test(format));
  const asksOrder = $derived(
    sample.problem?.code === "ambiguous_dates" || options.date_order !== null,
  );
</script>

<div class="settings">
  <label class="field">
    Format
    <select
      disabled={!isText}
      value={options.format ?? ""}
      onchange={(event) =>
        onchange({ format: (event.currentTarget.value as Format) || null, columns: [] })}
    >
      <option value="">{(!options.format && format) || "Find from the content"}</option>
      {#each FORMATS as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
    <span class="quiet">
      {options.format ? "As you chose" : format ? "Found from the content" : "Not recognised"}
    </span>
  </label>
  <label class="field">
    Times in the file are in
    <ZoneSelect
      label="Zone of the file’s times"
      value={options.file_zone ?? "UTC"}
      onchange={(file_zone) => onchange({ file_zone })}
    />
    {#if sample.tally.times_without_zone > 0 && !options.file_zone}<span class="warning">
        Not stated; please check
      </span>
    {:else}<span class="quiet">Unless they name a zone</span>{/if}
  </label>
  {@render children()}
  {#if isText}
    <label class="field">
      Encoding
      <select
        value={options.encoding ?? ""}
        onchange={(event) => onchange({ encoding: event.currentTarget.value || null })}
      >
        <option value="">Find from the content</option>
        {#each ENCODINGS as name (name)}<option>{name}</option>{/each}
      </select>
      {#if sample.tally.undecodable > 0}<span class="warning">
          Some characters cannot be decoded
        </span>{/if}
    </label>
  {/if}
  {#if asksOrder}
    <label class="field">
      Date order
      <select
        value={date_order ?? ""}
        onchange={(event) => onchange({ date_order: event.currentTarget.value as DateOrder })}
      >
        <option value="" disabled>Choose…</option>
        <option value="day_first">Day first: 01/02 is 1 February</option>
        <option value="month_first">Month first: 01/02 is 2 January</option>
        <option value="year_first">Year first: 24/01/02 is 2 January 2024</option>
      </select>
    </label>
  {/if}
</div>

<style>
  .settings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(160px, 1fr));
    gap: var(--space-3);
  }
</style>
