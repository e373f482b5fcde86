/** Where files go unless the user says otherwise. */
import { backend, type Collection } from "../backend";
import { fileName } from "../lib/format";

const stem = (path: string) => fileName(path).replace(/(\.[a-z][a-z0-9]{1,6})+$/i, "");
const letters = (path: string) =>
  stem(path)
    .replace(/\P{L}+/gu, "")
    .toLowerCase();

/** The file's own name, with a number if a collection already has it. */
export function freeName(path: string, collections: Collection[]): string {
  const base =
    stem(path)
      .replace(/[_\s]+/g, " ")
      .trim()
      .slice(0, 90) || "Posts";
  const isTaken = (name: string) =>
    collections.some((other) => other.name.toLowerCase() === name.toLowerCase());
  let name = base;
  for (let number = 2; isTaken(name); number += 1) name = `${base} ${number}`;
  return name;
}

/** Today's export belongs with yesterday's: a file whose name differs only in its digits. */
export async function likelyCollection(
  path: string,
  open: Collection | undefined,
  all: Collection[],
) {
  if (open?.posts === 0 && !open.problem) return open;
  for (const collection of [...(open ? [open] : []), ...all].filter(({ problem }) => !problem)) {
    const files = (await backend.receipts(collection.id)).flatMap((receipt) => receipt.files);
    if (files.some(({ name }) => letters(name.split("/")[0] ?? name) === letters(path)))
      return collection;
  }
}
