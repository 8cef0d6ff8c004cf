// One answer backwards: the derivatives of the log loss, through filter.ts line by line.
import {
  addTo,
  lane0,
  lane1,
  lane2,
  lane3,
  multiplyAdd,
  sumOfLanes,
  sumsOfFour,
} from "../math/lanes";
import { absorbBack, BY_LOADINGS, BY_LOG_KEPT, LOADINGS, lookBack, MEAN } from "./belief";
import {
  FLATTENING,
  gainOf,
  LEAST_LUCK,
  LUCK_RANGE,
  NEED_BYTES,
  roomToLearn,
  skillViewOf,
  viewOf,
} from "./filter";
import {
  Answer,
  contextOf,
  FRESH,
  GAIN,
  growthAt,
  HEAD,
  itemOf,
  Model,
  Need,
  NOISE,
  pastAt,
  QUESTION,
  Regimes,
  ROW_LOADINGS,
  runAt,
  scalesAt,
  SHAPE,
  SHARED_RATES,
  SKILL_RATES,
  SPREAD,
  Step,
} from "./layout";
import { isPlain, scatter, Sums, touch } from "./question";
import { regimesBack } from "./regimes";

/** `rateOf` backwards, by the rates' logarithms. Returns the sum of the four parts. */
@inline
function rateBack(gaps: v128, rates: usize, sums: usize, stride: usize, by: v128): v128 {
  const first = ratePart(lane0(gaps), rates, sums, by);
  const second = ratePart(lane1(gaps), rates + stride, sums + stride, by);
  const third = ratePart(lane2(gaps), rates + 2 * stride, sums + 2 * stride, by);
  const fourth = ratePart(lane3(gaps), rates + 3 * stride, sums + 3 * stride, by);
  return f32x4.add(f32x4.add(first, second), f32x4.add(third, fourth));
}


@inline
function ratePart(gap: v128, rate: usize, sum: usize, by: v128): v128 {
  const part = f32x4.mul(f32x4.mul(gap, v128.load(rate)), by);
  addTo(sum, part);
  return part;
}

/** ∂/∂logit of a guess or a slip. */
@inline
function luckSlope(luck: f32): f32 {
  const above = luck - LEAST_LUCK;
  return above * (1 - above * (1 / LUCK_RANGE));
}

/**
 * Adds a step's gradients to `sums`. `by` is laid out as a student, and holds the derivatives of
 * the later answers' loss by the student after this step. It leaves with those before it.
 */
