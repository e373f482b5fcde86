<script lang="ts">
  import { backend, type Finding } from "../backend";
  import { counted } from "../lib/format";
  import { Task } from "../lib/task.svelte";
  import { jobs } from "../state/jobs.svelte";

  const task = new Task();
  let findings = $state.raw<Finding[]>([]);

  async function check(repair: boolean) {
    const outcome = await jobs.finish(await backend.check(repair), "checked");
    findings = outcome.report.findings;
    const found = findings.length > 0 ? counted(findings.length, "fault") : "no faults";
    return `Checked ${counted(outcome.report.files, "file")}, and found ${found}.`;
  }
</script>

<div class="row">
  <button
    type="button"
    class="button"
    disabled={task.isBusy}
    onclick={() => task.run("Checking…", () => check(false))}
  >
    Check the library
  </button>
  {#if findings.some((found) => found.can_be_repaired && !found.is_repaired)}
    <button
      type="button"
      class="button primary"
      disabled={task.isBusy}
      onclick={() => task.run("Repairing…", () => check(true))}
    >
      Repair
    </button>
  {/if}
  <span class="quiet" role="status">
    {task.status || "Looks for damage in every file, and changes nothing."}
  </span>
</div>
{#each findings as { place, fault, advice, is_repaired }, index (index)}
  <p class={{ notice: !is_repaired }}>
    {place}: {fault}
    {advice}
    {#if is_repaired}<strong>Repaired.</strong>{/if}
  </p>
{/each}
{#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}

<style>
  div {
    padding-top: var(--space-3);
    border-top: 1px solid var(--line);
  }
</style>
