import * as v from "valibot";
import { type Notice, notice, type Noticed, noticed } from "../notices/notice.ts";
import { checkSettings } from "../settings/setting.ts";
import { pause } from "../tables/bytes.ts";
import { InputError } from "../text/errors.ts";
import { listed } from "../text/wording.ts";
import { DocumentStore } from "../wasm/bayes.ts";
import { Category, TrainingSet } from "./category.ts";
import { RuleSchema } from "./file/schema.ts";
import type { Classifier } from "./classifier.ts";
import { type Confusion, f1, sumConfusions } from "./confusion.ts";
import type { Corpus } from "./corpus.ts";
import type { Losses } from "./geometry.ts";
import { type CategoryChoice, pickCategories } from "./pick-categories.ts";
import { BISECTOR, type Cloud, confusionOf, type Rule, RULE_KINDS } from "./rule.ts";
import {
  CLASSIFIER_SETTINGS,
  DEFAULT_FOLDS,
  DEFAULT_SEED,
  DEFAULT_SETTINGS,
  givenSettings,
  type Settings,
} from "./settings.ts";
import { splitCorpus, splitWarnings } from "./splits.ts";
import { TestConfusions } from "./test-confusions.ts";
import { tune } from "./tune.ts";

/** What each kind of mistake costs. */
export type Costs = Pick<Losses, "falsePositive" | "falseNegative">;

export interface ClassifierOptions extends Partial<Settings>, CategoryChoice {
  /** Pick whatever is not given by validation on the training texts. */
  readonly tune?: boolean;
  /** The rule to use or, when tuning, the kind to fit. */
  readonly rule?: Rule | Rule["kind"];
  /** Set the rule, or tune, for the lowest expected cost instead of the highest F1. */
  readonly losses?: Costs;
  /** Validate with this many folds, even when not tuning. */
  readonly folds?: number;
  readonly seed?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { category: string; fraction: number }) => void;
}

export interface CategoryResult {
  readonly name: string;
  readonly settings: Settings;
  readonly rule: Rule;
  /** Over all folds, where there were any. */
  readonly validation?: Confusion;
  readonly test: Confusion;
  /** The test texts' points. */
  readonly cloud: Cloud;
}

export interface ClassifierResult extends Noticed {
  readonly classifier: Classifier;
  readonly microF1: number;
  readonly macroF1: number;
  readonly categories: readonly CategoryResult[];
  /** `drawn` says that the test texts are a seeded hold-out. */
  readonly texts: { readonly train: number; readonly test: number; readonly drawn: boolean };
}

/** How often training yields, so that it can be aborted. */
const PAUSE_MILLISECONDS = 50;

/**
 * Learns each class against the rest from the training texts, then measures it on the test texts.
 * It is not counted again with those: more texts move every point, but not the rule.
 */
