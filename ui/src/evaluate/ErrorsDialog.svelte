<script lang="ts">
  import {
    backend,
    type ErrorKind,
    type EvaluationQuery,
    type SpanError,
    type SystemResult,
  } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { number } from "../lib/format";
  import MarkedText from "../lib/MarkedText.svelte";
  import { Remote } from "../lib/remote.svelte";
  import Segmented from "../lib/Segmented.svelte";
  import TypeBadge from "../lib/TypeBadge.svelte";
  import { library } from "../state/library.svelte";
  import { notices } from "../state/notices.svelte";
  import { systemName } from "./names";

  const PAGE_ROWS = 200;
  const KINDS: Record<ErrorKind, string> = {
    missed: "Missed",
    not_a_name: "Not a name",
    wrong_edges: "Wrong edges",
    wrong_type: "Wrong type",
  };

  interface Props {
    system: SystemResult;
    query: EvaluationQuery;
    onexplain: (position: number) => void;
    onclose: () => void;
  }

  let { system, query, onexplain, onclose }: Props = $props();
  let kind = $state("all");
  let rows = $state(PAGE_ROWS);
  let opened = $state.raw<SpanError>();
  const ofKind = (kind: string) =>
    system.errors.filter((error) => kind === "all" || error.kind === kind);
  const options = $derived(
    Object.entries({ all: "All", ...KINDS })
      .filter(([kind]) => ofKind(kind).length > 0)
      .map(([kind, name]): [string, string] => [kind, `${name} ${number(ofKind(kind).length)}`]),
  );
  const post = new Remote(() => {
    const at = opened?.position;
    return at === undefined
      ? undefined
      : () => backend.labelledPost(query.sample, query.annotator, at);
  });

  function explain(position: number) {
    onexplain(position);
    onclose();
    setTimeout(() => document.getElementById("explain")?.scrollIntoView());
  }
</script>

<Dialog title="Errors of {systemName(system.method)}" isWide {onclose}>
  <div class="row">
    <Segmented label="Kind of error" {options} value={kind} onchange={(value) => (kind = value)} />
  </div>
  <div class="scrolls">
    <table aria-label="Errors">
      <thead><tr><th>Post</th><th>Error</th><th>Labelled</th><th>Found</th></tr></thead>
      <tbody>
        {#each ofKind(kind).slice(0, rows) as error (error)}
          {const { position } = $derived(error)}
          <tr>
            <td>
              <button
                type="button"
                class="link"
                aria-expanded={error === opened}
                onclick={() => (opened = error === opened ? undefined : error)}
              >
                Post {position + 1}
              </button>
            </td>
            <td class="quiet">{KINDS[error.kind]}</td>
            {#each [error.labelled, error.found] as span, side (side)}
              <td>
                {#if span}<bdi>{span[0]}</bdi> <TypeBadge type={span[1]} />{/if}
              </td>
            {/each}
          </tr>
          {#if error === opened && post.value?.position === position}
            <tr>
              <td colspan="4" class="post">
                <MarkedText post={post.value} />
                <div class="row">
                  <button type="button" class="link" onclick={() => explain(position)}>
                    Explain
                  </button>
                  <button
                    type="button"
                    class="link"
                    onclick={() =>
                      notices.attempt(() =>
                        library.editLabels(query.sample, query.annotator, position),
                      )}
                  >
                    Edit in Label
                  </button>
                </div>
              </td>
            </tr>
          {/if}
        {/each}
      </tbody>
    </table>
    {#if ofKind(kind).length > rows}
      <button type="button" class="link" onclick={() => (rows += 5 * PAGE_ROWS)}>Show more</button>
    {/if}
  </div>
</Dialog>

<style>
  .post {
    padding: var(--space-2);
    background: var(--bg-subtle);
  }
</style>
