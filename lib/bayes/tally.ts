import type { DocumentStore, Likelihoods } from "../wasm/bayes.ts";
import type { Settings } from "./settings.ts";

/** The terms that were seen, best first, with each model's counts in the same order. */
type Ranking = { readonly terms: Uint32Array } & Readonly<Record<Settings["model"], Int32Array>>;

/** One class's counts over some documents. Any settings can be had from it without recounting. */
export class Tally {
  readonly #rankings: Partial<Record<Settings["selection"], Ranking>> = {};

  private constructor(
    /** As `DocumentStore.count` returns it. */
    private readonly table: Int32Array,
    readonly positives: number,
    readonly negatives: number,
  ) {}

  static of(store: DocumentStore, rows: Uint32Array, positive: Uint8Array): Tally {
    const positives = rows.reduce((sum, row) => sum + positive[row], 0);
    return new Tally(store.count(rows, positive), positives, rows.length - positives);
  }

  /** The tally of the documents that are not in `part`. */
  without(part: Tally): Tally {
    const table = this.table.slice();
    for (let at = 0; at < table.length; at++) table[at] -= part.table[at];
    return new Tally(table, this.positives - part.positives, this.negatives - part.negatives);
  }

  likelihoods({ model, alpha, beta, features, selection }: Settings): Likelihoods {
    const ranking = this.#rankings[selection] ??= this.#rank(selection);
    const kept = features === "all" ? ranking.terms.length : features;
    return {
      model,
      alpha,
      beta,
      positives: this.positives,
      negatives: this.negatives,
      features: ranking.terms.subarray(0, kept),
      counts: ranking[model].subarray(0, 2 * kept),
    };
  }

  #rank(selection: Settings["selection"]): Ranking {
    const { table } = this;
    const seen: number[] = [];
    const worth: number[] = [];
    for (let term = 0; term < table.length / 4; term++) {
      const inside = table[4 * term];
      const outside = table[4 * term + 1];
      if (inside + outside === 0) continue;
      seen.push(term);
      worth.push(selection === "chi2" ? this.#chiSquared(inside, outside) : inside + outside);
    }
    const terms = byFallingWorth(seen, worth);
    return { terms, bernoulli: pairsOf(table, terms, 0), multinomial: pairsOf(table, terms, 2) };
  }

  /** Pearson's statistic for the 2 × 2 table of class against having the term. */
  #chiSquared(inside: number, outside: number): number {
    const { positives, negatives } = this;
    const documents = positives + negatives;
    const having = inside + outside;
    if (having === documents) return 0;
    const excess = inside * negatives - outside * positives;
    return documents * excess * excess / (positives * negatives * having * (documents - having));
  }
}

/**
 * Non-negative floats order as their bits do, so worth and term pack into one 64-bit key. The
 * native sort of such keys is several times as fast as a sort with a comparator.
 */
function byFallingWorth(terms: readonly number[], worth: readonly number[]): Uint32Array {
  const bits = new Uint32Array(new Float32Array(worth).buffer);
  const halves = new Uint32Array(2 * terms.length);
  for (let at = 0; at < terms.length; at++) {
    halves[2 * at] = terms[at];
    halves[2 * at + 1] = ~bits[at];
  }
  new BigUint64Array(halves.buffer).sort();
  return new Uint32Array(terms.length).map((_, at) => halves[2 * at]);
}

function pairsOf(table: Int32Array, terms: Uint32Array, column: number): Int32Array {
  const pairs = new Int32Array(2 * terms.length);
  for (let at = 0; at < terms.length; at++) {
    pairs[2 * at] = table[4 * terms[at] + column];
    pairs[2 * at + 1] = table[4 * terms[at] + column + 1];
  }
  return pairs;
}
