<script lang="ts">
  import type { Snippet } from "svelte";
  import { Task } from "./task.svelte";

  interface Props {
    title: string;
    /** The main button, and what it does. If that throws, the dialog stays and says why. */
    action?: [label: string, run: () => unknown];
    isWide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  let { title, action, isWide = false, onclose, children }: Props = $props();
  let dialog: HTMLDialogElement;
  const task = new Task();

  $effect(() => dialog.showModal());

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const hasWorked = await task.run("", () => action?.[1]());
    if (hasWorked) dialog?.close();
  }
</script>

<dialog bind:this={dialog} {onclose} aria-label={title} class={{ wide: isWide }}>
  <form class="stack" onsubmit={submit}>
    <h2>{title}</h2>
    {@render children()}
    {#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
    <div class="row buttons">
      <button type="button" class="button end" onclick={() => dialog.close()}>
        {action ? "Cancel" : "Close"}
      </button>
      {#if action}<button class="button primary" disabled={task.isBusy}>{action[0]}</button>{/if}
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 420px;
    padding: var(--space-5) var(--space-5) 0;
    scroll-padding-bottom: 60px;
    border: 1px solid var(--line-control);
    border-radius: var(--radius);
    background: var(--bg);
    color: inherit;
    overflow-wrap: anywhere;
  }
  .buttons {
    position: sticky;
    bottom: 0;
    margin-top: calc(-1 * var(--space-2));
    padding-block: var(--space-2) var(--space-4);
    background: var(--bg);
  }
  .wide {
    width: 760px;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 40%);
  }
</style>
