import { PAPER_SETS, SET_NAMES, type SetName } from "../../lib/experiments/synthetic/designs.ts";
import { MOST_SKILLS } from "../../lib/models/fit-options.ts";
import { isLearning, METHODS, type Setting, takes } from "../../lib/models/methods.ts";
import type { RunKind } from "../../lib/server/runs/request.ts";
import { counted } from "../../lib/text/wording.ts";
import { type Field, type Option, select, type Values, whole } from "./Fields.tsx";

const TEST_METHODS = METHODS.filter((method) => !isLearning({ method }));

const METHOD: Field = {
  ...select("method", "Estimator", [[undefined, "Marginal"], ["joint", "Joint, as in the paper"]]),
  hint: "Marginal predicts better and gives intervals.",
};

const LEARNING_METHOD: Field = {
  ...select("method", "Model", [
    ["tracing", "Tracing"],
    ["pfa", "Performance factors (PFA)"],
    ["lfa", "Learning factors (LFA)"],
    ["bkt", "Bayesian knowledge tracing (BKT)"],
  ]),
  hint: "Tracing predicts best. The others are for comparison.",
};

const SEED = { ...whole("seed", "Seed", "1", 0), hint: "The same seed gives the same result." };
const EPOCHS = { ...whole("epochs", "Most epochs", "Automatic"), hint: "Passes over the answers." };
const THREADS = whole("threads", "Threads", "All");
const BATCH = whole("batch", "Batch size", "Automatic");

const PURE: Field = select("pure", "Slope, guess and slip", [
  [undefined, "Fit them"],
  [true, "Leave them out"],
]);

const SWEEP_FIELDS: readonly Field[] = [
  {
    key: "candidates",
    label: "Numbers of skills to try",
    type: "text",
    usual: "1, 2, 3, 4, 5, 7, 10",
    hint: "Such as 1-4, 6.",
    parse: parseCounts,
  },
  whole("runs", "Fits for each", "5"),
];

const ticks = (key: string, label: string, names: readonly string[]): Field => ({
  key,
  label,
  type: "ticks",
  options: names.map((name) => [name, name]),
  usual: names,
});

const REPRODUCTION_FIELDS: readonly Field[] = [
  ticks("sets", "Sets", SET_NAMES),
  ticks("methods", "Estimators", TEST_METHODS),
  whole("seeds", "Draws of each set", "Automatic"),
  select("figures", "Figures 3 to 6", [[undefined, "Draw them"], [false, "Leave them out"]]),
];

export const EFFORT: Field = select("quick", "Effort", [
  [true, "A first look: one draw, shortened fits"],
  [undefined, "In full: five draws of each set"],
]);

export const SYNTHETIC_FIELDS: readonly Field[] = [
  select("synthetic", "Set", SET_NAMES.map((name) => [name, describeSet(name)])),
  whole("seed", "Seed of the data", "1", 0),
];

/** The settings that few people need. `models` are the runs that a fit may be anchored to. */
export function advancedFields(kind: RunKind, values: Values, models: readonly Option[]): Field[] {
  if (kind === "reproduce") return [...REPRODUCTION_FIELDS, SEED, THREADS];
  if (kind === "dimensions") return [...SWEEP_FIELDS, METHOD, SEED, EPOCHS, THREADS];
  const anchor: Field = {
    ...select("anchor", "Share the scale of", [[undefined, "No other run"], ...models]),
    hint: "Items of that run keep their values.",
  };
  const particular = [PURE, anchor, BATCH].filter(({ key }) => takes(values, key as Setting));
  const method = isLearning(values) ? LEARNING_METHOD : METHOD;
  return [method, SEED, EPOCHS, THREADS, ...particular];
}

/** "1-4, 6" is 1, 2, 3, 4 and 6. */
export function parseCounts(text: string): number[] {
  const parts = text.replace(/\s*(-|–|\.\.|to)\s*/g, "-").split(/[\s,;]+/).filter(Boolean);
  return parts.flatMap((part) => {
    const [first, last = first] = /^\d+(-\d+)?$/.test(part) ? part.split("-").map(Number) : [NaN];
    if (!(1 <= first && first <= last && last <= MOST_SKILLS)) {
      throw new Error(
        `"${part}" is not a number from 1 to ${MOST_SKILLS}, or a range such as 1-4.`,
      );
    }
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

function describeSet(name: SetName): string {
  const set = PAPER_SETS[name];
  const needs = "active" in set ? `${set.active.join(" to ")} an item` : "all in every item";
  return `${name}: ${counted(set.skills, "skill")}, ${needs}`;
}
