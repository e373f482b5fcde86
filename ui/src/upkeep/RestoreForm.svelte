<script lang="ts">
  import { backend, type Restore } from "../backend";
  import { Remote } from "../lib/remote.svelte";
  import { jobs } from "../state/jobs.svelte";

  interface Props {
    /** `null` goes on without a backup. */
    backup: string | null;
    title: string;
    onrestore: (request: Restore) => void;
    oncancel: () => void;
  }

  let { backup, title, onrestore, oncancel }: Props = $props();
  let collection = $state<string | null>(null);
  let replace = $state(false);

  const request = $derived({ backup, collection, replace });
  const preview = new Remote(() => {
    const asked = request;
    return () => backend.previewRestore(asked);
  });
  const effect = $derived(preview.value);
  const changesAnything = $derived(
    !!effect && (effect.is_damaged || effect.comes_back.length + effect.lost.length > 0),
  );
  const hasJobs = $derived(jobs.running.length > 0);
</script>

{#snippet parts(heading: string, items: string[], isWarning = false)}
  {#if items.length > 0}
    <div>
      <strong class={{ warning: isWarning }}>{heading}</strong>
      <ul aria-label={heading}>
        {#each items as item, index (index)}<li>{item}</li>{/each}
      </ul>
    </div>
  {/if}
{/snippet}

<section class="stack" aria-label="What restoring changes" aria-busy={preview.isLoading}>
  <p><strong>{title}</strong></p>
  {#if preview.error}
    <p class="notice" role="alert">{preview.error.message}</p>
  {:else if !effect}
    <p class="quiet" role="status">Comparing it with the library…</p>
  {:else}
    {@render parts("Comes back", effect.comes_back)}
    {@render parts("Is lost", effect.lost, true)}
    {@render parts("Stays", effect.stays)}
    <p class="quiet">
      {#if effect.is_damaged}
        The damaged file of labels and corrections is set aside. Your posts stay.
      {:else if changesAnything}
        Names and zones stay as they are, and the present state is backed up first.
      {:else if effect.stays.length > 0}
        Nothing is gone. This backup differs only by your later work.
      {:else}
        The library has all of this backup’s work.
      {/if}
    </p>
    {#if replace || effect.stays.length > 0}
      <label class="row">
        <input type="checkbox" bind:checked={replace} /> Go back on later work too
      </label>
    {/if}
  {/if}
  <div class="row">
    {#if effect && effect.collections.length > 1}
      <select aria-label="What to restore" bind:value={collection}>
        <option value={null}>All collections</option>
        {#each effect.collections as name (name)}<option value={name}>Only {name}</option>{/each}
      </select>
    {/if}
    <button
      type="button"
      class="button primary"
      disabled={preview.isLoading || !changesAnything || hasJobs}
      title={hasJobs ? "Wait for the running jobs, or cancel them" : undefined}
      onclick={() => onrestore(request)}
    >
      Restore
    </button>
    <button type="button" class="button" onclick={oncancel}>Keep as it is</button>
  </div>
</section>

<style>
  ul {
    padding-left: var(--space-4);
    list-style: disc;
  }
  li::first-letter {
    text-transform: uppercase;
  }
</style>
