<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: [Value, string][];
    value: Value;
    onchange: (value: Value) => void;
  }

  let { label, options, value, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as [option, name] (option)}
    <button type="button" aria-pressed={option === value} onclick={() => onchange(option)}>
      {name}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    border-radius: var(--radius);
    background: var(--bg-active);
  }
  button {
    height: var(--control-height);
    padding: 0 var(--space-2);
    border: 1px solid transparent;
    border-radius: var(--radius);
    color: var(--text-2);
    font-size: var(--text-sm);
    font-weight: var(--weight-medium);
  }
  [aria-pressed="true"] {
    border-color: var(--line-control);
    background: var(--bg);
    color: var(--text);
  }
</style>
