import { sum } from "../statistics/moments.ts";
import type { Validation } from "./category.ts";
import { expectedCost, f1, type Merit } from "./confusion.ts";
import { better, fitRule, type FittedRule } from "./fit-rule.ts";
import type { Losses } from "./geometry.ts";
import type { Cloud, Rule } from "./rule.ts";
import { DEFAULT_SETTINGS, type Settings } from "./settings.ts";

export interface TuneOptions {
  /** Settings to hold as they are. */
  readonly fixed?: Partial<Settings>;
  /** The kind of rule to fit, or a rule to hold. */
  readonly rule?: Rule["kind"] | Rule;
  /** With losses the expected cost is lowered; without, F1 is raised. */
  readonly losses?: Losses;
}

export interface Tuned extends FittedRule {
  readonly settings: Settings;
}

type Grid = { readonly [Name in keyof Settings]: readonly Settings[Name][] };

/** The search starts at the best of `COARSE_GRID`, and moves to better neighbours on this one. */
const FINE_GRID: Omit<Grid, "model"> = {
  features: [3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10000, "all"],
  alpha: [0.0001, 0.001, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50],
  beta: [0.1, 1, 10, 30, 100, 300, 1000, 3000, 10000, 30000],
  selection: ["chi2", "frequency"],
};

const COARSE_GRID: Omit<Grid, "model"> = {
  features: ["all", 3000, 300, 100, 20, 5],
  alpha: [1, 0.1, 10],
  beta: [1, 300, 3000],
  selection: ["chi2"],
};

/** With fewer on either side, a free slope and a second model fit noise and harm new texts. */
const ENOUGH_EXAMPLES = 50;

/** Picks the model, smoothing, features and rule that do best on documents held out in turn. */
export function tune(validation: Validation, options: TuneOptions = {}): Tuned {
  const { fixed = {}, losses } = options;
  const scarce = smallerSide(validation.cloud(DEFAULT_SETTINGS)) < ENOUGH_EXAMPLES;
  const rule = options.rule ?? (scarce ? "origin" : "line");
  const searched: Settings["model"][] = scarce ? ["multinomial"] : ["multinomial", "bernoulli"];
  const merit: Merit = losses ? (confusion) => -expectedCost(confusion, losses) : f1;
  // Curves are slow to fit and bend few decisions, so settings are compared without the bend.
  const searchRule = rule === "curve" ? "origin" : rule;
  const tried = new Map<string, Tuned>();
  const attempt = (settings: Settings): Tuned => {
    const key = JSON.stringify(settings);
    if (!tried.has(key)) {
      tried.set(key, { ...fitRule(validation.cloud(settings), searchRule, merit), settings });
    }
    return tried.get(key)!;
  };

  const best = (fixed.model ? [fixed.model] : searched).map((model) => {
    const held = model === "multinomial" ? { beta: DEFAULT_SETTINGS.beta, ...fixed } : fixed;
    let current = gridOf({ ...DEFAULT_SETTINGS, ...held, model }, held).map(attempt).reduce(better);
    for (;;) {
      const next = neighboursOf(current.settings, held).map(attempt).reduce(better, current);
      if (next === current) return current;
      current = next;
    }
  }).reduce(better);
  return { ...best, ...fitRule(validation.cloud(best.settings), rule, merit) };
}

function smallerSide({ positive }: Cloud): number {
  const members = sum(positive);
  return Math.min(members, positive.length - members);
}

function freeNames(held: Partial<Settings>): (keyof typeof FINE_GRID)[] {
  return (Object.keys(FINE_GRID) as (keyof typeof FINE_GRID)[]).filter((name) => !(name in held));
}

function gridOf(start: Settings, held: Partial<Settings>): Settings[] {
  return freeNames(held).reduce(
    (grid, name) =>
      grid.flatMap((settings) =>
        COARSE_GRID[name].map((value) => ({ ...settings, [name]: value }))
      ),
    [start],
  );
}

function neighboursOf(settings: Settings, held: Partial<Settings>): Settings[] {
  return freeNames(held).flatMap((name) => {
    const values: readonly unknown[] = FINE_GRID[name];
    const place = values.indexOf(settings[name]);
    return values
      .filter((_, other) => Math.abs(other - place) === 1)
      .map((value) => ({ ...settings, [name]: value }));
  });
}
