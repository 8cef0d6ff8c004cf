// One answer forwards: forget, predict, update, learn. docs/reference/learning.md derives it.
import { exp, sigmoid } from "../math/exp";
import { addTo, multiplyAdd, ONE, sumOfLanes } from "../math/lanes";
import { log } from "../math/log";
import {
  absorb,
  Belief,
  FADED_MATRIX,
  KEPT,
  LOADINGS,
  look,
  matrixBytes,
  MEAN,
  View,
} from "./belief";
import {
  Answer,
  contextOf,
  FULL_CREDIT,
  GAIN,
  GAINS,
  growthAt,
  itemOf,
  LEVELS,
  LONGEST_RUN,
  Model,
  Need,
  NEED_HEAD,
  NOISE,
  pastAt,
  QUESTION,
  Regimes,
  ROW_LOADINGS,
  RUN,
  runAt,
  scalesAt,
  SHAPE,
  SHARED_RATES,
  SKILL_RATES,
  SPREAD,
  Step,
  STEP_BYTES,
  WEIGHTS,
} from "./layout";
import { gather, isPlain } from "./question";
import { askRegimes, mixedChance, updateRegimes } from "./regimes";

export const NEED_BYTES = NEED_HEAD + FADED_MATRIX + 64;
/** Averaging a sigmoid over a Gaussian nearly equals flattening it by this (MacKay, 1992). */
export const FLATTENING = <f32>(Math.PI / 8);
/** Guess and slip each lie between these, which keeps P off 0 and 1. */
export const LEAST_LUCK: f32 = 1e-4;
export const LUCK_RANGE: f32 = 0.49;
const E = <f32>Math.E;
const MINUTES: f32 = 1.0 / 60;
const DAYS: f32 = 1.0 / 86400;


@inline
export function viewOf(step: Step): View {
  return changetype<View>(changetype<usize>(step) + STEP_BYTES);
}


@inline
export function skillViewOf(need: Need): View {
  return changetype<View>(changetype<usize>(need) + NEED_HEAD);
}

/** [1, log(1 + minutes), log(1 + days), log(1 + answers between)] */
@inline
function gapsOf(seconds: f32, answers: f32): v128 {
  return log(f32x4(E, 1 + seconds * MINUTES, 1 + seconds * DAYS, 1 + answers));
}

/** Σ gap · rate, for four factors whose rates lie `stride` apart. */
@inline
function rateOf(gaps: v128, rates: usize, stride: usize): v128 {
  let rate = f32x4.mul(v128.load(rates), f32x4.shuffle(gaps, gaps, 0, 0, 0, 0));
  rate = multiplyAdd(v128.load(rates + stride), f32x4.shuffle(gaps, gaps, 1, 1, 1, 1), rate);
  rate = multiplyAdd(v128.load(rates + 2 * stride), f32x4.shuffle(gaps, gaps, 2, 2, 2, 2), rate);
  return multiplyAdd(v128.load(rates + 3 * stride), f32x4.shuffle(gaps, gaps, 3, 3, 3, 3), rate);
}

/**
 * P = guess + (1 − guess − slip) · Π σ(α (θ − β) / √(1 + π/8 · α² · Var θ)), over the skills.
 * That is mixed with each skill's other regimes, and the prediction is the mean over the skills.
 * It is written to `step`, with all that led to it. The student is left unchanged.
 */
