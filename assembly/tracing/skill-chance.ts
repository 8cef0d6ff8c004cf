// A student's chance in a skill: the mean of their chances on some of its items.
import { exp, sigmoid } from "../math/exp";
import { constant, multiplyAdd, ONE, sumOfLanes, sumsOfFour } from "../math/lanes";
import { log } from "../math/log";
import { FADED_MATRIX, FADED_MEAN } from "./belief";
import { FLATTENING, LEAST_LUCK, LUCK_RANGE, recall, skillViewOf, viewOf } from "./filter";
import {
  Answer,
  itemOf,
  Model,
  Need,
  pastAt,
  QUESTION,
  Regimes,
  ROW_LOADINGS,
  SHAPE,
  Step,
} from "./layout";
import { askLive, Live } from "./live";
import { gather, isPlain } from "./question";

/** A logistic distribution has 5% of its mass beyond this many scales. */
const SCALES_TO_END: f32 = 2.944439;
/** The other regimes' levels are uncertain too: nine in ten lie within 0.9 log-odds. */
const REGIME_SCALE = constant(0.3);
const BISECTIONS = 13;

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

/** Four items of one skill, a lane each, as the sums of their rows. Their loadings follow. */
@unmanaged
export class Items {
  /** Less what the student's past on the item adds to θ. */
  difficulty: v128;
  ownDifficulty: v128;
  logSlope: v128;
  logitGuess: v128;
  logitSlip: v128;
}

const ITEM_LOADINGS: usize = 80;

export function itemsBytes(factors: u32): usize {
  return ITEM_LOADINGS + 16 * factors;
}

/** Notes the question, which has one skill, as item number `index` of a list of `Items`. */
export function noteItem(live: Live, list: usize, index: usize): void {
  const model = changetype<Model>(live.model);
  const answer = changetype<Answer>(live.answer);
  const bytes = model.bytes;
  const question = live.spareStep + QUESTION;
  gather(model, answer, question, bytes);
  const step = changetype<Step>(live.spareStep);
  const familiarity: f32 = isPlain(answer) ? 0 : recall(answer, question + pastAt(bytes), step);
  const to = list + (index >> 2) * itemsBytes((<u32>bytes) >> 2) + 4 * (index & 3);
  store<f32>(to, load<f32>(question, SHAPE) - familiarity, offsetof<Items>("difficulty"));
  store<f32>(to, load<f32>(itemOf(model, answer, bytes), SHAPE), offsetof<Items>("ownDifficulty"));
  store<f32>(to, load<f32>(question, SHAPE + 4), offsetof<Items>("logSlope"));
  store<f32>(to, load<f32>(question, SHAPE + 8), offsetof<Items>("logitGuess"));
  store<f32>(to, load<f32>(question, SHAPE + 12), offsetof<Items>("logitSlip"));
  for (let at: usize = 0; at < bytes; at += 4) {
    store<f32>(to + 4 * at, load<f32>(question + at, ROW_LOADINGS), ITEM_LOADINGS);
  }
}

/**
 * `addToSkill` for those of a list of `Items` whose bits are `chosen`, four at a time. It reads the
 * beliefs as the last question saw them, which must have been of that skill alone. Any item would
 * see them so, as a context scales nothing of a skill but its gain.
 */
export function addNoted(live: Live, list: usize, chosen: u32, reach: f32, fleeting: f32): void {
  const model = changetype<Model>(live.model);
  const steepness = changetype<Regimes>(model.regimes).steepness;
  const factors: usize = model.bytes >> 2;
  const step = changetype<Step>(live.step);
  const need = changetype<Need>(step.needs);
  const view = changetype<usize>(viewOf(step));
  const ownMargin = need.margin - viewOf(step).mean + load<f32>(live.step + QUESTION, SHAPE);
  live.added += <f32>popcnt(chosen);
  for (; chosen; chosen >>= 4, list += itemsBytes(<u32>factors)) {
    if (!(chosen & 15)) continue;
    const items = changetype<Items>(list);
    const fullSlope = exp(items.logSlope);
    const guess = luckOf(items.logitGuess);
    const range = f32x4.sub(f32x4.sub(ONE, guess), luckOf(items.logitSlip));
    let margin = f32x4.sub(f32x4.splat(ownMargin), items.difficulty);
    let variance = f32x4.splat(skillViewOf(need).variance);
    for (let f: usize = 0; f < factors; f++) {
      const loading = v128.load(list + 16 * f, ITEM_LOADINGS);
      const row = view + FADED_MATRIX + 16 * factors * (f >> 2) + 4 * (f & 3);
      let left = loading;
      for (let g: usize = 0; g < 16 * factors; g += 16) {
        left = f32x4.sub(
          left,
          f32x4.mul(v128.load32_splat(row + g), v128.load(list + g, ITEM_LOADINGS)),
        );
      }
      margin = multiplyAdd(loading, v128.load32_splat(view + 4 * f, FADED_MEAN), margin);
      variance = multiplyAdd(loading, left, variance);
    }
    const counts = i32x4.ne(v128.and(i32x4.splat(chosen), i32x4(1, 2, 4, 8)), i32x4.splat(0));
    const own = items.ownDifficulty;
    const chances = sumsOfFour(
      v128.and(counts, chancesOn(guess, range, margin, flattened(fullSlope, variance))),
      v128.and(counts, regimeChances(need.faded, steepness, own, 1)),
      v128.and(counts, regimeChances(need.faded, steepness, own, 2)),
      v128.and(counts, regimeChances(need.faded, steepness, own, 3)),
    );
    const slope = flattened(fullSlope, f32x4.splat(fleeting));
    const ends = sumsOfFour(
      v128.and(counts, chancesOn(guess, range, f32x4.sub(margin, f32x4.splat(reach)), slope)),
      v128.and(counts, chancesOn(guess, range, margin, slope)),
      v128.and(counts, chancesOn(guess, range, f32x4.add(margin, f32x4.splat(reach)), slope)),
      f32x4.splat(0),
    );
    live.chances = f32x4.add(live.chances, chances);
    live.ends = f32x4.add(live.ends, ends);
  }
}


@inline
function flattened(slope: v128, variance: v128): v128 {
  const squares = f32x4.mul(f32x4.mul(slope, slope), f32x4.splat(FLATTENING));
  return f32x4.div(slope, f32x4.sqrt(multiplyAdd(squares, variance, ONE)));
}


@inline
function luckOf(logits: v128): v128 {
  return multiplyAdd(sigmoid(logits), f32x4.splat(LUCK_RANGE), f32x4.splat(LEAST_LUCK));
}


@inline
function chancesOn(guess: v128, range: v128, margin: v128, slope: v128): v128 {
  return multiplyAdd(sigmoid(f32x4.mul(margin, slope)), range, guess);
}


@inline
function regimeChances(levels: v128, steepness: v128, difficulty: v128, regime: i32): v128 {
  const lane = i32x4.splat(0x03020100 + 0x04040404 * regime);
  return sigmoid(
    f32x4.sub(v128.swizzle(levels, lane), f32x4.mul(v128.swizzle(steepness, lane), difficulty)),
  );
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
