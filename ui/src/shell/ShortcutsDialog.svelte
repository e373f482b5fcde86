<script lang="ts">
  import { KEYS } from "../label/keys";
  import Dialog from "../lib/Dialog.svelte";

  const CTRL = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";
  const GROUPS: Record<string, typeof KEYS> = {
    Everywhere: [
      [[CTRL, "O"], "Import files"],
      [[CTRL, "1–6"], "Go to a screen"],
      [[CTRL, "F"], "Search entities or posts"],
      [[CTRL, "Z"], "Undo a correction or label"],
      [[CTRL, "Q"], "Quit"],
      [["Tab"], "Next control"],
      [["Esc"], "Close a dialog"],
    ],
    Reviewing: [
      [["Y"], "Merge, or count the name"],
      [["1–4"], "Count it with that type"],
      [["N"], "Keep apart, or leave it out"],
      [["↑", "↓"], "Previous, next"],
      [["Z"], "Undo the last answer"],
    ],
    Labelling: [
      [["1–9"], "Label with that type"],
      [["0"], "Label without a type"],
      [["Enter"], "Save, and go on"],
      [["S"], "Skip"],
      ...KEYS,
    ],
  };

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="Keyboard shortcuts" isWide {onclose}>
  <div class="columns">
    {#each Object.entries(GROUPS) as [title, shortcuts] (title)}
      <section class="stack">
        <h3>{title}</h3>
        <dl class="terms">
          {#each shortcuts as [keys, does] (does)}
            <dt class="row">
              {#each keys as key (key)}<kbd>{key}</kbd>{/each}
            </dt>
            <dd>{does}</dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>
