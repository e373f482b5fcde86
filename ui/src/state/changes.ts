/** What the backend says has changed. It is the only reason to ask the same question again. */
import { createSubscriber } from "svelte/reactivity";
import type { LibraryChange, Topic } from "../backend";

type Listener = (changes: LibraryChange[]) => void;

const listeners = new Set<Listener>();

/** Whether any of `changes` may have changed one of `topics`, in one collection or in any. */
export function touches(changes: LibraryChange[], topics: Topic[], collection?: number): boolean {
  return changes.some((change) => {
    const isOnTopic = change.topic === "everything" || topics.includes(change.topic);
    const isAnywhere = collection === undefined || change.collection === null;
    return isOnTopic && (isAnywhere || change.collection === collection);
  });
}

/** Passes the backend's event on to every effect that follows one of its topics. */
export function announce(changes: LibraryChange[]) {
  for (const listener of [...listeners]) listener(changes);
}

/** Makes the effect that calls it run again when one of `topics` changes. */
export function follow(topics: Topic[], collection?: number) {
  const subscribe = createSubscriber((runAgain) => {
    function listener(changes: LibraryChange[]) {
      if (touches(changes, topics, collection)) runAgain();
    }
    listeners.add(listener);
    return () => listeners.delete(listener);
  });
  subscribe();
}