export function ask(model: Model, student: Belief, answer: Answer, step: Step): void {
  const bytes = model.bytes;
  const skills = answer.skills;
  const count = load<u32>(skills);
  const question = changetype<usize>(step) + QUESTION;
  gather(model, answer, question);
  const view = viewOf(step);

  const gaps = gapsOf(answer.gap, 0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const to = changetype<usize>(view) + at;
    v128.store(to, exp(f32x4.neg(rateOf(gaps, model.motion + SHARED_RATES + at, bytes))), KEPT);
    v128.store(to, v128.load(question + at, ROW_LOADINGS), LOADINGS);
  }
  look(student, view, bytes);

  const shape = v128.load(question, SHAPE);
  const slope = f32x4.extract_lane(exp(shape), 1);
  const luck = sigmoid(shape);
  step.guess = LEAST_LUCK + LUCK_RANGE * f32x4.extract_lane(luck, 2);
  step.slip = LEAST_LUCK + LUCK_RANGE * f32x4.extract_lane(luck, 3);
  step.slope = slope;
  step.gaps = gaps;
  step.answer = changetype<usize>(answer);

  const familiarity: f32 = isPlain(answer) ? 0 : recall(answer, question + pastAt(bytes), step);
  const context = contextOf(model, answer);
  const margin = view.mean + (familiarity - f32x4.extract_lane(shape, 0));
  const difficulty = load<f32>(itemOf(model, answer), SHAPE);
  let earned: f32 = 1 - step.guess - step.slip;
  let at = changetype<usize>(view) + FADED_MATRIX + matrixBytes(bytes);
  step.needs = at;
  for (let k: u32 = 0; k < count; k++, at += NEED_BYTES) {
    const need = changetype<Need>(at);
    need.row = load<usize>(skills + 8 * k, 4);
    need.belief = load<usize>(skills + 8 * k, 8);
    lookAtSkill(model, student, answer.gap, context, difficulty, need);
    need.margin += margin;
    need.variance = view.variance + skillViewOf(need).variance;
    need.slope = slope / sqrt<f32>(1 + FLATTENING * slope * slope * need.variance);
    need.pass = f32x4.extract_lane(sigmoid(f32x4.splat(need.slope * need.margin)), 0);
    earned *= need.pass;
  }
  step.end = at;
  step.earned = earned;
  const chance = step.guess + earned;
  let moved: f32 = 0;
  for (let need = step.needs; need < at; need += NEED_BYTES) {
    moved += mixedChance(changetype<Need>(need), chance) - chance;
  }
  step.chance = chance;
  step.prediction = chance + moved / <f32>count;
}

/** What the student's past on this very item adds to θ, with the ease of an item of many skills. */
@inline
function recall(answer: Answer, weights: usize, step: Step): f32 {
  const wasRight = answer.context > 3 && (answer.context & 2) != 0;
  const isRetry = (answer.context & 3) == 1;
  const minutes = answer.itemGap * MINUTES;
  const counts = f32x4(<f32>answer.rights, <f32>answer.wrongs, <f32>answer.since, minutes);
  const skills = <f32>load<u32>(answer.skills);
  step.past = log(f32x4.add(counts, ONE));
  step.morePast = log(f32x4(1 + answer.itemGap * DAYS, skills, isRetry ? E : 1, wasRight ? E : 1));
  const first = f32x4.mul(step.past, v128.load(weights));
  return sumOfLanes(multiplyAdd(step.morePast, v128.load(weights, 16), first));
}


@inline
function lookAtSkill(
  model: Model,
  student: Belief,
  gap: f32,
  context: usize,
  difficulty: f32,
  need: Need,
): void {
  const belief = changetype<Belief>(changetype<usize>(student) + need.belief);
  const view = skillViewOf(need);
  const at = scalesAt(model.bytes);
  const regimes = changetype<Regimes>(model.regimes);
  const isMet = belief.owner == student.owner;
  need.run = isMet ? load<u32>(changetype<usize>(belief), RUN) : 0;
  need.weights = isMet ? v128.load(changetype<usize>(belief), WEIGHTS) : regimes.start;
  need.levels = isMet ? v128.load(changetype<usize>(belief), LEVELS) : regimes.level;
  const logScales = f32x4.add(
    f32x4.add(v128.load(need.row + at), v128.load(context + at)),
    v128.load(model.logMotion + runAt(model.bytes, need.run)),
  );
  const scales = exp(logScales);
  let gaps = f32x4.splat(0);
  let kept = f32x4.splat(0);
  let logDays = f32x4.splat(0);
  if (isMet) {
    const seconds = <f32>(student.seconds - belief.seconds) + gap;
    gaps = gapsOf(seconds, <f32>(student.answers - belief.answers));
    logDays = f32x4.shuffle(gaps, gaps, 2, 2, 2, 2);
    gaps = f32x4.mul(gaps, f32x4.shuffle(scales, scales, 2, 2, 2, 2));
    kept = exp(f32x4.neg(rateOf(gaps, model.motion + SKILL_RATES, 16)));
  }
  const spread = f32x4.mul(
    v128.load(model.motion, SPREAD),
    f32x4.shuffle(scales, scales, 3, 3, 3, 3),
  );
  v128.store(changetype<usize>(view), kept, KEPT);
  v128.store(changetype<usize>(view), spread, LOADINGS);
  look(belief, view, 16);
  askRegimes(regimes, need, difficulty, logDays);
  need.gaps = gaps;
  need.scales = scales;
  need.margin = view.mean - f32x4.extract_lane(logScales, 0);
}

