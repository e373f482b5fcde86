import type { Action } from "../backend";
import { library } from "../state/library.svelte";
import { notices } from "../state/notices.svelte";

/** Carries out a choice from the menu bar. */
export function act(action: Action): unknown {
  if (document.querySelector("dialog")) return;
  switch (action) {
    case "import":
    case "import_folder":
      return library.chooseFiles(action === "import_folder");
    case "import_labels":
      return library.chooseLabels();
    case "open_collection":
      return library.openSaved();
    case "save_collection":
      if (!library.browser) return notices.show({ text: "There is no collection to save yet." });
      return library.save(library.browser.collection);
    case "upkeep":
    case "shortcuts":
    case "about":
      library.dialog = action;
      return;
    case "quit":
      return;
    default:
      library.screen = action;
  }
}
