import { backend, type Correction, type Method, type StoredCorrection } from "../backend";
import { counted } from "../lib/format";
import { once } from "../lib/once";
import { notices } from "./notices.svelte";

/** Makes and undoes one collection's corrections, in the order in which they were asked for. */
export class Corrections {
  readonly #collection: number;
  readonly #method: () => Method;
  /** For each correction made since the window opened, the ids of all that were made with it. */
  readonly #madeWith = new Map<number, number[]>();
  #turn: Promise<unknown> = Promise.resolve();

  /** `method` gives the one whose entities the user is looking at. */
  constructor(collection: number, method: () => Method) {
    this.#collection = collection;
    this.#method = method;
  }

  /** Makes all of them or none. One Undo takes them all back. */
  make(...corrections: Correction[]): Promise<void> {
    const method = this.#method();
    return once([this.#collection, corrections], () =>
      this.#inTurn(async () => {
        const made = await backend.correctAll(this.#collection, method, corrections);
        const ids = made.map(({ id }) => id);
        this.#keepTogether(ids);
        notices.show({ text: `${describe(made)}.`, action: ["Undo", () => this.undo(ids)] });
      }),
    );
  }

  /** Makes the corrections of a CSV file. */
  applyFile(path: string) {
    return this.#inTurn(async () => {
      const receipt = await backend.applyCorrections(this.#collection, this.#method(), path);
      this.#keepTogether(receipt.ids);
      return receipt;
    });
  }

  undo(ids: number[]): Promise<void> {
    return once([this.#collection, "undo", ids], () => this.#inTurn(() => this.#undo(ids)));
  }

  /** Undoes the latest correction, with those that were made together with it. */
  undoLatest(): Promise<void> {
    return this.#inTurn(async () => {
      const stored = await backend.corrections(this.#collection);
      const latest = stored.at(-1)?.id;
      if (latest === undefined) return notices.show({ text: "There is no correction to undo." });
      const together = this.#madeWith.get(latest) ?? [latest];
      await this.#undo(together.filter((id) => stored.some((other) => other.id === id)));
    });
  }

  async #undo(ids: number[]) {
    const undone = await backend.undoCorrections(this.#collection, ids);
    for (const id of ids) this.#madeWith.delete(id);
    undone.sort((a, b) => a.id - b.id);
    const corrections = undone.map(({ correction }) => correction);
    notices.show({
      text: `Undone: ${describe(undone)}.`,
      action: ["Redo", () => this.make(...corrections)],
    });
  }

  #keepTogether(ids: number[]) {
    for (const id of ids) this.#madeWith.set(id, ids);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work, work);
    this.#turn = result;
    return result;
  }
}

function describe([first, ...others]: StoredCorrection[]): string {
  const words = first?.description ?? "Nothing was changed";
  return others.length === 0 ? words : `${words}, and ${counted(others.length, "more correction")}`;
}