/** What the skill's factors gain where all is left to learn. */
@inline
export function gainOf(model: Model, need: Need): v128 {
  const scale = f32x4.extract_lane(need.scales, 1) * load<f32>(need.row, GAINS);
  return f32x4.mul(v128.load(model.motion, GAIN), f32x4.splat(scale));
}

/** 1 − pass⁴: a skill that is mastered has little left to gain, so levels stay bounded. */
@inline
export function roomToLearn(pass: f32): f32 {
  const square = pass * pass;
  return 1 - square * square;
}

/**
 * Takes in the answer that `ask` wrote to `step`. With g = ∂P/∂θ, a skill's pull is
 * g (y − P) / (P (1 − P)) and its information g² / (P (1 − P)); the shared factors get their sums.
 * Then practice adds a gain to each skill, and some doubt about its size.
 */
export function take(model: Model, student: Belief, step: Step): void {
  const answer = changetype<Answer>(step.answer);
  const bytes = model.bytes;
  const precision: f32 = 1 / (step.chance * (1 - step.chance));
  const credit = (step.credit = <f32>answer.credit / FULL_CREDIT);
  const surprise = (credit - step.chance) * precision;
  const view = viewOf(step);
  view.pull = 0;
  view.information = 0;
  student.answers++;
  student.seconds += answer.gap;
  let gains: f32 = 0;
  for (let at = step.needs; at < step.end; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    const skillView = skillViewOf(need);
    need.effect = step.earned * (1 - need.pass) * need.slope;
    view.pull += skillView.pull = need.effect * surprise;
    view.information += skillView.information = need.effect * need.effect * precision;
    const to = changetype<usize>(student) + need.belief;
    const belief = changetype<Belief>(to);
    absorb(belief, skillView, 16);
    belief.owner = student.owner;
    belief.answers = student.answers;
    belief.seconds = student.seconds;
    updateRegimes(changetype<Regimes>(model.regimes), need, credit, to);
    store<u32>(to, select<u32>(min(need.run + 1, LONGEST_RUN), 0, credit < 0.5), RUN);

    gains += load<f32>(need.row, GAINS);
    const room = f32x4.splat(roomToLearn(need.pass));
    addTo(to + MEAN, f32x4.mul(gainOf(model, need), room));
    subtractFromDiagonal(to + MEAN + 16, f32x4.mul(v128.load(model.motion, NOISE), room));
  }
  absorb(student, view, bytes);
  step.gains = gains / <f32>load<u32>(answer.skills);
  const room = f32x4.splat(step.gains * roomToLearn(step.chance));
  for (let at: usize = 0; at < bytes; at += 16) {
    const growth = v128.load(changetype<usize>(step) + growthAt(bytes) + at, QUESTION);
    addTo(changetype<usize>(student) + MEAN + at, f32x4.mul(growth, room));
  }
}


@inline
function subtractFromDiagonal(matrix: usize, values: v128): void {
  store<f32>(matrix, load<f32>(matrix) - f32x4.extract_lane(values, 0));
  store<f32>(matrix, load<f32>(matrix, 20) - f32x4.extract_lane(values, 1), 20);
  store<f32>(matrix, load<f32>(matrix, 40) - f32x4.extract_lane(values, 2), 40);
  store<f32>(matrix, load<f32>(matrix, 60) - f32x4.extract_lane(values, 3), 60);
}
