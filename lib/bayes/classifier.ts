import { type Notice, notice } from "../notices/notice.ts";
import { counted, listed } from "../text/wording.ts";
import { DocumentStore, type Likelihoods, type Scorable } from "../wasm/bayes.ts";
import { allRows, type Corpus, termsIn } from "./corpus.ts";
import { scorable } from "./counting/on-demand.ts";
import type { Point } from "./geometry.ts";
import { margin, pointAt, type Rule } from "./rule.ts";
import { TermMapping } from "./term-mapping.ts";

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
  /** How many of the text's different words are features of some class. */
  readonly knownWords: number;
  /** Given where none is, since the labels then say nothing about the text. */
  readonly warning?: string;
}

export interface ClassifyOptions {
  /** How many deciding terms to list for each placement. */
  readonly explain?: number;
  /** Keep only each text's first placement, so that memory does not grow with the classes. */
  readonly bestOnly?: boolean;
}

export const NO_KNOWN_WORD =
  "The classifier knows none of its words, so it is labelled as an empty text would be.";

/** Labels every text of `corpus`. Terms that the classifier has never seen are passed over. */
export function classify(
  classifier: Classifier,
  corpus: Corpus,
  { explain = 0, bestOnly = false }: ClassifyOptions = {},
): Verdict[] {
  const { exclusive, categories, vocabulary } = classifier;
  const mapping = new TermMapping(vocabulary, corpus.vocabulary);
  const store = new DocumentStore(corpus.documents, mapping.size);
  const rows = allRows(corpus);
  const placed = corpus.ids.map((): Placement[] => []);
  const largest = new Float64Array(rows.length);

  for (const [at, { name, likelihoods, rule }] of categories.entries()) {
    const local = mapping.translate(scorable(likelihoods));
    const points = store.score(rows, local);
    let termsOf: ReturnType<typeof explainer> | undefined;
    for (let row = 0; row < rows.length; row++) {
      const value = margin(pointAt(points, row), rule);
      if (at === 0 || value > largest[row]) largest[row] = value;
      else if (bestOnly && (exclusive || value <= 0)) continue;
      if (explain > 0) termsOf ??= explainer(corpus, store, local, rule);
      const terms = termsOf && { terms: termsOf(row).slice(0, explain) };
      placed[row].push({ category: name, ...pointAt(points, row), margin: value, ...terms });
    }
  }
  return corpus.ids.map((id, row) => {
    const placements = placed[row].sort((a, b) => b.margin - a.margin);
    const best = placements.slice(0, 1);
    const chosen = exclusive ? best : placements.filter(({ margin }) => margin > 0);
    const knownWords = termsIn(corpus, row).filter((term) => mapping.isFeature[term]).length;
    return {
      id,
      labels: chosen.map(({ category }) => category),
      placements: bestOnly ? best : placements,
      knownWords,
      ...knownWords === 0 && { warning: NO_KNOWN_WORD },
    };
  });
}

/** One warning for all the texts that have no known word. */
export function verdictWarnings(verdicts: readonly Verdict[]): Notice[] {
  const ids = verdicts.filter(({ knownWords }) => knownWords === 0).map(({ id }) => id);
  if (ids.length === 0) return [];
  const message = `${counted(ids.length, "text")} had no word that the classifier knows, and got ` +
    `what an empty text would get: ${listed(ids)}.`;
  return [notice("no-known-words", "warning", message)];
}

/** Gives a function that lists a document's features, the largest weight first. */
export function explainer(
  { documents, vocabulary }: Corpus,
  store: DocumentStore,
  likelihoods: Scorable,
  rule: Rule,
): (row: number) => TermWeight[] {
  // A curve's margin is no sum of terms, so they are weighed as for the line that it tends to.
  const slope = rule.kind === "line" ? rule.slope : 1;
  return (row) => {
    const terms: TermWeight[] = [];
    for (let entry = documents.offsets[row]; entry < documents.offsets[row + 1]; entry++) {
      const term = documents.terms[entry];
      const count = documents.counts[entry];
      const step = pointAt(store.weight(likelihoods, term), 0);
      const weight = (slope * step.x - step.y) * (likelihoods.model === "bernoulli" ? 1 : count);
      if (weight !== 0) terms.push({ term: vocabulary[term], count, weight });
    }
    return terms.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  };
}
