<script lang="ts">
  let {
    label,
    value,
    onchange,
  }: { label: string; value: string; onchange: (zone: string) => void } = $props();

  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // Hundreds of options slow every screen's first paint, so they wait until they are wanted.
  let isWanted = $state(false);
  const zones = $derived(
    new Set(["UTC", own, value, ...(isWanted ? Intl.supportedValuesOf("timeZone") : [])]),
  );
  const want = () => (isWanted = true);
</script>

<select
  aria-label={label}
  title={label}
  {value}
  onpointerenter={want}
  onfocus={want}
  onchange={(event) => onchange(event.currentTarget.value)}
>
  {#each zones as zone (zone)}<option value={zone}>{zone.replaceAll("_", " ")}</option>{/each}
</select>
