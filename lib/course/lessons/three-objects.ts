// Three objects that only a line with an intercept separates, and only once de-normalised.
import { type Line, normalise } from "../../bayes/geometry.ts";
import { featurePoint } from "../authoring.ts";
import { type Control, probability, toggle, type Values } from "../plot/controls.ts";
import { type Dot, isMisplaced } from "../plot/scene.ts";
import { perFeature, thetaControls, type ThetaKey } from "./parts.ts";

const OBJECTS = [
  { label: "111", kind: "positive" },
  { label: "011", kind: "negative" },
  { label: "110", kind: "negative" },
] as const;

/** Other chances, with which 111 and 011 almost coincide once normalised. */
export const CLOSE_CALL = { c1: 0.7, n1: 0.8, n2: 0.2, n3: 0.2, normalised: 0, q: -0.15 };

export function threeObjectControls(
  normalised: 0 | 1,
): Record<"normalised" | "m" | "q" | "prior" | ThetaKey, Control> {
  return {
    normalised: toggle("Normalise the points", normalised),
    m: { label: "Slope $m$", initial: 1, min: -2, max: 8, step: 0.01 },
    q: { label: "Intercept $q$", initial: 0, min: -1, max: 1, step: 0.002 },
    prior: { ...probability("Prior $P(c)$", 0.5), min: 0.01, max: 0.99, folded: true },
    ...thetaControls([0.8, 0.8, 0.8], [0.9, 0.5, 0.5], true),
  };
}

export function lineOf({ m, q }: Values): Line {
  return { slope: m, intercept: q };
}

/** In probability space. The first is the object of class c. */
export function threeDots(values: Values): Dot[] {
  const [positive, negative] = [perFeature(values, "c"), perFeature(values, "n")];
  return OBJECTS.map(({ label, kind }) => {
    const present = [...label].map((digit) => digit === "1");
    const joint = featurePoint(values.prior, { present, positive, negative });
    return { at: values.normalised ? normalise(joint) : joint, label, kind };
  });
}

/** The labels of the objects that are on the wrong side. */
export function misplaced(values: Values): string[] {
  return threeDots(values)
    .filter((dot) => isMisplaced({ space: "linear", line: lineOf(values) }, dot))
    .map((dot) => dot.label!);
}

export function scoreCaption(values: Values): string {
  const wrong = misplaced(values);
  return wrong.length === 0
    ? "All three objects are correctly placed."
    : `On the wrong side: ${wrong.join(" and ")}.`;
}