@inline
export function back(model: Model, step: Step, by: usize, sums: Sums, bytes: usize): void {
  const answer = changetype<Answer>(step.answer);
  const offset = sums.offset;
  // The derivatives by the question's parameters take their place, once those have been used.
  const question = changetype<usize>(step) + QUESTION;
  const motion = touch(sums, model.logMotion, 1) + HEAD;
  const view = viewOf(step);
  const sharedRoom = step.gains * roomToLearn(step.chance);
  let bySharedRoom = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const byMean = v128.load(by + at, MEAN);
    const growth = question + growthAt(bytes) + at;
    bySharedRoom = multiplyAdd(byMean, v128.load(growth), bySharedRoom);
    v128.store(growth, f32x4.mul(byMean, f32x4.splat(sharedRoom)));
  }
  absorbBack(by, view, bytes);

  const precision: f32 = 1 / (step.chance * (1 - step.chance));
  const residual = step.credit - step.chance;
  const surprise = residual * precision;
  const regimes = changetype<Regimes>(model.regimes);
  const prediction = step.prediction;
  const byMixed =
    (answer.weight * (prediction - step.credit)) /
    (prediction * (1 - prediction) * <f32>load<u32>(answer.skills));
  let byLogOdds = f32x4.splat(0);
  let bySurprise: f32 = 0;
  let byPrecision: f32 = 0;
  let byLogEarned: f32 = 0;
  for (let at = step.needs; at < step.end; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    const skillView = skillViewOf(need);
    absorbBack(by + need.belief, skillView, 16);
    const byPull = skillView.byPull + view.byPull;
    const byInformation = (skillView.byInformation + view.byInformation) * need.effect;
    need.byLogEffect = (byPull * surprise + 2 * byInformation * precision) * need.effect;
    bySurprise += byPull * need.effect;
    byPrecision += byInformation * need.effect;
    byLogEarned += need.byLogEffect;
    byLogOdds = f32x4.add(
      byLogOdds,
      regimesBack(regimes, need, step.credit, byMixed, by + need.belief),
    );
  }
  const byDifficulty = itemOf(model, answer, bytes) + offset + SHAPE;
  const byEase = sumOfLanes(f32x4.mul(byLogOdds, regimes.steepness));
  byPrecision += bySurprise * residual;
  const byChance =
    (f32x4.extract_lane(byLogOdds, 0) - bySurprise) * precision -
    byPrecision * (1 - 2 * step.chance) * precision * precision -
    sumOfLanes(bySharedRoom) * 4 * step.gains * step.chance * step.chance * step.chance;
  byLogEarned += byChance * step.earned;

  let byLogSlope: f32 = 0;
  view.byMean = 0;
  view.byVariance = 0;
  for (let at = step.needs; at < step.end; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    const skillView = skillViewOf(need);
    const belief = by + need.belief;
    const pass = need.pass;

    const diagonal = f32x4(
      load<f32>(belief, MEAN + 16),
      load<f32>(belief, MEAN + 36),
      load<f32>(belief, MEAN + 56),
      load<f32>(belief, MEAN + 76),
    );
    const gained = f32x4.mul(v128.load(belief, MEAN), gainOf(model, need));
    const doubted = f32x4.neg(f32x4.mul(diagonal, v128.load(model.motion, NOISE)));
    const byRoom = sumOfLanes(f32x4.add(gained, doubted));
    const room = roomToLearn(pass);
    const byLogGain = f32x4.mul(gained, f32x4.splat(room));
    addTo(motion + GAIN, byLogGain);
    addTo(motion + NOISE, f32x4.mul(doubted, f32x4.splat(room)));

    const byLogit = (byLogEarned - 4 * byRoom * (1 - room)) * (1 - pass) - need.byLogEffect * pass;
    const byMargin = byLogit * need.slope;
    const byLogFlat = need.byLogEffect + byMargin * need.margin;
    const byVariance: f32 = -0.5 * FLATTENING * need.slope * need.slope * byLogFlat;
    byLogSlope += byLogFlat + 2 * byVariance * need.variance;
    view.byMean += skillView.byMean = byMargin;
    view.byVariance += skillView.byVariance = byVariance;

    lookBack(belief, skillView, 16);
    const from = changetype<usize>(skillView);
    const byLogSpread = f32x4.mul(v128.load(from, BY_LOADINGS), v128.load(from, LOADINGS));
    const byRate = f32x4.neg(v128.load(from, BY_LOG_KEPT));
    const byLogForgetting = rateBack(
      need.gaps,
      model.motion + SKILL_RATES,
      motion + SKILL_RATES,
      16,
      byRate,
    );
    addTo(motion + SPREAD, byLogSpread);
    const byLogScales = sumsOfFour(byLogGain, byLogGain, byLogForgetting, byLogSpread);
    const byScales = f32x4.replace_lane(byLogScales, 0, -byMargin);
    addTo(need.row + offset + scalesAt(bytes), byScales);
    addTo(motion - HEAD + runAt(bytes, need.run), byScales);
    if (answer.context != FRESH)
      addTo(contextOf(model, answer, bytes) + offset + scalesAt(bytes), byScales);
  }

  lookBack(by, view, bytes);
  for (let at: usize = 0; at < bytes; at += 16) {
    const from = changetype<usize>(view) + at;
    rateBack(
      step.gaps,
      model.motion + SHARED_RATES + at,
      motion + SHARED_RATES + at,
      bytes,
      f32x4.neg(v128.load(from, BY_LOG_KEPT)),
    );
    v128.store(question + at, v128.load(from, BY_LOADINGS), ROW_LOADINGS);
  }
  const bySlip: f32 = -byLogEarned / (1 - step.guess - step.slip);
  const byShape = f32x4(
    -view.byMean,
    byLogSlope,
    (byChance + bySlip) * luckSlope(step.guess),
    bySlip * luckSlope(step.slip),
  );
  v128.store(question, byShape, SHAPE);
  if (!isPlain(answer)) {
    const byFamiliarity = f32x4.splat(view.byMean);
    v128.store(question + pastAt(bytes), f32x4.mul(step.past, byFamiliarity));
    v128.store(question + pastAt(bytes), f32x4.mul(step.morePast, byFamiliarity), 16);
  }
  scatter(model, answer, question, sums, bytes);
  store<f32>(byDifficulty, load<f32>(byDifficulty) - byEase);
}
