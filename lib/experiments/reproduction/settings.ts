import type { Method } from "../../models/methods.ts";
import { RUN_SETTINGS } from "../../settings/fitting.ts";
import type { Settings } from "../../settings/setting.ts";
import { listOf, oneOf, toggle, type Value, whole } from "../../settings/values.ts";
import { SET_NAMES } from "../synthetic/designs.ts";

/** The estimators of the paper's model, its own first. */
export const REPRODUCED_METHODS: readonly Method[] = ["joint", "marginal"];

function someOf<T extends string>(placeholder: string, choices: readonly T[]): Value<readonly T[]> {
  const list = listOf(oneOf(placeholder, choices));
  const accepts = (value: unknown): value is T[] => list.accepts(value) && value.length > 0;
  return { ...list, takes: `one or more of ${choices.join(", ")}`, accepts };
}

export const REPRODUCTION_SETTINGS = {
  quick: {
    value: toggle("A first look"),
    label: "Effort",
    help: "A first look has one draw, and fewer, shorter fits",
    usual: "In full: five draws of each set",
  },
  sets: { value: someOf("SET", SET_NAMES), label: "Sets", help: "The sets to fit" },
  methods: {
    value: someOf("NAME", REPRODUCED_METHODS),
    label: "Estimators",
    help: "The methods to fit them with",
  },
  seeds: {
    value: whole(1, 1000),
    label: "Draws of each set",
    help: "How many draws of each set",
    usual: "5",
  },
  figures: {
    value: { ...toggle(), choices: [[false, "Leave them out"]] },
    label: "Figures 3 to 6",
    help: "Figures 3 to 6 take further fits",
    usual: "Draw them",
  },
  paperStart: {
    value: toggle("Within the true bounds"),
    label: "Start of joint",
    help: "The paper started joint within the true bounds",
    usual: "From the answers alone",
  },
  ...RUN_SETTINGS,
} satisfies Settings;
