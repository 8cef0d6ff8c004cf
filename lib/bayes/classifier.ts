import { DocumentStore, type Likelihoods } from "../wasm/bayes.ts";
import { allRows, type Corpus } from "./corpus.ts";
import type { Point } from "./geometry.ts";
import { margin, pointAt, type Rule } from "./rule.ts";

/** One class against the rest. */
export interface TrainedCategory {
  readonly name: string;
  readonly likelihoods: Likelihoods;
  readonly rule: Rule;
}

export interface Classifier {
  /** Whether each text gets exactly one label: the class with the largest margin. */
  readonly exclusive: boolean;
  /** What the categories' features index. */
  readonly vocabulary: readonly string[];
  readonly categories: readonly TrainedCategory[];
}

export interface TermWeight {
  readonly term: string;
  readonly count: number;
  /** How far the term moved the text towards the class, in nats. */
  readonly weight: number;
}

/** Where a text falls for one class: x is log P(o|c)P(c), and y is log P(o|c̄)P(c̄). */
export interface Placement extends Point {
  readonly category: string;
  /** Positive on the class's side of its rule. */
  readonly margin: number;
  /** With `explain`, the terms that moved the text most, in either direction. */
  readonly terms?: readonly TermWeight[];
}

export interface Verdict {
  readonly id: string;
  readonly labels: readonly string[];
  /** One for each class, largest margin first. */
  readonly placements: readonly Placement[];
}

export interface ClassifyOptions {
  /** How many deciding terms to list for each placement. */
  readonly explain?: number;
}

/** Labels every text of `corpus`. Terms that the classifier has never seen are passed over. */
export function classify(
  classifier: Classifier,
  corpus: Corpus,
  { explain = 0 }: ClassifyOptions = {},
): Verdict[] {
  // Features that these texts lack still count in the smoothing, so they share one spare slot.
  const spare = corpus.vocabulary.length;
  const slots = new Map(corpus.vocabulary.map((term, slot) => [term, slot]));
  const slotOf = classifier.vocabulary.map((term) => slots.get(term) ?? spare);
  const store = new DocumentStore(corpus.documents, spare + 1);
  const rows = allRows(corpus);

  const placers = classifier.categories.map(({ name, likelihoods, rule }) => {
    const local = { ...likelihoods, features: likelihoods.features.map((term) => slotOf[term]) };
    const points = store.score(rows, local);
    const termsOf = explain > 0 ? explainer(corpus, store, local, rule) : undefined;
    return (row: number): Placement => {
      const point = pointAt(points, row);
      const terms = termsOf && { terms: termsOf(row).slice(0, explain) };
      return { category: name, ...point, margin: margin(point, rule), ...terms };
    };
  });
  return corpus.ids.map((id, row) => {
    const placements = placers.map((place) => place(row));
    const chosen = choose(placements.map((placement) => placement.margin), classifier.exclusive);
    const labels = placements.filter((_, at) => chosen[at]).sort(byMargin).map(({ category }) =>
      category
    );
    return { id, labels, placements: placements.sort(byMargin) };
  });
}

function byMargin(a: Placement, b: Placement): number {
  return b.margin - a.margin;
}

/** Which classes a text is given, from its margin for each. */
export function choose(margins: readonly number[], exclusive: boolean): boolean[] {
  if (!exclusive) return margins.map((value) => value > 0);
  const largest = margins.indexOf(Math.max(...margins));
  return margins.map((_, at) => at === largest);
}

/** Gives a function that lists a document's features, the most telling first. */
export function explainer(
  { documents, vocabulary }: Corpus,
  store: DocumentStore,
  likelihoods: Likelihoods,
  rule: Rule,
): (row: number) => TermWeight[] {
  const weights = store.weights(likelihoods);
  // A curve's margin is no sum of terms, so they are weighed as for the line that it tends to.
  const slope = rule.kind === "line" ? rule.slope : 1;
  return (row) => {
    const terms: TermWeight[] = [];
    for (let entry = documents.offsets[row]; entry < documents.offsets[row + 1]; entry++) {
      const term = documents.terms[entry];
      const count = documents.counts[entry];
      const step = pointAt(weights, term);
      const weight = (slope * step.x - step.y) * (likelihoods.model === "bernoulli" ? 1 : count);
      if (weight !== 0) terms.push({ term: vocabulary[term], count, weight });
    }
    return terms.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  };
}
