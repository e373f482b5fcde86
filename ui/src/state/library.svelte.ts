import { SvelteMap } from "svelte/reactivity";
import {
  asError,
  backend,
  type AppError,
  type Collection,
  type ImportRequest,
  type LibraryChange,
} from "../backend";
import { counted, fileName, fileStem, number } from "../lib/format";
import { once } from "../lib/once";
import { Browser, type PostScope } from "./browser.svelte";
import { announce, touches } from "./changes";
import { jobs } from "./jobs.svelte";
import { forgetMethods } from "./methods";
import { notices } from "./notices.svelte";

export type Screen = "days" | "posts" | "label" | "evaluate" | "imports" | "stats";

const SAVED_COLLECTION = /\.twiner$/i;
const ONLY_LABELS = /\.(sample\.jsonl|conll|ann)$/i;
const MAYBE_LABELS = /\.(jsonl?|zip|tsv|txt)$/i;

/** The collections, which one is open, and on which screen. */
export class Library {
  collections = $state.raw<Collection[]>();
  problem = $state.raw<AppError>();
  browser = $state.raw<Browser>();
  screen = $state<Screen>("days");
  /** The files that wait on the import screen for the user's yes. */
  pendingPaths = $state.raw<string[]>([]);
  /** The file that waits in the dialog for importing labels. */
  pendingLabels = $state<string>();
  /** The open dialog that is about no one collection. */
  dialog = $state<"upkeep" | "shortcuts" | "about">();

  /** One for each collection that has been open. */
  #browsers = new SvelteMap<number, Browser>();
  /** Lists are read one after another, so that an old one never replaces a newer. */
  #turn = Promise.resolve();

  /** Reads the list of collections, and opens this one, or else the one that was open last. */
  async open(id?: number) {
    await this.#readCollections();
    this.#show(id);
  }

  /** Takes the backend's word of what has changed. */
  async hear(changes: LibraryChange[]) {
    const changesList = touches(changes, ["collections", "posts"]);
    if (changesList) await this.#readCollections();
    const browser = this.browser;
    const listed = this.collections?.find(({ id }) => id === browser?.id);
    if (browser && listed) browser.update(listed, changes);
    else this.#show();
    announce(changes);
  }

  #readCollections(): Promise<void> {
    this.#turn = this.#turn.then(async () => {
      try {
        this.collections = await backend.collections();
        this.problem = undefined;
        this.#forgetDeleted(this.collections);
      } catch (thrown) {
        this.problem = asError(thrown);
      }
    });
    return this.#turn;
  }

  #forgetDeleted(collections: Collection[]) {
    for (const id of [...this.#browsers.keys()]) {
      if (collections.some((collection) => collection.id === id)) continue;
      this.#browsers.delete(id);
      forgetMethods(id);
    }
  }

  #show(wanted = this.browser?.id ?? Number(localStorage.getItem("collection"))) {
    const collection = this.collections?.find(({ id }) => id === wanted) ?? this.collections?.[0];
    if (!collection) {
      this.browser = undefined;
      return;
    }
    const browser = this.#browsers.get(collection.id) ?? new Browser(collection);
    this.#browsers.set(collection.id, browser);
    localStorage.setItem("collection", String(collection.id));
    if (browser === this.browser) {
      browser.update(collection, []);
    } else {
      browser.collection = collection;
      this.browser = browser;
      browser.analyze();
    }
  }

  /** Goes to the Posts screen. */
  showPosts(scope: Partial<PostScope>) {
    this.browser?.showPosts(scope);
    this.screen = "posts";
  }

  /** Takes files that were dropped or chosen. */
  offer(paths: string[]) {
    const [first] = paths;
    if (!first) return;
    notices.dismiss();
    const expectsLabels = this.screen === "label" || this.screen === "evaluate";
    if (SAVED_COLLECTION.test(first)) {
      void notices.attempt(() => this.openSaved(first));
    } else if (ONLY_LABELS.test(first) || (expectsLabels && MAYBE_LABELS.test(first))) {
      this.pendingLabels = first;
    } else {
      this.pendingPaths = paths;
      this.screen = "imports";
    }
  }

  chooseFiles(folders = false) {
    return notices.attempt(async () => this.offer(await backend.chooseFiles("Import", folders)));
  }

  chooseLabels() {
    return notices.attempt(async () => {
      const paths = await backend.chooseFiles("Import labels", false);
      this.pendingLabels = paths[0];
    });
  }

  async openSaved(path?: string) {
    path ??= (await backend.chooseFiles("Open a saved collection", false))[0];
    if (!path) return;
    const { collection } = await jobs.finish(await backend.openCollection(path), "opened");
    await this.open(collection);
    this.screen = "days";
    notices.show({ text: `Added the collection “${this.browser?.collection.name}”.` });
  }

  async save({ id, name }: Collection) {
    const job = await backend.saveCollection(id, `${fileStem(name)}.twiner`);
    if (job === null) return;
    const { path } = await jobs.finish(job, "exported");
    notices.show({ text: `Saved ${fileName(path)}, with posts, labels and corrections.` });
  }

  /** Opens a post of a sample in the Label screen. */
  async editLabels(sample: number, annotator: string, position: number) {
    await backend.label(sample, annotator, { action: "go_to", position });
    this.browser?.bench.choose({ sample, annotator });
    this.screen = "label";
  }

  /** Imports files, or the demo, and opens on their newest posts. */
  import(request: ImportRequest | null): Promise<void> {
    return once(["import", request], () => this.#import(request));
  }

  async #import(request: ImportRequest | null) {
    const earlier = this.collections;
    const job = await backend.startImport(request);
    const { receipt, collection } = await jobs.finish(job, "imported");
    const isStillWaiting = !request || request.paths === this.pendingPaths;
    if (isStillWaiting) {
      const hadPosts = earlier?.some(({ id, posts }) => id === collection && posts > 0);
      await this.open(collection);
      await this.browser?.openDay(hadPosts ? receipt.days?.[1] : undefined);
      this.pendingPaths = [];
      this.screen = "days";
    }
    const duplicates = counted(receipt.duplicates, "duplicate");
    notices.show({
      text: `Added ${counted(receipt.added, "post")}; ${duplicates}, ${number(receipt.skipped)} skipped.`,
      isProblem: receipt.skipped > 0,
      action: ["View receipt", () => this.#showReceipts(collection)],
    });
  }

  async #showReceipts(collection: number) {
    await this.open(collection);
    this.screen = "imports";
  }
}

export const library = new Library();
