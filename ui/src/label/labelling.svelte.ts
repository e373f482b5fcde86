import {
  asError,
  backend,
  type AppError,
  type CharSpan,
  type LabelAction,
  type LabelScreen,
  type LabelType,
  type Mark,
  type Method,
} from "../backend";
import { isSame, overlaps } from "../lib/pieces";
import { notices } from "../state/notices.svelte";
import { stops, type Selection } from "./selection";

/** A longer pause is a break, and says nothing about the pace. */
const LONGEST_POST_MS = 120_000;

/** One annotator at work on one sample. */
export class Labelling {
  screen = $state.raw<LabelScreen>();
  types = $state.raw<LabelType[]>([]);
  problem = $state.raw<AppError>();
  selection = $state.raw<Selection>({ start: 0, end: 0 });
  #dismissed = $state.raw<CharSpan[]>([]);
  #paces = $state.raw<number[]>([]);
  #shownAt = 0;
  #turn = Promise.resolve();

  readonly marks = $derived(this.screen?.post.marks ?? []);
  readonly suggestions = $derived(
    (this.screen?.suggestions ?? []).filter(
      ({ span }) => !this.#dismissed.some((other) => isSame(span, other)),
    ),
  );
  readonly stops = $derived(
    stops(
      this.screen?.post.text ?? "",
      this.screen?.words ?? [],
      [...this.marks, ...this.suggestions].map(({ span }) => span),
    ),
  );

  constructor(
    readonly collection: number,
    readonly sample: number,
    readonly annotator: string,
    readonly method: Method,
  ) {}

  get position() {
    return this.screen?.post.position ?? 0;
  }

  get secondsPerPost() {
    const paces = this.#paces;
    return paces.length >= 3 ? paces.reduce((a, b) => a + b) / paces.length / 1000 : undefined;
  }

  /** Runs `work` after everything asked for earlier, so a fast typist's keys meet the right post. */
  inTurn(work: () => unknown) {
    this.#turn = this.#turn.then(() => notices.attempt(work));
    return this.#turn;
  }

  /** Reads the screen again, in turn. It is no action, so it leaves any notice as it is. */
  reload() {
    this.#turn = this.#turn.then(() => this.#load());
  }

  async #load() {
    try {
      const [screen, types] = await Promise.all([
        backend.labelScreen(this.sample, this.annotator, this.method),
        backend.labelTypes(this.collection),
      ]);
      // A cursor left on a suggestion would give it away in blind mode.
      const startsAfresh =
        screen.post.position !== this.screen?.post.position ||
        screen.annotator.is_blind !== this.screen.annotator.is_blind;
      this.screen = screen;
      this.problem = undefined;
      this.types = types.filter(({ merged_into }) => merged_into === null);
      if (startsAfresh) {
        this.#dismissed = [];
        this.#shownAt = Date.now();
        this.select(this.suggestions[0]?.span ?? this.stops[0]);
      }
    } catch (thrown) {
      this.problem = asError(thrown);
    }
  }

  /** The next key must meet the screen that this action leads to, so it cannot wait for an event. */
  async act(action: LabelAction) {
    await backend.label(this.sample, this.annotator, action);
    await this.#load();
  }

  select(span: Selection | undefined) {
    this.selection = span ?? this.selection;
  }

  label(kind: number | null) {
    const { selection: span, position } = this;
    const was_suggested = this.suggestions.some((mark) => isSame(mark.span, span));
    return this.act({ action: "label", position, span, kind, was_suggested });
  }

  /** Accepts this suggestion, or the one under the cursor, or the first. */
  async accept(mark = this.#selected(this.suggestions) ?? this.suggestions[0]) {
    if (!mark) return;
    this.select(mark.span);
    await this.label(mark.kind?.id ?? null);
    this.select(this.suggestions.find(({ span }) => span.start >= mark.span.end)?.span);
  }

  async acceptAll() {
    for (const mark of this.suggestions) await this.accept(mark);
  }

  /** Removes the labels in a span, or else dismisses its suggestions. */
  async remove(span: CharSpan = this.selection) {
    const held = (marks: Mark[]) => marks.map((mark) => mark.span).filter((s) => overlaps(s, span));
    const labels = held(this.marks);
    this.#dismissed = [...this.#dismissed, ...labels, ...held(this.suggestions)];
    if (labels.length > 0) await this.act({ action: "remove", position: this.position, span });
  }

  finish(is_skipped: boolean) {
    const spent = Date.now() - this.#shownAt;
    if (spent < LONGEST_POST_MS) this.#paces = [...this.#paces.slice(-50), spent];
    return this.act({ action: "finish", position: this.position, is_skipped });
  }

  goTo(position: number) {
    return this.act({ action: "go_to", position: Math.max(0, position) });
  }

  #selected(marks: Mark[]) {
    return marks.find(({ span }) => overlaps(span, this.selection));
  }
}
