import { checkWhole, InputError } from "../text/errors.ts";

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

/** The settings that `options` gives, checked, and without those it leaves undefined. */
export function givenSettings(options: Partial<Settings>): Partial<Settings> {
  const { model, alpha, beta, features, selection } = options;
  checkChoice("model", model, MODELS);
  checkChoice("selection", selection, SELECTIONS);
  checkSmoothing("α (alpha)", alpha);
  checkSmoothing("β (beta)", beta);
  if (features !== "all") checkWhole("The number of features", features, 1);
  const entries = Object.entries({ model, alpha, beta, features, selection });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new InputError(`The ${name} must be ${choices.join(" or ")}, not "${value}".`);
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
