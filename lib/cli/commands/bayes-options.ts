import { ruleFromText } from "../../bayes/rule-text.ts";
import { RULE_KINDS } from "../../bayes/rule.ts";
import { MODELS, SELECTIONS } from "../../bayes/settings.ts";
import type { ClassifierOptions } from "../../bayes/train.ts";
import type { Settings, ValuesOf } from "../../settings/setting.ts";
import { number, oneOf, orWord, text, toggle, whole } from "../../settings/values.ts";
import { refuseBoth, refuseFlags, UsageError } from "../command.ts";

export const TRAINING_FLAGS = {
  top: { value: whole(1), help: "Learn only the N commonest classes" },
  category: { value: text("C"), help: "Learn only this class against the rest" },
  tune: { value: toggle(), help: "Pick whatever is not given by validation" },
  model: { value: oneOf("NAME", MODELS), help: "The model", usual: "multinomial" },
  alpha: {
    value: number(-Infinity, Infinity, "A"),
    help: "Smoothing for present terms (default 1)",
  },
  beta: {
    value: number(-Infinity, Infinity, "B"),
    help: "Bernoulli's smoothing for absent terms (default 1)",
  },
  features: { value: orWord(whole(1), "all"), help: "How many terms to keep, or all (default)" },
  selection: { value: oneOf("BY", SELECTIONS), help: "What to keep terms by", usual: "chi2" },
  rule: {
    value: { ...oneOf("KIND", RULE_KINDS), choices: undefined },
    help: "origin (y < mx), curve (y < mx + q) or line (log y < m log x + q)",
  },
  slope: { value: text("M"), help: "The rule's m, such as 2 or e^12 (default 1)" },
  intercept: { value: text("Q"), help: "The rule's q, such as e^-300 (default 0)" },
  fpCost: { value: number(), help: "The loss of a false positive (default 1)" },
  fnCost: { value: number(), help: "The loss of a false negative (default 1)" },
  folds: { value: whole(2), help: "Validate with N folds (5 when tuning)" },
  seed: { value: whole(0), help: "Seeds the folds and any hold-out (default 1)" },
} satisfies Settings;

type TrainingFlags = ValuesOf<typeof TRAINING_FLAGS>;

export function trainingOptions(flags: TrainingFlags): ClassifierOptions {
  refuseBoth(flags, "top", "category");
  const { top, category, tune, model, alpha, beta, features, selection, folds, seed } = flags;
  if (model === "multinomial" || (model === undefined && !tune)) {
    refuseFlags({ beta }, "goes with --model bernoulli");
  }
  const { fpCost: falsePositive, fnCost: falseNegative } = flags;
  return {
    ...{ top, tune, model, alpha, beta, features, selection, folds, seed },
    categories: category === undefined ? undefined : [category],
    rule: ruleFrom(flags),
    losses: (falsePositive ?? falseNegative) === undefined
      ? undefined
      : { falsePositive: falsePositive ?? 1, falseNegative: falseNegative ?? 1 },
  };
}

function ruleFrom({ rule: kind, slope, intercept }: TrainingFlags): ClassifierOptions["rule"] {
  if (slope === undefined && intercept === undefined) return kind;
  if (kind === undefined && intercept !== undefined) {
    throw new UsageError(
      "--intercept needs --rule curve or --rule line, which read it differently.",
    );
  }
  return ruleFromText(kind ?? "origin", { slope, intercept });
}
