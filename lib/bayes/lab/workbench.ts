// The lab's heavy work, which runs in a worker. It calls what `bayes` calls, so the two agree.

import { type Notice, ranked } from "../../notices/notice.ts";
import { DocumentStore } from "../../wasm/bayes.ts";
import { Category, TrainingSet, type Validation } from "../category.ts";
import { encodeClassifier } from "../file/encode.ts";
import { explainer, NO_KNOWN_WORD, type TermWeight } from "../classifier.ts";
import { type Confusion, f1 } from "../confusion.ts";
import { type Corpus, labelCounts, termsIn } from "../corpus.ts";
import { fitRule } from "../fit-rule.ts";
import { pickCategories } from "../pick-categories.ts";
import type { CorpusReading } from "../reading/read-corpus.ts";
import { type Cloud, confusionOf, margin, pointAt, type Rule } from "../rule.ts";
import { DEFAULT_SEED } from "../settings.ts";
import { type Split, splitCorpus, splitWarnings } from "../splits.ts";

import { tune } from "../tune.ts";
import { type Range, rangeOf, TRIMMED_SHARE } from "../view.ts";
import type { Choices, Experiment } from "./choices.ts";

export interface Overview {
  readonly categories: readonly { readonly name: string; readonly examples: number }[];
  readonly texts: { readonly train: number; readonly test: number };
  /** How many different terms the training texts have. */
  readonly terms: number;
  readonly ids: readonly string[];
  readonly notices: readonly Notice[];
}

/** What the axes span: log x, log y, and log y − log x. */
export type Ranges = Readonly<Record<"x" | "y" | "gap", Range>>;

export interface Scored {
  readonly experiment: Experiment;
  readonly training: Cloud;
  readonly validation: Cloud;
  readonly ranges: Ranges;
}

/** A point on one of the plots. */
export interface Picked {
  readonly row: number;
  readonly plot: "training" | "validation" | "test";
}

export interface Inspection extends Picked {
  readonly labels: readonly string[];
  readonly opening: string;
  readonly margin: number;
  readonly terms: readonly TermWeight[];
  readonly warning?: string;
}

export interface Candidate {
  readonly choices: Choices;
  readonly validation: Confusion;
}

export interface TunerResults {
  /** The best rule of the visitor's kind, for their settings. */
  readonly line: Candidate;
  /** What `bayes --tune` picks. */
  readonly tuned: Candidate;
}

interface Prepared {
  readonly key: string;
  readonly category: Category;
  readonly validation: Validation;
  tuned?: Candidate;
}

export class Workbench {
  readonly overview: Overview;
  readonly #corpus: Corpus;
  readonly #split: Split;
  readonly #store: DocumentStore;
  readonly #training: TrainingSet;
  #prepared?: Prepared;

  constructor({ corpus, notices }: CorpusReading, top?: number) {
    this.#corpus = corpus;
    this.#split = splitCorpus(corpus, DEFAULT_SEED);
    this.#store = new DocumentStore(corpus.documents, corpus.vocabulary.length);
    const { train, test } = this.#split;
    const picked = pickCategories(corpus, train, { top });
    this.#training = new TrainingSet(corpus, this.#store, train);
    // Refuses texts that are all of one class.
    new Category(picked.names[0], this.#training);
    const examples = labelCounts(corpus, train);
    this.overview = {
      categories: picked.names.map((name) => ({ name, examples: examples.get(name)! })),
      texts: { train: train.length, test: test.length },
      terms: this.#training.totals.seen.length,
      ids: corpus.ids,
      notices: ranked([...notices, ...picked.notices, ...splitWarnings(this.#split)]),
    };
  }

  score(experiment: Experiment): Scored {
    const prepared = this.#prepare(experiment);
    const training = prepared.category.cloud(this.#split.train, experiment.settings);
    const validation = prepared.validation.cloud(experiment.settings);
    const clouds = [training, validation];
    const ranges = {
      x: rangeOf(clouds, ({ x }) => x, TRIMMED_SHARE),
      y: rangeOf(clouds, ({ y }) => y, TRIMMED_SHARE),
      gap: rangeOf(clouds, ({ x, y }) => y - x, TRIMMED_SHARE),
    };
    return { experiment, training, validation, ranges };
  }

  inspect(choices: Choices, picked: Picked): Inspection {
    const { category, validation } = this.#prepare(choices);
    const { row, plot } = picked;
    const likelihoods = plot === "validation"
      ? validation.scorableFor(row, choices.settings)
      : category.scorable(choices.settings);
    const point = pointAt(this.#store.score(Uint32Array.of(row), likelihoods), 0);
    const { features, others } = likelihoods;
    const isKnown = (term: number): boolean => !!others?.groupOf[term] || features.includes(term);
    return {
      ...picked,
      warning: termsIn(this.#corpus, row).some(isKnown) ? undefined : NO_KNOWN_WORD,
      labels: this.#corpus.labels[row],
      opening: this.#corpus.openings[row],
      margin: margin(point, choices.rule),
      terms: explainer(this.#corpus, this.#store, likelihoods, choices.rule)(row),
    };
  }

  tunerResults(experiment: Experiment, kind: Rule["kind"]): TunerResults {
    const prepared = this.#prepare(experiment);
    const { validation } = prepared;
    const candidate = (settings: Choices["settings"], rule: Rule): Candidate => ({
      choices: { ...experiment, settings, rule },
      validation: confusionOf(validation.cloud(settings), rule),
    });
    if (prepared.tuned === undefined) {
      const { settings, rule } = tune(validation);
      prepared.tuned = candidate(settings, rule);
    }
    const { rule } = fitRule(validation.cloud(experiment.settings), kind, f1);
    return { line: candidate(experiment.settings, rule), tuned: prepared.tuned };
  }

  /** Where the test texts fall. */
  test(choices: Choices): Cloud {
    return this.#prepare(choices).category.cloud(this.#split.test, choices.settings);
  }

  classifierFile(choices: Choices): Uint8Array {
    const { category: name, settings, rule } = choices;
    const likelihoods = this.#prepare(choices).category.likelihoods(settings);
    const { vocabulary } = this.#corpus;
    return encodeClassifier({
      exclusive: false,
      vocabulary,
      categories: [{ name, likelihoods, rule }],
    });
  }

  /** Counting happens here, once for a class and its folds. */
  #prepare({ category: name, folds }: Experiment): Prepared {
    const key = `${folds} ${name}`;
    if (this.#prepared?.key !== key) {
      const category = new Category(name, this.#training);
      this.#prepared = { key, category, validation: category.validation(folds, DEFAULT_SEED) };
    }
    return this.#prepared;
  }
}
