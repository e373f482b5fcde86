<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";
  import { backend } from "../backend";

  const isDark = new MediaQuery("prefers-color-scheme: dark");
  /** A chosen theme also changes what the media query says. */
  const systemTheme = isDark.current ? "dark" : "light";
  let chosen = $state(localStorage.getItem("theme"));
  const theme = $derived(chosen || (isDark.current ? "dark" : "light"));
  const other = $derived(theme === "dark" ? "light" : "dark");

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme;
  });

  $effect(() => void backend.setTheme(chosen ? chosen === "dark" : null));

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
