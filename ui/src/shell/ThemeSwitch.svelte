<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";

  const systemIsDark = new MediaQuery("prefers-color-scheme: dark");
  let chosen = $state(localStorage.getItem("theme"));
  const systemTheme = $derived(systemIsDark.current ? "dark" : "light");
  const theme = $derived(chosen || systemTheme);
  const other = $derived(theme === "dark" ? "light" : "dark");

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme;
  });

  /** Switching back to the system's theme follows the system again. */
  function toggle() {
    chosen = other === systemTheme ? "" : other;
    localStorage.setItem("theme", chosen);
  }
</script>

<button
  class="icon-button end"
  aria-label="Use the {other} theme"
  title="Use the {other} theme"
  onclick={toggle}
>
  <svg viewBox="0 0 16 16" width="14" aria-hidden="true">
    <circle cx="8" cy="8" r="6" fill="none" stroke="currentColor" stroke-width="1.5" />
    <path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor" />
  </svg>
</button>
