import { ruleFromText } from "../../bayes/rule-text.ts";
import { RULE_KINDS } from "../../bayes/rule.ts";
import { CLASSIFIER_SETTINGS } from "../../bayes/settings.ts";
import type { ClassifierOptions } from "../../bayes/train.ts";
import { pick, type Settings, type ValuesOf } from "../../settings/setting.ts";
import { number, oneOf, text } from "../../settings/values.ts";
import { refuseBoth, refuseFlags, UsageError } from "../command.ts";

export const TRAINING_FLAGS = {
  ...CLASSIFIER_SETTINGS,
  category: { value: text("C"), help: "Learn only this class against the rest" },
  alpha: {
    value: number(),
    help: "Smoothing for present terms (default 1)",
  },
  beta: {
    value: number(),
    help: "Bernoulli's smoothing for absent terms (default 1)",
  },
  rule: {
    value: { ...oneOf("KIND", RULE_KINDS), choices: undefined },
    help: "origin (y < mx), curve (y < mx + q) or line (log y < m log x + q)",
  },
  slope: { value: text("M"), help: "The rule's m, such as 2 or e^12 (default 1)" },
  intercept: { value: text("Q"), help: "The rule's q, such as e^-300 (default 0)" },
  fpCost: { value: number(), help: "The loss of a false positive (default 1)" },
  fnCost: { value: number(), help: "The loss of a false negative (default 1)" },
} satisfies Settings;

type TrainingFlags = ValuesOf<typeof TRAINING_FLAGS>;

export function trainingOptions(flags: TrainingFlags): ClassifierOptions {
  refuseBoth(flags, "top", "category");
  const { category, tune, model, alpha, beta } = flags;
  if (model === "multinomial" || (model === undefined && !tune)) {
    refuseFlags({ beta }, "goes with --model bernoulli");
  }
  const { fpCost: falsePositive, fnCost: falseNegative } = flags;
  return {
    ...{ ...pick(CLASSIFIER_SETTINGS, flags), alpha, beta },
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
