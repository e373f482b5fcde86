import {
  backend,
  type BriefEntity,
  type Collection,
  type Filter,
  type LibraryChange,
  type Method,
  type Order,
  type Query,
  type Topic,
  type Unit,
} from "../backend";
import { isOneDay, UNDATED, WHOLE, type Period } from "../lib/periods";
import { Analysis } from "./analysis.svelte";
import { Bench } from "./bench.svelte";
import { follow, touches } from "./changes";
import { Corrections } from "./corrections";
import { rememberedMethod, rememberMethod, type MethodName } from "./methods";

export const PAGE_ROWS = 50;

/** What each method reads, besides the posts. */
const INPUTS: Record<MethodName, Topic> = {
  hybrid: "learning",
  twiner: "sources",
  lookup: "sources",
};

/** What the Posts screen is narrowed to, besides the filters. */
export interface PostScope extends Pick<Query, "period" | "entities" | "search" | "import"> {
  /** Only the posts that have one of this entity's spellings, and do not count for it. */
  uncounted?: BriefEntity;
}
const ALL_POSTS = { period: WHOLE, entities: [], search: "", import: null };

/** How the user is looking at one collection. It lasts while they visit others. */
export class Browser {
  readonly id: number;
  readonly bench: Bench;
  readonly analysis: Analysis;
  readonly corrections: Corrections;
  collection: Collection;
  method: Method;
  unit = $state<Unit>("day");
  filter = $state.raw<Filter>({
    kind: "names",
    types: [],
    without_retweets: false,
    languages: { which: "own" },
  });

  /** Of the Days screen. `null` for the period that the collection opens on. */
  period = $state<Period | null>(null);
  /** `null` puts the period in view. */
  chartStart = $state<Period | null>(null);
  order = $state<Order>("posts");
  matching = $state("");
  onlyWatched = $state(false);
  top = $state(PAGE_ROWS);
  /** The key of the entity whose panel is open. */
  entity = $state<string | null>(null);
  /** The review's panel is open, behind any entity's. */
  isReviewing = $state(false);
  /** The rows to correct together. They stay ticked while the user searches for more. */
  ticked = $state.raw<BriefEntity[]>([]);

  postScope = $state.raw<PostScope>(ALL_POSTS);
  otherLanguages = $state.raw<Record<string, number>>({});
  #zone = $state<string | null>(null);

  constructor(collection: Collection) {
    this.id = collection.id;
    this.bench = new Bench(collection.id);
    this.analysis = new Analysis(collection.id);
    this.corrections = new Corrections(collection.id, () => this.method);
    this.collection = $state.raw(collection);
    this.method = $state.raw(collection.method);
    rememberMethod(this.id, this.method);
  }

  get zone() {
    return this.#zone ?? this.collection.timezone;
  }

  /** As the Days screen shows it. TwiNER gives no types, so a chosen type waits for another method. */
  get rankingFilter(): Filter {
    return this.method.name === "twiner" ? { ...this.filter, types: [] } : this.filter;
  }

  /** Whether TwiNER's scores can order each day in the viewing zone. */
  get scoresDays() {
    return this.#ranksTwinersNames && this.zone === this.collection.timezone;
  }

