/** The one module that calls the backend. */
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { events, type Action, type AppError, type LibraryChange } from "./bindings";

export { commands as backend, GUIDELINES, TWINER_DEFAULTS } from "./bindings";
export type * from "./bindings";

export function asError(thrown: unknown): AppError {
  const isOurs = typeof thrown === "object" && thrown !== null && "code" in thrown;
  return isOurs ? (thrown as AppError) : { code: "failed", message: String(thrown) };
}

/** Reports whether files are held over the window, and their paths when they are dropped. */
export function watchDrops(hover: (isOver: boolean) => void, drop: (paths: string[]) => void) {
  return getCurrentWebview().onDragDropEvent(({ payload }) => {
    hover(payload.type === "enter" || payload.type === "over");
    if (payload.type === "drop" && payload.paths.length > 0) drop(payload.paths);
  });
}

/** Reports what is chosen in the menu bar. */
export function watchActions(act: (action: Action) => void) {
  return events.action.listen(({ payload }) => act(payload));
}

/** Reports every write to the library, by this program or another, once its result can be read. */
export function watchChanges(hear: (changes: LibraryChange[]) => void) {
  return events.changed.listen(({ payload }) => hear(payload));
}
