// A logistic regression of each answer on the same student's earlier ones, which scores a skill map in
// one pass. Of an answer's twelve features, only the last four depend on the map.
import { log as logOf } from "../math/log";
import { addTo, multiplyAdd, sumOfLanes } from "../math/lanes";
import { addAt, chanceOf, f32At, Log, setAt, u32At } from "./log";

const ROW_BYTES: u32 = 48;
const HESSIAN_ANSWERS: u32 = 20000;
/** Of the priors on a student's log-odds: in general, and beyond that in a skill or an item. */
const GENERAL_PRECISION: f32 = 1;
const PRECISION: f32 = 2;
/** What a running mean of the residuals keeps at each answer. */
const SLOW: f32 = 0.95;
const QUICK: f32 = 0.7;


@unmanaged
export class Quick {
  /** f32 [answers]: the log-odds for a usual student */
  offset: usize;
  features: usize; // f32 [answers][12]
  /** f32 [answers]: y − p and p (1 − p) under `offset` */
  residual: usize;
  weight: usize;
}

/** One student's past in a skill or an item. */
@unmanaged
export class Past {
  /** One more than the student's number. */
  owner: u32;
  last: u32;
  tries: f32;
  residual: f32;
  weight: f32;
  recent: f32;


  @inline
  add(at: u32, residual: f32, weight: f32): void {
    this.last = at;
    this.tries += 1;
    this.residual += residual;
    this.weight += weight;
    this.recent = QUICK * this.recent + (1 - QUICK) * residual;
  }


  @inline
  beyond(general: f32): f32 {
    return (this.residual - this.weight * general) / (PRECISION + this.weight);
  }
}

/** `pasts` is zeroed room for eight words each. An earlier student's is cleared. */
@inline
function pastOf(pasts: usize, index: u32, student: u32): Past {
  const past = changetype<Past>(pasts + index * 32);
  if (past.owner != student + 1) {
    v128.store(pasts + index * 32, i32x4(student + 1, 0, 0, 0));
    v128.store(pasts + index * 32, i32x4.splat(0), 16);
  }
  return past;
}


@inline
function logOnePlus(value: f32): f32 {
  return f32x4.extract_lane(logOf(f32x4.splat(1 + value)), 0);
}

/** The student's general ability and recent form, and their past on the item. */
export function mapsStudentFeatures(log: Log, quick: Quick, pasts: usize): void {
  let residuals: f32 = 0;
  let weights: f32 = 0;
  let slow: f32 = 0;
  let recent: f32 = 0;
  for (let at: u32 = 0; at < log.answers; at++) {
    const student = u32At(log.student, at);
    if (at > 0 && student != u32At(log.student, at - 1)) residuals = weights = slow = recent = 0;
    const offset = f32At(quick.offset, at);
    const general = residuals / (GENERAL_PRECISION + weights);
    const past = pastOf(pasts, u32At(log.item, at), student);
    const closeness: f32 = past.tries > 0 ? <f32>1 / <f32>(at - past.last) : 0;
    const row = quick.features + at * ROW_BYTES;
    v128.store(row, f32x4(general, 1, offset, slow));
    v128.store(row, f32x4(recent, past.beyond(general), past.recent, closeness), 16);

    const chance = chanceOf(offset);
    const residual = f32At(log.outcome, at) - chance;
    const weight = chance * (1 - chance);
    setAt<f32>(quick.residual, at, residual);
    setAt<f32>(quick.weight, at, weight);
    past.add(at, residual, weight);
    residuals += residual;
    weights += weight;
    slow = SLOW * slow + (1 - SLOW) * residual;
    recent = QUICK * recent + (1 - QUICK) * residual;
  }
}

/**
 * The student's level and recent form in the item's skills, and how much and how lately they
 * practised them. The last two are centred by item, as its difficulty has taken in their means.
 */
export function mapsSkillFeatures(
  log: Log,
  quick: Quick,
  firstLink: usize, // u32 [items + 1]
  skill: usize, // u32 [links]
  pasts: usize,
  totals: usize, // f32 [items][4], zeroed
): void {
  for (let at: u32 = 0; at < log.answers; at++) {
    const item = u32At(log.item, at);
    const row = quick.features + at * ROW_BYTES;
    const first = u32At(firstLink, item);
    const end = u32At(firstLink, item + 1);
    const loading = <f32>1 / sqrt(<f32>(end - first));
    let sums = f32x4.splat(0);
    for (let link = first; link < end; link++) {
      const past = pastOf(pasts, u32At(skill, link), u32At(log.student, at));
      const closeness: f32 = past.tries > 0 ? <f32>1 / <f32>(at - past.last) : 0;
      const practice = loading * logOnePlus(past.tries);
      const own = f32x4(past.beyond(load<f32>(row)), past.recent, practice, loading * closeness);
      sums = multiplyAdd(own, f32x4.splat(loading), sums);
      const weight = loading * loading * f32At(quick.weight, at);
      past.add(at, loading * f32At(quick.residual, at), weight);
    }
    v128.store(row, sums, 32);
    addTo(totals + item * 16, f32x4.replace_lane(sums, 0, 1));
  }
  for (let at: u32 = 0; at < log.answers; at++) {
    const total = totals + u32At(log.item, at) * 16;
    const row = quick.features + at * ROW_BYTES;
    addAt(row, 10, -f32At(total, 2) / f32At(total, 0));
    addAt(row, 11, -f32At(total, 3) / f32At(total, 0));
  }
}

/**
 * Each answer's log loss. In `slopes`, f32 [13][12] and zeroed, it sums the gradient of the
 * log-likelihood, after the rows of the Hessian, for which a sample of the answers is enough.
 */
export function mapsQuickLoss(
  log: Log,
  quick: Quick,
  coefficients: usize, // f32 [12]
  losses: usize, // f32 [answers]
  slopes: usize,
): void {
  const stride = 1 + log.answers / HESSIAN_ANSWERS;
  for (let at: u32 = 0; at < log.answers; at++) {
    const row = quick.features + at * ROW_BYTES;
    const a = v128.load(row);
    const b = v128.load(row, 16);
    const c = v128.load(row, 32);
    let terms = f32x4.mul(a, v128.load(coefficients));
    terms = multiplyAdd(b, v128.load(coefficients, 16), terms);
    terms = multiplyAdd(c, v128.load(coefficients, 32), terms);
    const chance = max<f32>(1e-4, min<f32>(1 - 1e-4, chanceOf(sumOfLanes(terms))));
    const outcome = f32At(log.outcome, at);
    const logs = logOf(f32x4(chance, 1 - chance, 1, 1));
    setAt<f32>(losses, at, -sumOfLanes(f32x4.mul(logs, f32x4(outcome, 1 - outcome, 0, 0))));
    const curvature = <f32>stride * chance * (1 - chance);
    for (let line: u32 = at % stride == 0 ? 0 : 12; line <= 12; line++) {
      const factor = line < 12 ? curvature * f32At(row, line) : outcome - chance;
      const sums = slopes + line * ROW_BYTES;
      addTo(sums, f32x4.mul(a, f32x4.splat(factor)));
      addTo(sums + 16, f32x4.mul(b, f32x4.splat(factor)));
      addTo(sums + 32, f32x4.mul(c, f32x4.splat(factor)));
    }
  }
}
