import type { Scorable, SparseDocuments, TermCounts } from "../../wasm/bayes.ts";
import type { Settings } from "../settings.ts";
import { chiSquared, rankTerms } from "./ranking.ts";
import type { Totals } from "./totals.ts";

/** One class's counts, for only the terms that its texts have. */
export interface OwnCounts extends TermCounts {
  readonly texts: number;
  /** In the vocabulary's order. The counts are in the same. */
  readonly terms: Uint32Array;
}

/** What each model counts. */
const COUNTED = { bernoulli: "documents", multinomial: "occurrences" } as const;

export function countOwn(
  { offsets, terms, counts }: SparseDocuments,
  rows: readonly number[],
): OwnCounts {
  const found = new Map<number, { documents: number; occurrences: number }>();
  for (const row of rows) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      let sums = found.get(terms[entry]);
      if (!sums) found.set(terms[entry], sums = { documents: 0, occurrences: 0 });
      sums.documents++;
      sums.occurrences += counts[entry];
    }
  }
  const own = Uint32Array.from(found.keys()).sort();
  const column = (kind: keyof TermCounts): Int32Array =>
    new Int32Array(own).map((term) => found.get(term)![kind]);
  const [documents, occurrences] = [column("documents"), column("occurrences")];
  return { texts: rows.length, terms: own, documents, occurrences };
}

/** One class against the rest of some texts. Any settings can be had from it without recounting. */
export class ClassCounts {
  readonly positives: number;
  readonly negatives: number;
  /** By model and selection, the longest list asked for so far, which holds every shorter one. */
  readonly #lists = new Map<string, Scorable>();

  constructor(readonly totals: Totals, readonly own: OwnCounts) {
    this.positives = own.texts;
    this.negatives = totals.texts - own.texts;
  }

  featureCount({ features }: Settings): number {
    return Math.min(features === "all" ? Infinity : features, this.totals.seen.length);
  }

  /** Where every term is kept, only the class's own are listed. */
  scorable(settings: Settings): Scorable {
    if (this.featureCount(settings) < this.totals.seen.length) return this.listed(settings);
    const groups = this.totals.groups(COUNTED[settings.model]);
    const sizes = groups.sizes.slice();
    for (const term of this.own.terms) sizes[groups.groupOf[term]]--;
    return { ...this.#of(this.own.terms, settings), others: { ...groups, sizes } };
  }

  /** With every feature listed, best first. */
  listed(settings: Settings): Scorable {
    const { model, selection, alpha, beta } = settings;
    const count = this.featureCount(settings);
    let list = this.#lists.get(model + selection);
    if (!list || list.features.length < count) {
      const ranking = selection === "chi2" ? this.#topByChiSquared(count) : this.totals.byFrequency;
      this.#lists.set(model + selection, list = this.#of(ranking.subarray(0, count), settings));
    }
    const [features, counts] = [
      list.features.subarray(0, count),
      list.counts.subarray(0, 2 * count),
    ];
    return { ...list, alpha, beta, features, counts };
  }

  /** Among terms absent from the class, χ² rises with frequency, so only the commonest are scored. */
  #topByChiSquared(count: number): Uint32Array {
    const { own, totals, positives, negatives } = this;
    const lacking = totals.withPlaces(
      own.terms,
      (places) =>
        totals.byFrequency.subarray(0, count + own.terms.length).filter((term) => places[term] < 0),
    );
    const candidates = new Uint32Array(own.terms.length + lacking.length);
    candidates.set(own.terms);
    candidates.set(lacking, own.terms.length);
    return rankTerms(candidates, (term, at) => {
      const inside = at < own.terms.length ? own.documents[at] : 0;
      return chiSquared(inside, totals.counts.documents[term] - inside, positives, negatives);
    }).subarray(0, count);
  }

  #of(
    features: Uint32Array,
    { model, alpha, beta }: Settings,
  ): Scorable {
    const [own, all] = [this.own[COUNTED[model]], this.totals.counts[COUNTED[model]]];
    const counts = new Int32Array(2 * features.length);
    this.totals.withPlaces(this.own.terms, (places) => {
      for (let at = 0; at < features.length; at++) {
        const place = places[features[at]];
        counts[2 * at] = place < 0 ? 0 : own[place];
        counts[2 * at + 1] = all[features[at]] - counts[2 * at];
      }
    });
    const { positives, negatives } = this;
    return { model, alpha, beta, positives, negatives, features, counts };
  }
}
