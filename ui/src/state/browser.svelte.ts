import {
  backend,
  type Collection,
  type Correction,
  type Filter,
  type Method,
  type Order,
  type PostQuery,
  type Span,
  type Unit,
  type View,
} from "../backend";
import { Bench } from "./bench.svelte";
import { jobs } from "./jobs.svelte";
import { notices } from "./notices.svelte";

export const WHOLE: Span = { first: null, last: null };
export const only = (label: string): Span => ({ first: label, last: label });

/** Showing a part-done analysis asks for every screen again, so that is not done after every batch. */
const LEAST_REFRESH_MS = 4_000;

/** What the Posts screen is narrowed to, besides the filters. */
export type PostScope = Omit<PostQuery, "view">;
const ALL_POSTS: PostScope = { span: WHOLE, entities: [], search: "", import: null };

/** How the user is looking at one collection. */
export class Browser {
  readonly id: number;
  readonly bench: Bench;
  collection: Collection;
  method: Method;
  unit = $state<Unit>("day");
  filter = $state.raw<Filter>({
    kind: "names",
    types: [],
    without_retweets: false,
    languages: { which: "own" },
  });
  order = $state<Order>("posts");
  /** `null` for the period that the collection opens on. */
  span = $state.raw<Span | null>(null);
  chartStart = $state<string | null>(null);
  entity = $state<string | null>(null);
  postScope = $state.raw(ALL_POSTS);
  otherLanguages = $state.raw<Record<string, number>>({});
  /** Rises whenever stored results or corrections have changed. */
  revision = $state(0);
  analysis = $state<"running" | "done" | "stopped">("done");
  #zone = $state<string | null>(null);
  #analyses = 0;
  #analysedPosts = 0;

  constructor(collection: Collection) {
    this.id = collection.id;
    this.bench = new Bench(collection.id);
    this.collection = $state.raw(collection);
    this.method = $state.raw(collection.method);
  }

  get zone() {
    return this.#zone ?? this.collection.timezone;
  }

  get view(): View {
    return {
      collection: this.id,
      method: this.method,
      zone: this.#zone,
      unit: this.unit,
      filter: this.filter,
    };
  }

  /** TwiNER scores its own batches: single days in the collection's zone. */
  get hasScores() {
    const isOneDay =
      this.unit === "day" &&
      (!this.span || (!!this.span.first && this.span.first === this.span.last));
    return (
      this.method.name === "twiner" &&
      isOneDay &&
      this.zone === this.collection.timezone &&
      this.filter.kind === "names"
    );
  }

  get shownOrder(): Order {
    return this.order === "score" && !this.hasScores ? "posts" : this.order;
  }

  setZone(zone: string) {
    this.#zone = zone === this.collection.timezone ? null : zone;
    this.chartStart = null;
  }

  setFilter(change: Partial<Filter>) {
    this.filter = { ...this.filter, ...change };
  }

  openDay(day?: string) {
    [this.unit, this.span, this.chartStart] = ["day", day ? only(day) : null, null];
  }

  showPosts(scope: Partial<PostScope>) {
    this.postScope = { ...ALL_POSTS, ...scope };
  }

  async setMethod(method: Method) {
    await backend.setMethod(this.id, method);
    const wasPaper = this.method.name === "twiner" && this.method.paper;
    this.method = method;
    if (method.name === "twiner") this.setFilter({ types: [] });
    if (method.name === "twiner" && method.paper && !wasPaper) this.order = "score";
    this.analyze();
  }

  /** Reloads, and analyses new posts unless the user has cancelled that. */
  catchUp() {
    this.revision += 1;
    if (this.analysis !== "stopped" || this.#analysedPosts !== this.collection.posts)
      this.analyze();
  }

  analyze() {
    if (this.collection.problem) return;
    const attempt = ++this.#analyses;
    let refreshed = 0;
    const showPart = () => {
      if (Date.now() - refreshed > LEAST_REFRESH_MS)
        [refreshed, this.revision] = [Date.now(), this.revision + 1];
    };
    [this.analysis, this.#analysedPosts] = ["running", this.collection.posts];
    void notices.attempt(async () => {
      let ending: "done" | "stopped" = "stopped";
      try {
        const job = await backend.analyze(this.id, this.method);
        if (job !== null) await jobs.finish(job, showPart).finally(() => (this.revision += 1));
        ending = "done";
      } finally {
        if (attempt === this.#analyses) this.analysis = ending;
      }
    });
  }

  async correct(correction: Correction) {
    const { id, description } = await backend.correct(this.id, this.method, correction);
    this.revision += 1;
    notices.show({ text: `${description}.`, action: ["Undo", () => this.undo(id)] });
  }

  /** Undoes a correction, or the latest. */
  async undo(id: number | null = null) {
    const { description, correction } = await backend.undoCorrection(this.id, id);
    this.revision += 1;
    notices.show({
      text: `Undone: ${description}.`,
      action: ["Redo", () => this.correct(correction)],
    });
  }

  /** A call for {@link Remote} that is made again whenever stored data changes. */
  ask<A extends unknown[], T>(command: (...values: A) => Promise<T>, ...values: A) {
    void this.revision;
    return () => command(...values);
  }

  async setWatched(entity: string, isWatched: boolean) {
    await backend.setWatched(this.id, this.method, entity, isWatched);
    this.revision += 1;
  }
}
