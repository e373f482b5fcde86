<script lang="ts">
  import { backend, type LabelType } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import { TYPES } from "../lib/types";
  import type { Browser } from "../state/browser.svelte";

  let { browser, onclose }: { browser: Browser; onclose: () => void } = $props();
  let newName = $state("");
  const task = new Task();
  const types = new Remote(() => browser.ask(["labels"], backend.labelTypes, browser.id));

  function save(kind: LabelType) {
    return task.run("", () => backend.saveLabelType(browser.id, kind));
  }

  async function add(event: Event) {
    event.preventDefault();
    const isSaved = await save({ id: 0, name: newName, scored_as: "MISC", merged_into: null });
    if (isSaved) newName = "";
  }
</script>

<Dialog title="Types of labels" isWide {onclose}>
  <p class="quiet">
    Changes are saved at once, for all of this collection’s samples. A merge can be taken back.
  </p>
  <div class="scrolls">
    <table>
      <thead><tr><th>Name</th><th>Scored as</th><th>Merged into</th></tr></thead>
      <!-- After a refusal, the fields show again what is stored. -->
      {#key task.problem}<tbody>
          {#each types.value ?? [] as kind (kind.id)}
            <tr>
              <td>
                <input
                  aria-label="Name of {kind.name}"
                  value={kind.name}
                  onchange={(event) => save({ ...kind, name: event.currentTarget.value })}
                />
              </td>
              <td>
                <select
                  aria-label="Score {kind.name} as"
                  disabled={kind.merged_into !== null}
                  bind:value={() => kind.scored_as, (scored_as) => save({ ...kind, scored_as })}
                >
                  {#each TYPES as [code, name] (code)}<option value={code}>{name}</option>{/each}
                  <option value={null}>No name: not scored</option>
                </select>
              </td>
              <td>
                <select
                  aria-label="Merge {kind.name} into"
                  bind:value={
                    () => kind.merged_into, (merged_into) => save({ ...kind, merged_into })
                  }
                >
                  <option value={null}>Not merged</option>
                  {#each types.value?.filter(({ id }) => id !== kind.id) ?? [] as { id, name } (id)}
                    <option value={id}>{name}</option>
                  {/each}
                </select>
              </td>
            </tr>
          {/each}
        </tbody>{/key}
    </table>
  </div>
  <div class="row">
    <input
      aria-label="New type"
      placeholder="New type"
      bind:value={newName}
      onkeydown={(event) => event.key === "Enter" && add(event)}
    />
    <button type="button" class="button" disabled={!newName.trim()} onclick={add}>Add</button>
  </div>
  {#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
</Dialog>

<style>
  td {
    padding-block: var(--space-1);
  }
  td > * {
    width: 100%;
  }
</style>
