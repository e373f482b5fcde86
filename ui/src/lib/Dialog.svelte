<script lang="ts">
  import type { Snippet } from "svelte";
  import { asError } from "../backend";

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
  let problem = $state("");
  let isBusy = $state(false);

  $effect(() => dialog.showModal());

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    isBusy = true;
    try {
      await action?.[1]();
      dialog?.close();
    } catch (thrown) {
      problem = asError(thrown).message;
    }
    isBusy = false;
  }
</script>

<dialog bind:this={dialog} {onclose} aria-label={title} class={{ wide: isWide }}>
  <form class="stack" onsubmit={submit}>
    <h2>{title}</h2>
    {@render children()}
    {#if problem}<p class="notice" role="alert">{problem}</p>{/if}
    <div class="row buttons">
      <button type="button" class="button end" onclick={() => dialog.close()}>
        {action ? "Cancel" : "Close"}
      </button>
      {#if action}<button class="button primary" disabled={isBusy}>{action[0]}</button>{/if}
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
