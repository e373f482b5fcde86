/** The sample that is open in a collection, and who is labelling it. Both outlive a restart. */
export class Bench {
  sample = $state(0);
  annotator = $state("");
  readonly #key: string;

  constructor(collection: number) {
    this.#key = `sample of ${collection}`;
    this.sample = Number(localStorage.getItem(this.#key));
    this.annotator = localStorage.getItem("annotator") ?? "";
  }

  choose({ sample = this.sample, annotator = this.annotator }) {
    this.sample = sample;
    this.annotator = annotator.trim();
    localStorage.setItem(this.#key, String(sample));
    localStorage.setItem("annotator", this.annotator);
  }
}
