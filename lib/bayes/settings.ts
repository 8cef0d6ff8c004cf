import { checkSettings } from "../settings/setting.ts";
import { oneOf, orWord, toggle, whole } from "../settings/values.ts";
import { InputError } from "../text/errors.ts";

export const MODELS = ["bernoulli", "multinomial"] as const;
export const SELECTIONS = ["chi2", "frequency"] as const;

/** What decides where the points fall. */
export interface Settings {
  readonly model: typeof MODELS[number];
  /** The Beta prior's imagined documents with a term. */
  readonly alpha: number;
  /** Its imagined documents without the term. The multinomial model ignores it. */
  readonly beta: number;
  /** How many terms to keep. */
  readonly features: number | "all";
  /** Whether to keep the terms with the highest χ² or those in the most documents. */
  readonly selection: typeof SELECTIONS[number];
}

export const DEFAULT_SETTINGS: Settings = {
  model: "multinomial",
  alpha: 1,
  beta: 1,
  features: "all",
  selection: "chi2",
};
export const DEFAULT_FOLDS = 5;
export const DEFAULT_SEED = 1;

/** Within these, every probability is a normal double, which the core's logarithm needs. */
export const SMOOTHING_RANGE = { least: 1e-100, most: 1e100 };

/** Those that a flag and the library's option share. */
export const CLASSIFIER_SETTINGS = {
  top: { value: whole(1), help: "Learn only the N commonest classes" },
  tune: { value: toggle(), help: "Pick whatever is not given by validation" },
  model: { value: oneOf("NAME", MODELS), help: "The model", usual: "multinomial" },
  features: { value: orWord(whole(1), "all"), help: "How many terms to keep", usual: "all" },
  selection: { value: oneOf("BY", SELECTIONS), help: "What to keep terms by", usual: "chi2" },
  folds: { value: whole(2), help: "Validate with N folds", usual: "5 when tuning" },
  seed: { value: whole(0), help: "Seeds the folds and any hold-out", usual: "1" },
};

/** The settings that `options` gives, checked, and without those it leaves undefined. */
export function givenSettings(options: Partial<Settings>): Partial<Settings> {
  const { model, alpha, beta, features, selection } = options;
  checkSettings(CLASSIFIER_SETTINGS, { model, features, selection });
  checkSmoothing("α (alpha)", alpha);
  checkSmoothing("β (beta)", beta);
  const entries = Object.entries({ model, alpha, beta, features, selection });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function checkSmoothing(name: string, value: number | undefined): void {
  if (value === undefined) return;
  if (!(value > 0)) {
    throw new InputError(
      `${name} must be above 0, not ${value}: without smoothing, one term can rule a class out.`,
    );
  }
  const { least, most } = SMOOTHING_RANGE;
  if (value < least || value > most) {
    throw new InputError(`${name} must lie between ${least} and ${most}, not ${value}.`);
  }
}

export function describeSettings({ model, alpha, beta, features, selection }: Settings): string {
  const smoothing = model === "bernoulli" ? `α ${alpha}, β ${beta}` : `α ${alpha}`;
  const kept = features === "all"
    ? "all terms"
    : `top ${features} by ${selection === "chi2" ? "χ²" : "frequency"}`;
  return `${model === "bernoulli" ? "Bernoulli" : "multinomial"}, ${smoothing}, ${kept}`;
}