  get #ranksTwinersNames() {
    return this.method.name === "twiner" && this.filter.kind === "names";
  }

  /** TwiNER scores its own batches: single days in the collection's zone, and undated posts. */
  get hasScores() {
    if (this.period === null) return this.scoresDays && this.unit === "day";
    const isBatch = this.period === UNDATED || isOneDay(this.period, this.collection.timezone);
    return this.#ranksTwinersNames && isBatch;
  }

  get shownOrder(): Order {
    return this.order === "score" && !this.hasScores ? "posts" : this.order;
  }

  /** A query with only what every screen that counts shows. Each screen adds its own `parts`. */
  query(parts: Partial<Query> = {}): Query {
    return {
      method: this.method,
      zone: this.#zone,
      unit: parts.unit ?? this.unit,
      filter: { ...this.filter, types: [] },
      ...ALL_POSTS,
      matching: "",
      only_watched: false,
      order: "posts",
      top: PAGE_ROWS,
      ...parts,
    };
  }

  /** What the Days screen ranks, and so what it exports. */
  get rankingQuery(): Query {
    return this.query({
      period: this.period ?? WHOLE,
      filter: this.rankingFilter,
      matching: this.matching,
      only_watched: this.onlyWatched,
      order: this.shownOrder,
      top: this.top,
    });
  }

  /** What the Posts screen lists. */
  get postsQuery(): Query {
    const { period, entities, search, import: imported } = this.postScope;
    const filter: Filter = { ...this.filter, kind: "names", types: [] };
    return this.query({ period, entities, search, import: imported, filter });
  }

  /** A call for `Remote`, which is made again when one of `topics` changes in this collection. */
  ask<A extends unknown[], T>(
    topics: Topic[],
    command: (...values: A) => Promise<T>,
    ...values: A
  ) {
    follow(topics, this.id);
    return () => command(...values);
  }

  /** {@link ask} for a command that counts this collection's posts or entities. */
  askResults<A extends unknown[], T>(
    command: (collection: number, ...values: A) => Promise<T>,
    ...values: A
  ) {
    follow(["collections", "posts", "analysis", "corrections", INPUTS[this.method.name]], this.id);
    return () => command(this.id, ...values);
  }

  setZone(zone: string) {
    this.#zone = zone === this.collection.timezone ? null : zone;
    this.chartStart = null;
  }

  setUnit(unit: Unit) {
    this.unit = unit;
    this.chartStart = null;
  }

  setFilter(change: Partial<Filter>) {
    this.filter = { ...this.filter, ...change };
  }

  showPeriod(period: Period | null, chartStart: Period | null = null) {
    this.period = period;
    this.chartStart = chartStart;
    this.top = PAGE_ROWS;
  }

  /** From one date through another, in the viewing zone. */
  daysBetween(first: string, last: string): Promise<Period> {
    return backend.periodBetween(this.id, this.query({ unit: "day" }), first, last);
  }

  /** Shows a day, or the one that the collection opens on. */
  async openDay(day?: string) {
    this.showPeriod(day ? await this.daysBetween(day, day) : null);
    this.unit = "day";
  }

  showPosts(scope: Partial<PostScope>) {
    this.postScope = { ...ALL_POSTS, ...scope };
  }

  /** Goes to a method with the settings that it last had. */
  chooseMethod(name: MethodName) {
    return this.setMethod(rememberedMethod(this.id, name));
  }

  async setMethod(method: Method) {
    await backend.setMethod(this.id, method);
    const earlier = rememberedMethod(this.id, method.name);
    if (isPublishedTwiner(method) && !isPublishedTwiner(earlier)) this.order = "score";
    rememberMethod(this.id, method);
    this.method = method;
    this.ticked = [];
    this.analyze();
  }

  analyze() {
    if (!this.collection.problem) void this.analysis.start(this.method);
  }

  /** Takes the collection as it is after `changes`, and analyses what they have outdated. */
  update(collection: Collection, changes: LibraryChange[]) {
    const isResettled =
      collection.timezone !== this.collection.timezone || collection.pack !== this.collection.pack;
    const hasNewInput = touches(changes, ["posts", INPUTS[this.method.name]], this.id);
    this.collection = collection;
    if ((isResettled || hasNewInput) && !collection.problem) this.analysis.catchUp(this.method);
  }

  isTicked(entity: string): boolean {
    return this.ticked.some((other) => other.entity === entity);
  }

  setTicked(rows: BriefEntity[], isTicked: boolean) {
    const others = this.ticked.filter(({ entity }) => rows.every((row) => row.entity !== entity));
    this.ticked = isTicked ? [...others, ...rows] : others;
  }

  async setWatched(entity: string, isWatched: boolean) {
    await backend.setWatched(this.id, this.method, entity, isWatched);
  }
}

function isPublishedTwiner(method: Method): boolean {
  return method.name === "twiner" && method.paper;
}
