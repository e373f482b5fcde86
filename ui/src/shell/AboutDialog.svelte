<script lang="ts">
  import { backend } from "../backend";
  import Dialog from "../lib/Dialog.svelte";
  import { Remote } from "../lib/remote.svelte";

  const CREDITS = [
    [
      "Methods",
      "TwiNER by Li, Weng, He, Yao, Datta, Sun and Lee (SIGIR 2012); the look-up method by Bandyopadhyay, Roy, Mitra and Saha (LWA 2014).",
    ],
    [
      "Knowledge",
      "Titles by Wikipedia’s contributors, through DBpedia (CC BY-SA); word statistics by Explosion (MIT); n-grams by CMU Sphinx (BSD-2); Princeton’s WordNet 3.0.",
    ],
    [
      "Training data",
      "The Broad Twitter Corpus, WNUT 2016 and 2017, Twitter-2015 and -2017, NEEL 2016, IDRISI, WikiGold, Re-DocRED and the ARK Twitter corpus; also model-labelled tweets and Wikipedia sentences.",
    ],
    [
      "Licence",
      "The code is under MIT or Apache-2.0. CREDITS.md, which comes with the program, has the data’s sources and terms.",
    ],
  ];

  let { onclose }: { onclose: () => void } = $props();
  const about = new Remote(() => backend.about);
  const places = $derived([
    ["Library", about.value?.library],
    ["Log", about.value?.logs],
  ]);
</script>

<Dialog title="TwiNER {about.value?.version ?? ''}" isWide {onclose}>
  <p>Finds the people, places and organisations in a collection of posts, on your own computer.</p>
  <dl class="terms">
    {#each [...CREDITS, ...places] as [name, text] (name)}
      <dt>{name}</dt>
      <dd>{text ?? "–"}</dd>
    {/each}
  </dl>
</Dialog>
