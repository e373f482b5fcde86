import { asError, backend, type AppError, type Collection, type ImportRequest } from "../backend";
import { counted, fileName, fileStem, number } from "../lib/format";
import { Browser } from "./browser.svelte";
import { jobs } from "./jobs.svelte";
import { notices } from "./notices.svelte";

export type Screen = "days" | "posts" | "label" | "evaluate" | "imports" | "stats";

const ONLY_LABELS = /\.(sample\.jsonl|conll|ann)$/i;
const MAYBE_LABELS = /\.(jsonl?|zip|tsv|txt)$/i;

/** The collections, which one is open, and on which screen. */
class Library {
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

  /** Also picks up what the command line has changed. */
  async refresh(openId = this.browser?.id ?? Number(localStorage.getItem("collection"))) {
    try {
      [this.collections, this.problem] = [await backend.collections(), undefined];
    } catch (thrown) {
      this.problem = asError(thrown);
      return;
    }
    const open = this.collections.find(({ id }) => id === openId) ?? this.collections[0];
    if (open && open.id === this.browser?.id) this.browser.collection = open;
    else this.browser = open && new Browser(open);
    localStorage.setItem("collection", String(open?.id));
    this.browser?.catchUp();
  }

  offer(paths: string[]) {
    const [first] = paths;
    if (!first) return;
    if (/\.twiner$/i.test(first)) return void notices.attempt(() => this.openSaved(first));
    const expectsLabels = this.screen === "label" || this.screen === "evaluate";
    if (ONLY_LABELS.test(first) || (expectsLabels && MAYBE_LABELS.test(first)))
      this.pendingLabels = first;
    else [this.pendingPaths, this.screen] = [paths, "imports"];
    notices.show();
  }

  chooseLabels() {
    return notices.attempt(
      async () => ([this.pendingLabels] = await backend.chooseFiles("Import labels", false)),
    );
  }

  async openSaved(path?: string) {
    path ??= (await backend.chooseFiles("Open a saved collection", false))[0];
    const outcome = path && (await jobs.finish(await backend.openCollection(path)));
    if (!outcome || outcome.kind !== "opened") return;
    await this.refresh(outcome.collection);
    this.screen = "days";
    notices.show({ text: `Added the collection “${this.browser?.collection.name}”.` });
  }

  async save({ id, name }: Collection) {
    const job = await backend.saveCollection(id, `${fileStem(name)}.twiner`);
    const outcome = job === null ? undefined : await jobs.finish(job);
    if (outcome?.kind === "exported")
      notices.show({
        text: `Saved ${fileName(outcome.path)}, with posts, labels and corrections.`,
      });
  }

  /** Opens a post of a sample in the Label screen. */
  async editLabels(sample: number, annotator: string, position: number) {
    await backend.label(sample, annotator, { action: "go_to", position });
    this.browser?.bench.choose({ sample, annotator });
    this.screen = "label";
  }

  chooseFiles(folders = false) {
    return notices.attempt(async () => this.offer(await backend.chooseFiles("Import", folders)));
  }

  /** Imports files, or the demo, and opens on their newest posts. */
  async import(request: ImportRequest | null) {
    const outcome = await jobs.finish(await backend.startImport(request));
    if (outcome.kind !== "imported") return;
    const { receipt, collection } = outcome;
    const hadPosts = this.collections?.some(({ id, posts }) => id === collection && posts > 0);
    const isStillWaiting = !request || request.paths === this.pendingPaths;
    await this.refresh(isStillWaiting ? collection : undefined);
    if (isStillWaiting) {
      this.browser?.openDay(hadPosts ? receipt.days?.[1] : undefined);
      [this.pendingPaths, this.screen] = [[], "days"];
    }
    notices.show({
      text: `Added ${counted(receipt.added, "post")}; ${counted(receipt.duplicates, "duplicate")}, ${number(receipt.skipped)} skipped.`,
      isProblem: receipt.skipped > 0,
      action: [
        "View receipt",
        () => this.refresh(collection).then(() => (this.screen = "imports")),
      ],
    });
  }
}

export const library = new Library();
