<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    items: [name: string, choose: () => void][];
    /** The class of the button that opens it. */
    look?: string;
    children: Snippet;
  }

  let { label, items, look = "button", children }: Props = $props();
  let opener: HTMLButtonElement;
  let place = $state<DOMRect>();

  function close() {
    place = undefined;
    opener.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    const current = document.activeElement;
    const next = {
      ArrowDown: current?.nextElementSibling,
      ArrowUp: current?.previousElementSibling,
    }[event.key];
    if (event.key === "Escape" || event.key === "Tab") close();
    else if (next instanceof HTMLElement) next.focus();
    if (event.key !== "Enter" && event.key !== " ") event.preventDefault();
    event.stopPropagation();
  }
</script>

<button
  bind:this={opener}
  class={look}
  aria-label={label}
  aria-haspopup="menu"
  aria-expanded={!!place}
  onclick={() => (place = opener.getBoundingClientRect())}
>
  {@render children()}
</button>
{#if place}
  <div class="outside" role="presentation" onclick={close}></div>
  <div
    role="menu"
    tabindex="-1"
    {onkeydown}
    style:top="{Math.min(place.bottom + 4, innerHeight - 28 * items.length - 16)}px"
    style:left="{Math.min(place.left, innerWidth - 208)}px"
    {@attach (menu) => menu.querySelector("button")?.focus()}
  >
    {#each items as [name, choose] (name)}
      <button
        role="menuitem"
        onclick={() => {
          close();
          choose();
        }}
      >
        {name}
      </button>
    {/each}
  </div>
{/if}

<style>
  .outside {
    position: fixed;
    inset: 0;
    z-index: 3;
  }
  [role="menu"] {
    position: fixed;
    z-index: 3;
    display: grid;
    width: 200px;
    padding: var(--space-1);
    border: 1px solid var(--line-control);
    border-radius: var(--radius);
    background: var(--bg);
  }
  [role="menuitem"] {
    height: var(--row-height);
    padding: 0 var(--space-2);
    border-radius: var(--radius-sm);
  }
  [role="menuitem"]:hover {
    background: var(--accent-bg);
  }
</style>
