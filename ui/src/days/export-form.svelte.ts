import type { Export, ExportKind, Order, Query, Unit } from "../backend";
import { isLongerThan, UNDATED, type Period } from "../lib/periods";
import { ORDERS, TYPES } from "../lib/types";
import type { Browser } from "../state/browser.svelte";

interface KindOfFile {
  kind: ExportKind;
  name: string;
  about: string;
  /** A table has none, as the user chooses its format. */
  ending?: string;
  needsTimes?: boolean;
}

const KINDS: KindOfFile[] = [
  {
    kind: "report",
    name: "Report",
    about: "one page to read or cite, with a methods note",
    ending: "html",
  },
  { kind: "rankings", name: "Ranking", about: "the table on screen" },
  {
    kind: "timelines",
    name: "Timelines",
    about: "the top entities’ posts over time",
    needsTimes: true,
  },
  { kind: "mentions", name: "Mentions", about: "every mention with its post" },
  { kind: "graph", name: "Graph", about: "who is named with whom, for Gephi", ending: "gexf" },
  {
    kind: "chart",
    name: "Chart",
    about: "the top five over time, as SVG",
    ending: "svg",
    needsTimes: true,
  },
];
const UNITS: Unit[] = ["hour", "day", "week"];

/** The choices of the export dialog. Left alone, they ask for exactly what the Days screen shows. */
export class ExportForm {
  kind = $state<ExportKind>("report");
  format = $state("xlsx");
  period: Period;
  split = $state<Unit | "none">("none");
  top: number;
  withoutAuthors = $state(false);
  withoutTexts = $state(false);
  readonly #browser: Browser;
  readonly #shown: Period;

  constructor(browser: Browser, shown: Period) {
    this.#browser = browser;
    this.#shown = shown;
    this.period = $state(shown);
    this.top = $state(browser.top);
  }

  get #hasTimes() {
    return this.#shown !== UNDATED && this.#browser.collection.days !== null;
  }

  get kinds() {
    return KINDS.filter(({ needsTimes }) => this.#hasTimes || !needsTimes);
  }

  /** The units that the period can be cut into, for a ranking each. */
  get splits(): Unit[] {
    if (this.kind !== "rankings" || this.#browser.collection.days === null) return [];
    return UNITS.filter((unit) => isLongerThan(this.period, unit));
  }

  get #chosenSplit(): Unit | undefined {
    return this.splits.find((unit) => unit === this.split);
  }

  get isTable() {
    return this.#fixedEnding === undefined;
  }

  get ending() {
    return this.#fixedEnding ?? this.format;
  }

  get #fixedEnding() {
    return KINDS.find(({ kind }) => kind === this.kind)?.ending;
  }

  /** The one on screen, except that TwiNER's scores order only single days. */
  get #order(): Order {
    const { shownOrder, scoresDays } = this.#browser;
    const split = this.#chosenSplit;
    const ranksSingleDays = split ? split === "day" && scoresDays : this.period === this.#shown;
    return shownOrder === "score" && !ranksSingleDays ? "posts" : shownOrder;
  }

  get #query(): Query {
    const shown = this.#browser.rankingQuery;
    const unit = this.#chosenSplit ?? shown.unit;
    return { ...shown, period: this.period, unit, order: this.#order, top: this.top };
  }

  get request(): Export {
    return {
      kind: this.kind,
      query: this.#query,
      is_whole: this.#chosenSplit === undefined,
      without_authors: this.withoutAuthors,
      without_texts: this.withoutTexts,
    };
  }

  /** What goes along from the screen, in words. */
  get summary(): string {
    const { order, matching, only_watched, filter } = this.#query;
    const parts = [];
    if (this.kind !== "mentions") parts.push(`sorted by ${ORDERS[order]}`);
    for (const [code, , many] of TYPES) {
      if (filter.types.includes(code)) parts.push(`only ${many.toLowerCase()}`);
    }
    if (filter.kind !== "names") parts.push(`only ${filter.kind}`);
    if (matching.trim()) parts.push(`matching “${matching.trim()}”`);
    if (only_watched) parts.push("only watched entities");
    parts.push(filter.without_retweets ? "without retweets" : "with retweets");
    parts.push(`times in ${this.#browser.zone}`);
    return `As on screen: ${parts.join(", ")}. Your corrections apply.`;
  }
}
