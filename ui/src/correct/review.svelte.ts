import { SvelteMap } from "svelte/reactivity";
import { backend, type Correction, type Query, type ReviewItem } from "../backend";
import { Remote } from "../lib/remote.svelte";
import { TYPES } from "../lib/types";
import type { Browser } from "../state/browser.svelte";

export type Addition = Extract<Correction, { action: "add" }>;

/** It stays the same while the counts and the words change. */
export function keyOf(item: ReviewItem): string {
  return JSON.stringify(item.no);
}

/** The user's way through the list of doubts. Create it while a component starts. */
export class Review {
  readonly list: Remote<ReviewItem[]>;
  readonly #browser: Browser;
  /** These leave the list at once, so that the next key meets the next item. */
  readonly #answered = new SvelteMap<string, "sent" | "stored">();
  #currentKey = $state<string>();

  constructor(browser: Browser, query: () => Query) {
    this.#browser = browser;
    this.list = new Remote(() => browser.askResults(this.#load.bind(this), query()));
  }

  get items(): ReviewItem[] {
    return (this.list.value ?? []).filter((item) => !this.#answered.has(keyOf(item)));
  }

  /** The item that the keys answer. A new order of the list does not change it. */
  get current(): ReviewItem | undefined {
    return this.items.find((item) => keyOf(item) === this.#currentKey) ?? this.items[0];
  }

  /** For a new name, a yes with each of the types. */
  get typedAnswers(): Addition[] {
    const yes = this.current?.yes;
    const givesTypes = this.#browser.method.name !== "twiner";
    if (yes?.action !== "add" || yes.entity_type !== null || !givesTypes) return [];
    return TYPES.map(([entity_type]) => ({ ...yes, entity_type }));
  }

  select(item: ReviewItem | undefined) {
    this.#currentKey = item && keyOf(item);
  }

  move(step: 1 | -1) {
    this.select(this.#neighbour(step) ?? this.current);
  }

  /** Answers the current item with `correction`, and goes on to the next. */
  async answer(correction: Correction) {
    const item = this.current;
    if (!item) return;
    this.select(this.#neighbour(1) ?? this.#neighbour(-1));
    this.#answered.set(keyOf(item), "sent");
    try {
      await this.#browser.corrections.make(correction);
      this.#answered.set(keyOf(item), "stored");
    } catch (thrown) {
      this.#bringBack(item);
      throw thrown;
    }
  }

  #neighbour(step: 1 | -1): ReviewItem | undefined {
    const { current, items } = this;
    return current && items[items.indexOf(current) + step];
  }

  #bringBack(item: ReviewItem) {
    this.#answered.delete(keyOf(item));
    this.select(item);
  }

  async #load(collection: number, query: Query): Promise<ReviewItem[]> {
    const answeredBefore = new SvelteMap(this.#answered);
    const items = await backend.review(collection, query);
    if (!this.#currentKey) this.select(items[0]);
    // An item that is offered although its answer was stored has had that answer undone.
    for (const item of items.toReversed()) {
      if (answeredBefore.get(keyOf(item)) === "stored") this.#bringBack(item);
    }
    return items;
  }
}
