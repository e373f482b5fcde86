<!-- A field for an entity's name, with the collection's matching entities to pick from. -->
<script lang="ts">
  import { backend, type BriefEntity } from "../backend";
  import { counted } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import type { Browser } from "../state/browser.svelte";

  const MOST_OFFERED = 5;

  interface Props {
    browser: Browser;
    label: string;
    value: string;
    /** The keys of the entities that are not offered. */
    except?: string[];
    /** Takes the picked entity, whose name otherwise fills the field. */
    onpick?: (picked: BriefEntity) => void;
  }

  let { browser, label, value = $bindable(), except = [], onpick }: Props = $props();
  const matches = new Remote(() =>
    browser.askResults(backend.findEntities, browser.query(), value),
  );

  const offered = $derived(
    (matches.value ?? []).filter(({ entity }) => !except.includes(entity)).slice(0, MOST_OFFERED),
  );

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || !onpick) return;
    event.preventDefault();
    if (offered[0] && !matches.isLoading) onpick(offered[0]);
  }
</script>

<label class="field">
  {label} <input bind:value placeholder="Type a name" autocomplete="off" {onkeydown} />
</label>
<ul>
  {#each offered as match (match.entity)}
    <li>
      <button
        type="button"
        class="row"
        onclick={() => (onpick ? onpick(match) : (value = match.name))}
      >
        <span class="clip">{match.name}</span><TypeBadge type={match.entity_type} />
        <span class="quiet end number">{counted(match.posts, "post")}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    height: 130px;
  }
  button {
    width: 100%;
    height: 26px;
    padding: 0 var(--space-2);
    border-radius: var(--radius-sm);
  }
  button:hover {
    background: var(--accent-bg);
  }
</style>
