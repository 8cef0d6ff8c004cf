// One answer forwards: forget, predict, update, learn. docs/reference/learning.md derives it.
import { exp, sigmoid } from "../math/exp";
import { addTo, lane0, lane1, lane2, lane3, multiplyAdd, ONE, sumOfLanes } from "../math/lanes";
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
  let rate = f32x4.mul(v128.load(rates), lane0(gaps));
  rate = multiplyAdd(v128.load(rates + stride), lane1(gaps), rate);
  rate = multiplyAdd(v128.load(rates + 2 * stride), lane2(gaps), rate);
  return multiplyAdd(v128.load(rates + 3 * stride), lane3(gaps), rate);
}

/**
 * P = guess + (1 − guess − slip) · Π σ(α (θ − β) / √(1 + π/8 · α² · Var θ)), over the skills.
 * That is mixed with each skill's other regimes, and the prediction is the mean over the skills.
 * It is written to `step`, with all that led to it. The student is left unchanged.
 */
@inline
export function ask(model: Model, student: Belief, answer: Answer, step: Step, bytes: usize): void {
  const skills = answer.skills;
  const count = load<u32>(skills);
  const question = changetype<usize>(step) + QUESTION;
  const view = viewOf(step);
  const needs = changetype<usize>(view) + FADED_MATRIX + matrixBytes(bytes);
  const end = needs + count * NEED_BYTES;
  const context = contextOf(model, answer, bytes);
  // The long chains that do not depend on each other come first, so that they overlap.
  for (let at = needs, entry = skills; at < end; at += NEED_BYTES, entry += 8) {
    const need = changetype<Need>(at);
    need.row = load<usize>(entry, 4);
    need.belief = load<usize>(entry, 8);
    forgetSkill(model, student, answer.gap, context, need, bytes);
  }
  const gaps = answer.gap > 0 ? gapsOf(answer.gap, 0) : f32x4(1, 0, 0, 0);
  gather(model, answer, question, bytes);
  for (let at: usize = 0; at < bytes; at += 16) {
    const to = changetype<usize>(view) + at;
    v128.store(to, exp(f32x4.neg(rateOf(gaps, model.motion + SHARED_RATES + at, bytes))), KEPT);
    v128.store(to, v128.load(question + at, ROW_LOADINGS), LOADINGS);
  }

  const shape = v128.load(question, SHAPE);
  const slope = f32x4.extract_lane(exp(shape), 1);
  const luck = sigmoid(shape);
  step.guess = LEAST_LUCK + LUCK_RANGE * f32x4.extract_lane(luck, 2);
  step.slip = LEAST_LUCK + LUCK_RANGE * f32x4.extract_lane(luck, 3);
  step.slope = slope;
  step.gaps = gaps;
  step.answer = changetype<usize>(answer);

  const familiarity: f32 = isPlain(answer) ? 0 : recall(answer, question + pastAt(bytes), step);
  look(student, view, bytes);
  const margin = view.mean + (familiarity - f32x4.extract_lane(shape, 0));
  const difficulty = load<f32>(itemOf(model, answer, bytes), SHAPE);
  let earned: f32 = 1 - step.guess - step.slip;
  for (let at = needs; at < end; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    look(changetype<Belief>(changetype<usize>(student) + need.belief), skillViewOf(need), 16);
    askRegimes(changetype<Regimes>(model.regimes), need, difficulty);
    const own = need.margin + skillViewOf(need).mean + margin;
    const variance = view.variance + skillViewOf(need).variance;
    const flat = slope / sqrt<f32>(1 + FLATTENING * slope * slope * variance);
    const pass = f32x4.extract_lane(sigmoid(f32x4.splat(flat * own)), 0);
    need.margin = own;
    need.variance = variance;
    need.slope = flat;
    need.pass = pass;
    earned *= pass;
  }
  step.needs = needs;
  step.end = end;
  step.earned = earned;
  const chance = step.guess + earned;
  let moved: f32 = 0;
  for (let need = needs; need < end; need += NEED_BYTES) {
    moved += mixedChance(changetype<Need>(need), chance) - chance;
  }
  step.chance = chance;
  step.prediction = chance + moved / <f32>count;
}

/** What the student's past on this very item adds to θ, with the ease of an item of many skills. */
@inline
export function recall(answer: Answer, weights: usize, step: Step): f32 {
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

/** What the skill's belief has kept since its last answer, and its scales for this one. */
@inline
function forgetSkill(
  model: Model,
  student: Belief,
  gap: f32,
  context: usize,
  need: Need,
  bytes: usize,
): void {
  const belief = changetype<Belief>(changetype<usize>(student) + need.belief);
  const view = skillViewOf(need);
  const at = scalesAt(bytes);
  const regimes = changetype<Regimes>(model.regimes);
  const isMet = belief.owner == student.owner;
  need.run = isMet ? load<u32>(changetype<usize>(belief), RUN) : 0;
  need.weights = isMet ? v128.load(changetype<usize>(belief), WEIGHTS) : regimes.start;
  need.levels = isMet ? v128.load(changetype<usize>(belief), LEVELS) : regimes.level;
  const logScales = f32x4.add(
    f32x4.add(v128.load(need.row + at), v128.load(context + at)),
    v128.load(model.logMotion + runAt(bytes, need.run)),
  );
  const scales = exp(logScales);
  let gaps = f32x4.splat(0);
  let kept = f32x4.splat(0);
  let logDays = f32x4.splat(0);
  if (isMet) {
    const seconds = <f32>(student.seconds - belief.seconds) + gap;
    gaps = gapsOf(seconds, <f32>(student.answers - belief.answers));
    logDays = lane2(gaps);
    gaps = f32x4.mul(gaps, lane2(scales));
    kept = exp(f32x4.neg(rateOf(gaps, model.motion + SKILL_RATES, 16)));
  }
  const spread = f32x4.mul(v128.load(model.motion, SPREAD), lane3(scales));
  v128.store(changetype<usize>(view), kept, KEPT);
  v128.store(changetype<usize>(view), spread, LOADINGS);
  need.faded = f32x4.sub(need.levels, f32x4.mul(regimes.fading, logDays));
  need.gaps = gaps;
  need.scales = scales;
  need.margin = -f32x4.extract_lane(logScales, 0);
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
@inline
export function take(model: Model, student: Belief, step: Step, bytes: usize): void {
  const answer = changetype<Answer>(step.answer);
  const precision: f32 = 1 / (step.chance * (1 - step.chance));
  const credit = (step.credit = <f32>answer.credit / FULL_CREDIT);
  const surprise = (credit - step.chance) * precision;
  const view = viewOf(step);
  let pull: f32 = 0;
  let information: f32 = 0;
  student.answers++;
  student.seconds += answer.gap;
  let gains: f32 = 0;
  for (let at = step.needs; at < step.end; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    const skillView = skillViewOf(need);
    const effect = step.earned * (1 - need.pass) * need.slope;
    need.effect = effect;
    skillView.pull = effect * surprise;
    skillView.information = effect * effect * precision;
    pull += effect * surprise;
    information += effect * effect * precision;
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
  view.pull = pull;
  view.information = information;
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
