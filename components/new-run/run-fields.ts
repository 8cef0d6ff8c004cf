import { REPRODUCTION_SETTINGS } from "../../lib/experiments/reproduction/settings.ts";
import { PAPER_SETS, SET_NAMES, type SetName } from "../../lib/experiments/synthetic/designs.ts";
import type { FitOptions } from "../../lib/models/fit-options.ts";
import { DEFAULT_METHOD, isLearning, methodLabel, METHODS } from "../../lib/models/methods.ts";
import type { RunKind } from "../../lib/server/runs/request.ts";
import {
  FIT_INPUTS,
  FIT_SETTINGS,
  RUN_SETTINGS,
  SWEEP_SETTINGS,
  takes,
} from "../../lib/settings/fitting.ts";
import { type Setting, takenBy } from "../../lib/settings/setting.ts";
import { counted } from "../../lib/text/wording.ts";
import { type Field, fieldOf, fieldsOf, type Option, select, type Values } from "./Fields.tsx";

export const [EFFORT, ...REPRODUCTION_FIELDS] = fieldsOf(REPRODUCTION_SETTINGS);

export const SYNTHETIC_FIELDS: readonly Field[] = [
  select("synthetic", "Set", SET_NAMES.map((name) => [name, describeSet(name)])),
  fieldOf("seed", { ...RUN_SETTINGS.seed, label: "Seed of the data" }),
];

/** The settings that few people need. `models` are the runs that a fit may be anchored to. */
export function advancedFields(kind: RunKind, values: Values, models: readonly Option[]): Field[] {
  if (kind === "reproduce") return REPRODUCTION_FIELDS;
  const table = kind === "fit"
    ? takenBy(FIT_SETTINGS, (values as FitOptions).method)
    : SWEEP_SETTINGS;
  const takesAnchor = kind === "fit" && takes(values, "anchor");
  return [
    // The number of skills has a step of its own.
    ...fieldsOf(table).filter(({ key }) => key !== "skills")
      .map((field) => field.key === "method" ? methodField(table.method, values) : field),
    ...takesAnchor ? [fieldOf("anchor", FIT_INPUTS.anchor, models)] : [],
  ];
}

/** The methods for a test, or those for practice. */
function methodField({ value }: Setting, values: Values): Field {
  const forPractice = isLearning(values);
  const options = METHODS
    .filter((method) => value.accepts(method) && isLearning({ method }) === forPractice)
    .map((method): Option => [method === DEFAULT_METHOD ? undefined : method, methodLabel(method)]);
  return {
    ...select("method", forPractice ? "Model" : "Estimator", options),
    hint: "The first predicts best. The others are for comparison.",
  };
}

function describeSet(name: SetName): string {
  const set = PAPER_SETS[name];
  const needs = "active" in set ? `${set.active.join(" to ")} an item` : "all in every item";
  return `${name}: ${counted(set.skills, "skill")}, ${needs}`;
}
