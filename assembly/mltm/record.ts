// The gradient of one student's likelihood, for four chains at once. A chain takes it at each of
// some 150 steps, so the answers and their items' links are first copied into two flat lists.
import { expBottom, expTop, powerOfTwo } from "../math/exp";
import { addTo, atLeast, atMost, constant, multiplyAdd, ONE } from "../math/lanes";
import { Answers, Bank, itemAt, LEVEL_BYTES, Link, SMALLEST_PRODUCT } from "./likelihood";

/** The chances of one student's draws on some items. Item i has row i mod `count`, if any. */
@unmanaged
export class ChanceRows {
  /** A power of two. */
  count: u32;
  rowBytes: u32;
  rows: usize; // v128 [count][steps]
  items: usize; // u32 [count]: the item that each row holds
}


@inline
export function rowOf(chances: ChanceRows, item: u32): u32 {
  return item & (chances.count - 1);
}


@unmanaged
export class Answer {
  /** [guess, span, 1 if right, weight] */
  given: v128;
  /** C, which the links multiply up from 1. */
  product: v128;
  /** Σ ∂log C/∂θ, which they add up from 0. */
  totalSlope: v128;
  /** The gradient and the information with respect to log C. */
  residual: v128;
  information: v128;
  chanceRow: usize;
}


@unmanaged
export class Need {
  /** [slope, difficulty, gate, 1 − gate] */
  given: v128;
  /** σ(slope · (θ − difficulty)) = pass / (pass + fail) */
  pass: v128;
  fail: v128;
  /** ∂log C/∂θ */
  slope: v128;
  level: usize;
  answer: Answer;
}

/** Its answers and then its needs follow it in memory. */
@unmanaged
export class Record {
  answersEnd: usize;
  needsEnd: usize;
}

const ANSWER_BYTES: u32 = 96;
const NEED_BYTES: u32 = 80;
/** A longer record is taken in parts, which are copied again at each step. */
const MOST_ANSWERS: u32 = 512;
const MOST_NEEDS: u32 = 2048;
const ANSWERS_AT: u32 = 16;
const NEEDS_AT: u32 = ANSWERS_AT + MOST_ANSWERS * ANSWER_BYTES;

/** Fades an answer's information once its chance was over 95%. */
const CERTAINTY_FADE = constant(400);
const SMALLEST_MISS = constant(1e-7);

export function recordBytes(skills: u32): u32 {
  return NEEDS_AT + (MOST_NEEDS + skills) * NEED_BYTES;
}

/** Copies as many of the cells [first, end) as fit, and returns the first that did not. */
export function fillRecord(
  record: Record,
  bank: Bank,
  answers: Answers,
  first: u32,
  end: u32,
  levels: usize,
  chances: ChanceRows,
): u32 {
  const needs = changetype<usize>(record) + NEEDS_AT;
  let nextAnswer = changetype<usize>(record) + ANSWERS_AT;
  let nextNeed = needs;
  for (; first < end && nextAnswer < needs && nextNeed < needs + MOST_NEEDS * NEED_BYTES; first++) {
    const cell = load<u32>(answers.cells + first * 4);
    const item = itemAt(bank.items, cell >> 8);
    const weight: f32 = answers.weights ? load<f32>(answers.weights + first * 16) : 1;
    const answer = changetype<Answer>(nextAnswer);
    answer.given = f32x4(item.guess, item.span, <f32>((cell >> 4) & 1), weight);
    answer.product = ONE;
    answer.totalSlope = f32x4.splat(0);
    answer.chanceRow = chances.rows + rowOf(chances, cell >> 8) * chances.rowBytes;
    nextAnswer += ANSWER_BYTES;
    for (let at = item.firstLink, last = at + item.linkCount; at < last; at++) {
      const link = changetype<Link>(bank.links + at * 16);
      const need = changetype<Need>(nextNeed);
      need.given = f32x4(link.slope, link.difficulty, link.gate, 1 - link.gate);
      need.level = levels + link.level * LEVEL_BYTES;
      need.answer = answer;
      nextNeed += NEED_BYTES;
    }
  }
  record.answersEnd = nextAnswer;
  record.needsEnd = nextNeed;
  return first;
}

