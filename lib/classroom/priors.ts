import type { QMatrix } from "../attempts/types.ts";
import type { LearningModel } from "../models/model.ts";
import type { TracingParameters } from "../models/learning/tracing/parameters.ts";
import { priorModel } from "../models/learning/tracing/prior.ts";
import { offsetsOf, widthOf } from "../wasm/tracing/rows.ts";

/**
 * Nothing has shown yet that these exercises teach, so a try earns about a third of its usual gain,
 * and a learner's skills may lie further apart. Otherwise one who keeps failing seems to improve.
 */
const CAUTION = { logGain: -1, logSpread: 0.7 };

/** A class's model until it has a fit. */
export function startingModel(q: QMatrix): LearningModel {
  return priorModel(q, CAUTION);
}

/** A fit draws its gains towards the usual ones, and one class is seldom enough to pull them away. */
export function withCautiousGains(fitted: TracingParameters): TracingParameters {
  const [width, row] = [widthOf("skills", fitted.factors), offsetsOf("skills", fitted.factors)];
  const skills = fitted.skills.map((value, at) =>
    at % width === row.logGain ? value + CAUTION.logGain : value
  );
  return { ...fitted, skills };
}
