import type { Scorable } from "../wasm/bayes.ts";

/** Renumbers a classifier's terms as a new corpus numbers them. */
export class TermMapping {
  /** Features that the corpus lacks still count in the smoothing, so they share one spare slot. */
  readonly size: number;
  /** 1 for each of the corpus's terms that is a feature of a class translated so far. */
  readonly isFeature: Uint8Array;
  readonly #slotOf: Uint32Array;
  /** Classes share their groups, so each set is translated only once. */
  readonly #groups = new Map<Uint32Array, Uint32Array>();

  constructor(from: readonly string[], to: readonly string[]) {
    const slots = new Map(to.map((term, slot) => [term, slot]));
    this.size = to.length + 1;
    this.isFeature = new Uint8Array(this.size);
    this.#slotOf = Uint32Array.from(from, (term) => slots.get(term) ?? to.length);
  }

  translate({ others, ...likelihoods }: Scorable): Scorable {
    const features = likelihoods.features.map((term) => this.#slotOf[term]);
    for (const slot of features) this.isFeature[slot] = 1;
    const groups = others && { ...others, groupOf: this.#regrouped(others.groupOf) };
    return { ...likelihoods, features, others: groups };
  }

  #regrouped(groupOf: Uint32Array): Uint32Array {
    if (!this.#groups.has(groupOf)) {
      const local = new Uint32Array(this.size);
      groupOf.forEach((group, term) => {
        local[this.#slotOf[term]] = group;
        if (group > 0) this.isFeature[this.#slotOf[term]] = 1;
      });
      this.#groups.set(groupOf, local);
    }
    return this.#groups.get(groupOf)!;
  }
}