/**
 * Adds the gradient to the levels' rows. With `measure` it also adds the Fisher information, and
 * g's at `general`. Without, it leaves each P in its row of chances at `step`. With C as in
 * `conjunction`, for an answer y of weight w:
 *
 *     P = guess + span · C      ∂/∂θ = w (y − P) P′ / (P (1 − P))      information = w P′² / (P (1 − P))
 *
 * Each loop is short, so that the processor can overlap its turns.
 */
@inline
export function addGradient(record: Record, general: usize, step: u32, measure: bool): void {
  const needs = changetype<usize>(record) + NEEDS_AT;
  const needsEnd = record.needsEnd;
  for (let at = needs; at < needsEnd; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    const given = need.given;
    const margin = f32x4.sub(v128.load(need.level), f32x4.shuffle(given, given, 1, 1, 1, 1));
    const power = powerOfTwo(f32x4.mul(f32x4.shuffle(given, given, 0, 0, 0, 0), margin));
    const pass = expTop(power);
    const fail = expBottom(power);
    need.fail = fail;
    need.pass = pass;
  }

  for (let at = needs; at < needsEnd; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    const answer = need.answer;
    const fail = need.fail;
    const pass = need.pass;
    const given = need.given;
    const perTotal = f32x4.div(ONE, f32x4.add(pass, fail));
    const kept = multiplyAdd(f32x4.shuffle(given, given, 3, 3, 3, 3), fail, pass);
    const steepest = f32x4.mul(
      f32x4.shuffle(given, given, 0, 0, 0, 0),
      f32x4.shuffle(given, given, 2, 2, 2, 2),
    );
    const slope = f32x4.mul(f32x4.mul(f32x4.mul(steepest, pass), perTotal), f32x4.div(fail, kept));
    need.slope = slope;
    answer.product = f32x4.mul(answer.product, f32x4.mul(kept, perTotal));
    if (measure) answer.totalSlope = f32x4.add(answer.totalSlope, slope);
  }

  const answersEnd = record.answersEnd;
  for (let at = changetype<usize>(record) + ANSWERS_AT; at < answersEnd; at += ANSWER_BYTES) {
    const answer = changetype<Answer>(at);
    const given = answer.given;
    const product = atLeast(answer.product, SMALLEST_PRODUCT);
    answer.product = ONE;
    const earned = f32x4.mul(product, f32x4.shuffle(given, given, 1, 1, 1, 1));
    const chance = f32x4.add(earned, f32x4.shuffle(given, given, 0, 0, 0, 0));
    const miss = atLeast(f32x4.sub(ONE, chance), SMALLEST_MISS);
    const precision = f32x4.div(f32x4.shuffle(given, given, 3, 3, 3, 3), f32x4.mul(chance, miss));
    const gap = f32x4.sub(f32x4.shuffle(given, given, 2, 2, 2, 2), chance);
    answer.residual = f32x4.mul(f32x4.mul(gap, precision), earned);
    if (!measure) {
      v128.store(answer.chanceRow + step * 16, chance);
      continue;
    }
    // An answer that was all but certain hardly moves the draws, so it must not move their steps.
    const fade = atMost(f32x4.mul(f32x4.mul(gap, gap), CERTAINTY_FADE), ONE);
    const information = f32x4.mul(f32x4.mul(f32x4.mul(precision, earned), earned), fade);
    answer.information = information;
    addTo(general, f32x4.mul(f32x4.mul(information, answer.totalSlope), answer.totalSlope));
    answer.totalSlope = f32x4.splat(0);
  }

  for (let at = needs; at < needsEnd; at += NEED_BYTES) {
    const need = changetype<Need>(at);
    const answer = need.answer;
    const level = need.level;
    const slope = need.slope;
    addTo(level + 16, f32x4.mul(answer.residual, slope));
    if (measure) addTo(level + 32, f32x4.mul(f32x4.mul(answer.information, slope), slope));
  }
}
