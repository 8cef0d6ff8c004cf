import { checkWhole, InputError } from "../text/errors.ts";
import type { DocumentStore, Likelihoods, Scorable } from "../wasm/bayes.ts";
import { type Corpus, rowsByLabel } from "./corpus.ts";
import { likelihoodsOnDemand } from "./counting/on-demand.ts";
import { ClassCounts, countOwn } from "./counting/class-counts.ts";
import { Totals } from "./counting/totals.ts";
import type { Cloud } from "./rule.ts";
import type { Settings } from "./settings.ts";
import { stratifiedFolds } from "./splits.ts";

/** Folds of the training documents, each scored by a model of the others. */
export interface Validation {
  cloud(settings: Settings): Cloud;
  /** The model that scores this row. */
  scorableFor(row: number, settings: Settings): Scorable;
}

/** The texts to learn from, counted once for all their classes. */
export class TrainingSet {
  readonly totals: Totals;
  /** Each label's texts, among these rows and in the whole corpus. */
  readonly members: Map<string, number[]>;
  readonly allMembers: Map<string, number[]>;

  constructor(readonly corpus: Corpus, readonly store: DocumentStore, readonly rows: Uint32Array) {
    this.totals = new Totals(rows.length, store.count(rows));
    this.members = rowsByLabel(corpus, rows);
    this.allMembers = rowsByLabel(corpus, corpus.ids.keys());
  }
}

/** One class against the rest of a training set. */
export class Category {
  readonly #counts: ClassCounts;
  readonly #members: readonly number[];
  /** 1 for each of the corpus's texts that is in the class. */
  readonly #positive: Uint8Array;

  constructor(readonly name: string, private readonly set: TrainingSet) {
    this.#members = set.members.get(name) ?? [];
    this.#counts = new ClassCounts(set.totals, countOwn(set.corpus.documents, this.#members));
    if (this.#counts.positives === 0) {
      throw new InputError(`The class "${name}" has no examples among the training texts.`);
    }
    if (this.#counts.negatives === 0) {
      throw new InputError(
        `Every training text is "${name}", so there is nothing to tell it from. ` +
          "Add examples of another class.",
      );
    }
    this.#positive = new Uint8Array(set.corpus.ids.length);
    for (const row of set.allMembers.get(name)!) this.#positive[row] = 1;
  }

  /** Each fold needs an example from either side. */
  get mostFolds(): number {
    return Math.min(this.#counts.positives, this.#counts.negatives);
  }

  likelihoods(settings: Settings): Likelihoods {
    return likelihoodsOnDemand({ totals: this.set.totals, own: this.#counts.own, settings });
  }

  scorable(settings: Settings): Scorable {
    return this.#counts.scorable(settings);
  }

  /** Where `rows` fall under the model of all the training rows. */
  cloud(rows: Uint32Array, settings: Settings): Cloud {
    const points = this.set.store.score(rows, this.scorable(settings));
    return { rows, points, positive: this.#flags(rows) };
  }

  /** Stratified k-fold validation. Each fold selects its own features, so none sees its answers. */
  validation(foldCount: number, seed: number): Validation {
    this.#checkFolds(foldCount);
    const { store, totals, corpus } = this.set;
    const folds = stratifiedFolds(this.set.rows, this.#positive, foldCount, seed).map((rows) => {
      const held = new Set(rows.filter((row) => this.#positive[row]));
      const own = countOwn(corpus.documents, this.#members.filter((row) => !held.has(row)));
      const rest = new ClassCounts(totals.without(new Totals(rows.length, store.count(rows))), own);
      return { rows, rest };
    });
    const rows = new Uint32Array(folds.flatMap((fold) => [...fold.rows]));
    const positive = this.#flags(rows);
    return {
      cloud: (settings) => {
        const points = new Float64Array(2 * rows.length);
        let filled = 0;
        for (const fold of folds) {
          points.set(store.score(fold.rows, fold.rest.scorable(settings)), filled);
          filled += 2 * fold.rows.length;
        }
        return { rows, points, positive };
      },
      scorableFor: (row, settings) =>
        folds.find((fold) => fold.rows.includes(row))!.rest.scorable(settings),
    };
  }

  #flags(rows: Uint32Array): Uint8Array {
    const flags = new Uint8Array(rows.length);
    for (let at = 0; at < rows.length; at++) flags[at] = this.#positive[rows[at]];
    return flags;
  }

  #checkFolds(count: number): void {
    checkWhole("The number of folds", count, 2);
    const most = this.mostFolds;
    if (count <= most) return;
    const side = `${most === this.#counts.positives ? "of" : "outside"} "${this.name}"`;
    throw new InputError(
      most < 2
        ? `Validation needs two training examples ${side}, and there is only one. Add examples.`
        : `${count} folds are more than the training examples ${side} (${most}). ` +
          `Use at most ${most} folds, or add examples.`,
    );
  }
}