export async function trainClassifier(
  corpus: Corpus,
  options: ClassifierOptions = {},
): Promise<ClassifierResult> {
  checkSettings(CLASSIFIER_SETTINGS, options);
  checkDecision(options);
  const split = splitCorpus(corpus, options.seed ?? DEFAULT_SEED);
  const { names, exclusive, notices } = pickCategories(corpus, split.train, options);
  if (split.test.length === 0) {
    throw new InputError("No class has a second text, so none can be held out. Add examples.");
  }
  const store = new DocumentStore(corpus.documents, corpus.vocabulary.length);
  const training = new TrainingSet(corpus, store, split.train);

  const confusions = new TestConfusions(split.test.length, exclusive);
  const learned = [];
  let lastPause = -Infinity;
  for (const [at, name] of names.entries()) {
    options.onProgress?.({ category: name, fraction: at / names.length });
    if (performance.now() - lastPause > PAUSE_MILLISECONDS) {
      await pause();
      lastPause = performance.now();
    }
    options.signal?.throwIfAborted();
    const category = new Category(name, training);
    const choice = configure(category, options);
    confusions.add(category.cloud(split.test, choice.settings), choice.rule);

    learned.push({ name, ...choice, likelihoods: category.likelihoods(choice.settings) });
  }

  const tests = confusions.confusions();
  const untuned = learned.filter(({ validation }) => options.tune && !validation);
  const untested = learned.filter((_, at) => tests[at].tp + tests[at].fn === 0);
  const tested = tests.filter(({ tp, fn }) => tp + fn > 0);
  return {
    classifier: {
      exclusive,
      vocabulary: corpus.vocabulary,
      categories: learned.map(({ name, likelihoods, rule }) => ({ name, likelihoods, rule })),
    },
    microF1: f1(sumConfusions(tests)),
    macroF1: tested.reduce((sum, test) => sum + f1(test) / tested.length, 0),
    categories: learned.map(({ likelihoods: _, ...result }, at) =>
      withCloud({ ...result, test: tests[at] }, training, split.test)
    ),
    texts: { train: split.train.length, test: split.test.length, drawn: split.drawn },
    ...noticed([
      ...notices,
      ...splitWarnings(split),
      ...naming("untuned", "Not tuned, for want of examples", untuned),
      ...naming(
        "untested",
        "Left out of the macro F1, with no examples among the test texts",
        untested,
      ),
      ...(exclusive && (options.losses || typeof options.rule === "object")
        ? [notice("cancels-out", "warning", CANCELS_OUT)]
        : []),
    ]),
  };
}

const CANCELS_OUT = "Each text gets the class with the largest margin, so losses or a rule " +
  "that all classes share mostly cancel out. Name the one class that they are meant for.";

function naming(kind: string, what: string, categories: readonly { name: string }[]): Notice[] {
  const names = categories.map(({ name }) => name);
  return names.length > 0 ? [notice(kind, "warning", `${what}: ${listed(names)}.`)] : [];
}

/** Settles one class's settings and rule, from the training texts alone. */
function configure(
  category: Category,
  options: ClassifierOptions,
): Pick<CategoryResult, "settings" | "rule" | "validation"> {
  const fixed = givenSettings(options);
  const untuned = { settings: { ...DEFAULT_SETTINGS, ...fixed }, rule: untunedRule(options) };
  const canTune = options.tune && category.mostFolds >= 2;
  const folds = options.folds ??
    (canTune ? Math.min(DEFAULT_FOLDS, category.mostFolds) : undefined);
  if (folds === undefined) return untuned;
  const validation = category.validation(folds, options.seed ?? DEFAULT_SEED);
  const { settings, rule } = options.tune ? tune(validation, { ...options, fixed }) : untuned;
  return { settings, rule, validation: confusionOf(validation.cloud(settings), rule) };
}

function untunedRule({ rule, losses }: ClassifierOptions): Rule {
  if (typeof rule === "object") return rule;
  if (!losses) return BISECTOR;
  return {
    kind: "origin",
    logSlope: Math.log(losses.falseNegative) - Math.log(losses.falsePositive),
  };
}

/** Every class's points would take classes × texts, so each is scored again if it is read. */
function withCloud(
  result: Omit<CategoryResult, "cloud">,
  training: TrainingSet,
  rows: Uint32Array,
): CategoryResult {
  let cloud: Cloud | undefined;
  return {
    ...result,
    get cloud(): Cloud {
      return cloud ??= new Category(result.name, training).cloud(rows, result.settings);
    },
  };
}

function checkDecision({ rule, losses }: ClassifierOptions): void {
  if (typeof rule === "object" ? !v.is(RuleSchema, rule) : rule && !RULE_KINDS.includes(rule)) {
    throw new InputError("The rule needs finite numbers, and a kind: origin, curve or line.");
  }
  for (const loss of losses ? [losses.falsePositive, losses.falseNegative] : []) {
    if (!(loss > 0 && loss < Infinity)) {
      throw new InputError(`A loss must be above 0, not ${loss}.`);
    }
  }
}
