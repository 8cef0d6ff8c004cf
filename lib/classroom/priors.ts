import { CAUTION } from "../models/learning/starting-model.ts";
import type { TracingParameters } from "../models/learning/tracing/parameters.ts";
import { offsetsOf, widthOf } from "../wasm/tracing/rows.ts";

/** A fit draws its gains towards the usual ones, and one class is seldom enough to pull them away. */
export function withCautiousGains(fitted: TracingParameters): TracingParameters {
  const [width, row] = [widthOf("skills", fitted.factors), offsetsOf("skills", fitted.factors)];
  const skills = fitted.skills.map((value, at) =>
    at % width === row.logGain ? value + CAUTION.logGain : value
  );
  return { ...fitted, skills };
}
