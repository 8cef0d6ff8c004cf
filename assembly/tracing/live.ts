// One student, one question at a time.
import { sigmoid } from "../math/exp";
import { constant, multiplyAdd, ONE, sumOfLanes } from "../math/lanes";
import { log } from "../math/log";
import { Belief } from "./belief";
import { ask, FLATTENING, skillViewOf, take, viewOf } from "./filter";
import { Answer, Model, Need, Step } from "./layout";

/** A logistic distribution has 5% of its mass beyond this many scales. */
const SCALES_TO_END: f32 = 2.944439;
/** The other regimes' levels are uncertain too: nine in ten lie within 0.9 log-odds. */
const REGIME_SCALE = constant(0.3);
const BISECTIONS = 16;

/** Where the caller lays a student and a question, and reads the results. */
@unmanaged
export class Live {
  model: usize;
  student: usize; // Belief
  answer: usize; // Answer
  step: usize; // Step
  /** θ − β for the question's first skill, and its variance from that skill's factors and the shared. */
  margin: f32;
  ownVariance: f32;
  sharedVariance: f32;
  /** How many questions have been added since `finishSkill`, which leaves its results below. */
  added: f32;
  /** Over those questions, the sums of each regime's chance, and of the filter's at [low, middle, high] θ. */
  chances: v128;
  ends: v128;
  estimate: f32;
  low: f32;
  high: f32;
}

/** Returns the question's chance. If it `isAnswered`, the student then takes the answer in. */
export function askLive(live: Live, isAnswered: bool): f32 {
  const model = changetype<Model>(live.model);
  const student = changetype<Belief>(live.student);
  const step = changetype<Step>(live.step);
  ask(model, student, changetype<Answer>(live.answer), step);
  const need = changetype<Need>(step.needs);
  live.margin = need.margin;
  live.ownVariance = skillViewOf(need).variance;
  live.sharedVariance = viewOf(step).variance;
  if (isAnswered) take(model, student, step);
  return step.prediction;
}

/**
 * Counts the question towards the chance in its first skill. The 90% interval of θ has this `reach`
 * on each side, and `fleeting` is the variance that is drawn anew for every answer.
 */
export function addToSkill(live: Live, reach: f32, fleeting: f32): void {
  askLive(live, false);
  const step = changetype<Step>(live.step);
  const need = changetype<Need>(step.needs);
  const slope = step.slope / sqrt<f32>(1 + FLATTENING * step.slope * step.slope * fleeting);
  const margins = f32x4.add(f32x4.splat(need.margin), f32x4(-reach, 0, reach, 0));
  const passes = sigmoid(f32x4.mul(margins, f32x4.splat(slope)));
  const ends = multiplyAdd(passes, f32x4.splat(step.earned / need.pass), f32x4.splat(step.guess));
  live.ends = f32x4.add(live.ends, ends);
  live.chances = f32x4.add(live.chances, need.chances);
  live.added++;
}

/** The mean chance on the questions that were added, and the 5% and 95% points of the regimes' mixture. */
export function finishSkill(live: Live): void {
  const weights = changetype<Need>(changetype<Step>(live.step).needs).weights;
  const chances = f32x4.div(live.chances, f32x4.splat(live.added));
  const ends = logit(f32x4.div(live.ends, f32x4.splat(live.added)));
  const middle = f32x4.extract_lane(ends, 1);
  const centres = f32x4.replace_lane(logit(chances), 0, middle);
  const below = scalesWith(middle - f32x4.extract_lane(ends, 0));
  const above = scalesWith(f32x4.extract_lane(ends, 2) - middle);
  let low: f32 = 0;
  let high: f32 = 0;
  let stride: f32 = 5;
  for (let turn = 0; turn < BISECTIONS; turn++, stride *= 0.5) {
    low += copysign(stride, 0.05 - massBelow(low, weights, centres, below, above));
    high += copysign(stride, 0.95 - massBelow(high, weights, centres, below, above));
  }
  const bounds = sigmoid(f32x4(low, high, 0, 0));
  live.estimate = sumOfLanes(f32x4.mul(weights, chances));
  live.low = min(f32x4.extract_lane(bounds, 0), live.estimate);
  live.high = max(f32x4.extract_lane(bounds, 1), live.estimate);
  live.chances = live.ends = f32x4.splat(0);
  live.added = 0;
}


@inline
function logit(chances: v128): v128 {
  return log(f32x4.div(chances, f32x4.sub(ONE, chances)));
}

/** The inverse of each regime's scale, where the filter's interval reaches this far. */
@inline
function scalesWith(reach: f32): v128 {
  return f32x4.div(ONE, f32x4.replace_lane(REGIME_SCALE, 0, max<f32>(reach, 1e-4) / SCALES_TO_END));
}


@inline
function massBelow(point: f32, weights: v128, centres: v128, below: v128, above: v128): f32 {
  const away = f32x4.sub(f32x4.splat(point), centres);
  const inverse = v128.bitselect(below, above, f32x4.lt(away, f32x4.splat(0)));
  return sumOfLanes(f32x4.mul(weights, sigmoid(f32x4.mul(away, inverse))));
}
