// The tracing model's parameters and answers, as they lie in memory.
import { MEAN, MOST_FACTOR_BYTES } from "./belief";

// A question's parameters are a sum of rows: the shared one, its skill's, its item's, and one for
// its context, which is the student's last outcomes on that item. A row's values follow its head.
export const HEAD: usize = 16;
/** In the head of a skill's row: 1 if practice brings it a gain, and 0 if that is pinned. */
export const GAINS: usize = 12;
/** [difficulty, log slope, logit guess, logit slip] */
export const SHAPE = HEAD;
/** On the shared factors. */
export const ROW_LOADINGS = SHAPE + 16;

/** Two vectors of weights, for `Step`'s features of the item's past. An item's row ends with them. */
@inline
export function pastAt(bytes: usize): usize {
  return ROW_LOADINGS + bytes;
}

/** What an answer adds to the shared factors. */
@inline
export function growthAt(bytes: usize): usize {
  return pastAt(bytes) + 32;
}

/** A skill's [difficulty, log gain, log forgetting, log spread], which scale the motion's. */
@inline
export function scalesAt(bytes: usize): usize {
  return growthAt(bytes) + bytes;
}

// The motion: positive numbers that all skills share, a vector each for a skill's four factors.
export const SPREAD: usize = 0;
export const GAIN: usize = 16;
export const NOISE: usize = 32;
/** Rates of forgetting, a vector for each of the four gaps; then the same for the shared factors. */
export const SKILL_RATES: usize = 48;
export const SHARED_RATES = SKILL_RATES + 64;

/** Wrong answers in a row in a skill count up to this many. */
export const LONGEST_RUN: u32 = 8;

/** The motion's row ends with what each length of such a run adds to the skill's scales. */
@inline
export function runAt(bytes: usize, run: u32): usize {
  return HEAD + SHARED_RATES + 4 * bytes + 16 * run;
}

// A skill's belief ends with the weights and levels of its regimes, and its run of wrong answers.
export const WEIGHTS = MEAN + 16 + 64;
export const LEVELS = WEIGHTS + 16;
export const RUN = LEVELS + 16;
export const SKILL_BELIEF_BYTES = RUN + 16;

/** What regimes.ts reads, a lane for each regime. It is not fitted. */
@unmanaged
export class Regimes {
  /** The level before any answer. Each moves it by `rate` · (y − the regime's chance). */
  level: v128;
  rate: v128;
  fading: v128;
  steepness: v128;
  /** The weights before any answer. After each they are times `kept`, plus `inflow`. */
  start: v128;
  kept: v128;
  inflow: v128;
}


@unmanaged
export class Model {
  /** The size of a vector of the factors that all skills share. */
  bytes: usize;
  shared: usize;
  /** A row of the motion's logarithms, and the motion itself. */
  logMotion: usize;
  motion: usize;
  contexts: usize;
  items: usize;
  regimes: usize;
}


@inline
export function itemOf(model: Model, answer: Answer, bytes: usize): usize {
  return model.items + answer.item * growthAt(bytes);
}


@inline
export function contextOf(model: Model, answer: Answer, bytes: usize): usize {
  return model.contexts + <usize>answer.context * (scalesAt(bytes) + 16);
}


@unmanaged
export class Answer {
  /** The number of its row. */
  item: usize;
  /** A count, and then for each skill its row and where its belief lies in the student. */
  skills: usize;
  weight: f32;
  /** Seconds since the student's last answer, and since their last on this item. */
  gap: f32;
  itemGap: f32;
  /** Their earlier answers to this item, and how many they have given since the last of them. */
  rights: u16;
  wrongs: u16;
  since: u16;
  /** Their last outcomes on it, as bits under a leading 1, times 2, plus 1 if it was just asked. */
  context: u8;
  /** The share of the marks, times `FULL_CREDIT`. */
  credit: u8;
}

export const FULL_CREDIT: f32 = 240;
export const ANSWER_BYTES: usize = 28;
/** The context of an item that the student has not met. Its row stays 0. */
export const FRESH: u8 = 2;

/** What one question worked out. Its parameters follow as a row, then the shared factors' view, then a `Need` a skill. */
@unmanaged
export class Step {
  past: v128;
  morePast: v128;
  gaps: v128;
  previous: usize;
  answer: usize;
  needs: usize;
  end: usize;
  slope: f32;
  guess: f32;
  slip: f32;
  /** P(correct) − guess */
  earned: f32;
  /** The filter's P(correct), and that of all regimes together. */
  chance: f32;
  prediction: f32;
  credit: f32;
  /** The share of its skills whose gain is not pinned. */
  gains: f32;
}

export const QUESTION: usize = 96 - HEAD;
export const STEP_BYTES = QUESTION + ROW_LOADINGS + 32 + 2 * MOST_FACTOR_BYTES;

/** One skill's part in a step. Its belief's view follows. */
@unmanaged
export class Need {
  gaps: v128;
  /** The exponentials of its scales. */
  scales: v128;
  /** By regime: its weight, its level before and after fading, its chance, and the answer's likelihood over the mixture's. */
  weights: v128;
  levels: v128;
  faded: v128;
  chances: v128;
  ratios: v128;
  row: usize;
  belief: usize;
  run: u32;
  /** θ − β, and its variance. */
  margin: f32;
  variance: f32;
  /** The slope, flattened by that variance. */
  slope: f32;
  pass: f32;
  /** ∂P/∂θ */
  effect: f32;
  /** ∂loss/∂log effect */
  byLogEffect: f32;
}

export const NEED_HEAD: usize = 160;
