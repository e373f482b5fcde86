<script lang="ts">
  import { backend, type JobStatus } from "../backend";
  import { timeLeft } from "../lib/format";
  import { jobs } from "../state/jobs.svelte";

  function status({ is_waiting, fraction, seconds_left }: JobStatus): string {
    if (is_waiting) return "waiting";
    const parts = [
      fraction !== null && `${Math.floor(100 * fraction)}%`,
      seconds_left !== null && timeLeft(seconds_left),
    ];
    return parts.filter(Boolean).join(" · ");
  }
</script>

{#if jobs.running.length > 0}
  <section class="stack" aria-label="Background jobs">
    <h3 class="quiet">Background jobs</h3>
    {#each jobs.running as job (job.id)}
      <div>
        <div class="row">
          <strong class="clip" title={job.stage}>{job.stage}</strong>
          <button class="link end" onclick={() => backend.cancelJob(job.id)}>Cancel</button>
        </div>
        <div class="row quiet">
          <span class="clip">{job.subject}</span><span class="end number">{status(job)}</span>
        </div>
        {#if !job.is_waiting}
          <div
            class="bar"
            role="progressbar"
            aria-label={job.stage}
            aria-valuenow={Math.floor(100 * (job.fraction ?? 0))}
          >
            <div style:width="{100 * (job.fraction ?? 0)}%"></div>
          </div>
        {/if}
      </div>
    {/each}
  </section>
{/if}

<style>
  section {
    gap: var(--space-2);
    max-height: 45%;
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--line);
    overflow-y: auto;
    font-size: var(--text-sm);
  }
  strong {
    font-weight: var(--weight-medium);
  }
  .row.quiet {
    font-size: var(--text-xs);
  }
  .bar {
    margin-top: var(--space-1);
    border-radius: 2px;
    background: var(--bg-active);
  }
  .bar div {
    height: 4px;
    border-radius: 2px;
    background: var(--accent);
  }
</style>
