import type { TermCounts, TermGroups } from "../../wasm/bayes.ts";
import { rankTerms } from "./ranking.ts";

/** Every term's counts over some texts. All classes share it, so none need list what it lacks. */
export class Totals {
  readonly #groups: Partial<Record<keyof TermCounts, TermGroups>> = {};
  #places?: Int32Array;
  #seen?: Uint32Array;
  #byFrequency?: Uint32Array;

  constructor(readonly texts: number, readonly counts: TermCounts) {}

  /** The terms that occur, in the vocabulary's order. */
  get seen(): Uint32Array {
    if (this.#seen) return this.#seen;
    const { documents } = this.counts;
    const seen: number[] = [];
    for (let term = 0; term < documents.length; term++) if (documents[term] > 0) seen.push(term);
    return this.#seen = new Uint32Array(seen);
  }

  /** The same, with those in the most texts first. */
  get byFrequency(): Uint32Array {
    return this.#byFrequency ??= rankTerms(this.seen, (term) => this.counts.documents[term]);
  }

  /** The totals of the texts that are not in `part`. */
  without(part: Totals): Totals {
    const less = (kind: keyof TermCounts): Int32Array =>
      this.counts[kind].map((count, term) => count - part.counts[kind][term]);
    const counts = { documents: less("documents"), occurrences: less("occurrences") };
    return new Totals(this.texts - part.texts, counts);
  }

  /** Calls `use` with each term's index in `terms`, or −1. The array is reused, so this is O(terms). */
  withPlaces<T>(terms: Uint32Array, use: (places: Int32Array) => T): T {
    const places = this.#places ??= new Int32Array(this.counts.documents.length).fill(-1);
    for (let at = 0; at < terms.length; at++) places[terms[at]] = at;
    const result = use(places);
    for (let at = 0; at < terms.length; at++) places[terms[at]] = -1;
    return result;
  }

  /** The terms by their count. Among n words there are at most √2n different counts. */
  groups(kind: keyof TermCounts): TermGroups {
    return this.#groups[kind] ??= grouped(this.counts[kind]);
  }
}

function grouped(ofTerms: Int32Array): TermGroups {
  const numbers = new Map([[0, 0]]);
  const groupOf = new Uint32Array(ofTerms.length);
  const sizes = [0];
  for (let term = 0; term < ofTerms.length; term++) {
    if (ofTerms[term] === 0) continue;
    let group = numbers.get(ofTerms[term]);
    if (group === undefined) numbers.set(ofTerms[term], group = sizes.push(0) - 1);
    groupOf[term] = group;
    sizes[group]++;
  }
  return { groupOf, counts: Int32Array.from(numbers.keys()), sizes: new Uint32Array(sizes) };
}
