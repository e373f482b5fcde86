<script lang="ts">
  interface Props {
    label: string;
    isOn: boolean;
    title?: string;
    onchange: (isOn: boolean) => void;
  }

  let { label, isOn, title, onchange }: Props = $props();
</script>

<button
  class="row"
  role="switch"
  aria-label={label}
  aria-checked={isOn}
  {title}
  onclick={() => onchange(!isOn)}
>
  <span></span>{label}
  {isOn ? "on" : "off"}
</button>

<style>
  button {
    flex: none;
    font-size: var(--text-sm);
  }
  span {
    width: 26px;
    height: 16px;
    border: 1px solid var(--line-control);
    border-radius: 8px;
    background: radial-gradient(circle at 7px, var(--mark) 4.5px, transparent 5.5px);
  }
  [aria-checked="true"] span {
    border-color: var(--accent);
    background: radial-gradient(circle at 17px, var(--on-accent) 4.5px, var(--accent) 5.5px);
  }
</style>
