<script lang="ts">
  import { untrack } from "svelte";
  import { backend, type LookupSettings, type Service } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { counted } from "../lib/format";
  import { Remote } from "../lib/remote.svelte";
  import { Task } from "../lib/task.svelte";
  import type { Browser } from "../state/browser.svelte";
  import Abbreviations from "./Abbreviations.svelte";
  import IndexFiles from "./IndexFiles.svelte";

  let {
    browser,
    current,
    onclose,
  }: { browser: Browser; current: LookupSettings; onclose: () => void } = $props();
  const settings: LookupSettings = $state(untrack(() => ({ ...current })));
  const edited = $state<{ mediawiki?: Service; searxng?: Service }>({});
  const setup = new Remote(() => browser.ask(["sources"], backend.lookupSetup));
  const task = new Task();
  const online = $derived(settings.source === "offline" ? undefined : settings.source);
  const service = $derived(online && (edited[online] ?? setup.value?.[online]));

  function edit(change: Partial<Service>) {
    if (online && service) edited[online] = { ...service, ...change };
  }

  async function apply() {
    for (const kind of ["mediawiki", "searxng"] as const)
      if (edited[kind]) await backend.setService(kind, edited[kind]);
    await browser.setMethod({ ...settings, name: "lookup" });
  }
</script>

<Dialog title="Lookup settings" action={["Apply", apply]} {onclose}>
  <label class="row">
    <input type="checkbox" bind:checked={settings.paper} /> Exactly as published (Bandyopadhyay et al.
    2014)
  </label>
  <p class="quiet">
    {settings.paper
      ? "Only the sentences vote, and a name that finds none is dropped."
      : "Each name is looked up in well-formed sentences. They vote on its type, and so does its post."}
  </p>
  <label class="field">
    Sentences from
    <select bind:value={settings.source}>
      <option value="offline">An index on this computer</option>
      <option value="mediawiki">Wikipedia, or another MediaWiki site</option>
      <option value="searxng">The web, through your own SearXNG</option>
    </select>
  </label>
  {#if service}
    <label class="field">
      Address
      <input
        placeholder="http://localhost:8888"
        bind:value={() => service.url, (url) => edit({ url, is_on: false })}
      />
    </label>
    {#if online === "mediawiki"}
      <label class="field">
        Your e-mail address, web page or wiki name
        <input bind:value={() => service.contact, (contact) => edit({ contact })} />
        <span class="quiet">It goes with each request, as these sites ask.</span>
      </label>
    {/if}
    <label class="row notice">
      <input type="checkbox" bind:checked={() => service.is_on, (is_on) => edit({ is_on })} />
      Send the names in my posts to this address{online === "searxng"
        ? " and its search engines, and fetch their result pages"
        : ""}. They show what I am studying.
    </label>
    <p class="quiet">
      Each name is sent once, at up to three a second.
      {#if setup.value?.cached_answers}
        <button type="button" class="link" onclick={() => task.run("", backend.forgetAnswers)}>
          Forget {counted(setup.value.cached_answers, "stored answer")}
        </button>
      {/if}
    </p>
    {#if task.problem}<p class="notice" role="alert">{task.problem}</p>{/if}
  {:else if setup.value}
    <IndexFiles files={setup.value.files} />
  {:else if setup.error}<p class="notice">{setup.error.message}</p>{/if}
  {#if setup.value}<Abbreviations own={setup.value.abbreviations} />{/if}
</Dialog>
