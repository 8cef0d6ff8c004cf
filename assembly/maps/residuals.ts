// Which skill explains an item's residuals. With R the sum of a student's y − p over some answers and
// W that of p (1 − p), adding x to the log-odds raises their log-likelihood by about R x − W x² / 2.
import { addTo, constant, multiplyAdd } from "../math/lanes";
import { addAt, f32At, setAt, u32At } from "./log";

/** Of the prior on a student's log-odds in a skill, beyond their general ability. */
const PRECISION: f32 = 2;
const HALF = constant(0.5);

/** R and W for each pair of an item and a student who answered it. */
@unmanaged
export class Cells {
  first: usize; // u32 [items + 1]
  student: usize; // u32 [cells]
  residual: usize; // f32 [cells]
  weight: usize; // f32 [cells]
  left: usize; // f32 [cells]
}

/** R, W and the posterior mean for each student in each skill. Tables are f32 [students][width]. */
@unmanaged
export class SkillSums {
  students: u32;
  /** The skills, rounded up to whole vectors. */
  width: u32;
  residual: usize;
  weight: usize;
  mean: usize;
}

/** Adds an item's answers to a skill, or with a negative `loading` takes them out again. */
export function mapsAddItem(
  cells: Cells,
  sums: SkillSums,
  item: u32,
  skill: u32,
  loading: f32,
): void {
  for (let cell = u32At(cells.first, item); cell < u32At(cells.first, item + 1); cell++) {
    const at = u32At(cells.student, cell) * sums.width + skill;
    addAt(sums.residual, at, loading * f32At(cells.residual, cell));
    addAt(sums.weight, at, loading * abs(loading) * f32At(cells.weight, cell));
    setAt<f32>(sums.mean, at, f32At(sums.residual, at) / (PRECISION + f32At(sums.weight, at)));
  }
}

/** For every skill, adds to `gains` that of the item, were it to need that skill and those `kept`. */
export function mapsItemGains(
  cells: Cells,
  sums: SkillSums,
  item: u32,
  kept: usize, // u32 [count]
  count: u32,
  gains: usize, // f32 [width]
): void {
  const loading = <f32>1 / sqrt(<f32>(count + 1));
  for (let cell = u32At(cells.first, item); cell < u32At(cells.first, item + 1); cell++) {
    const means = sums.mean + u32At(cells.student, cell) * sums.width * 4;
    let others: f32 = 0;
    for (let at: u32 = 0; at < count; at++) others += f32At(means, u32At(kept, at));
    const residual = f32At(cells.residual, cell);
    addGains(gains, means, sums.width, residual, f32At(cells.weight, cell), others, loading);
  }
}

/** For every skill, adds to `gains` that of all the answers in `skill`, were they in that one. */
export function mapsSkillGains(sums: SkillSums, skill: u32, gains: usize): void {
  for (let row: u32 = 0; row < sums.students * sums.width; row += sums.width) {
    const weight = f32At(sums.weight, row + skill);
    if (weight <= 0) continue;
    const residual = f32At(sums.residual, row + skill);
    addGains(gains, sums.mean + row * 4, sums.width, residual, weight, 0, 1);
  }
}


@inline
function addGains(
  gains: usize,
  means: usize,
  width: u32,
  residual: f32,
  weight: f32,
  others: f32,
  loading: f32,
): void {
  const scale = f32x4.splat(loading);
  const shift = f32x4.splat(loading * others);
  const slope = f32x4.splat(residual);
  const bend = f32x4.mul(f32x4.splat(weight), HALF);
  for (let at: usize = 0; at < width * 4; at += 16) {
    const x = multiplyAdd(v128.load(means + at), scale, shift);
    addTo(gains + at, f32x4.mul(x, f32x4.sub(slope, f32x4.mul(bend, x))));
  }
}

/** Writes `cells.left` for an item: what a skill leaves of its residuals, scaled to a variance of 1. */
export function mapsLeave(cells: Cells, sums: SkillSums, item: u32, skill: u32): void {
  const first = u32At(cells.first, item);
  const end = u32At(cells.first, item + 1);
  let variance: f32 = 1;
  for (let cell = first; cell < end; cell++) variance += f32At(cells.weight, cell);
  for (let cell = first; cell < end; cell++) {
    const mean = f32At(sums.mean, u32At(cells.student, cell) * sums.width + skill);
    const left = f32At(cells.residual, cell) - f32At(cells.weight, cell) * mean;
    setAt<f32>(cells.left, cell, left / sqrt(variance));
  }
}

/**
 * One step of power iteration towards the contrast among some items along which students differ most:
 * `product` = (EᵀE − its diagonal) · `contrast`, where E is `cells.left`.
 */
export function mapsContrast(
  cells: Cells,
  items: usize, // u32 [count]
  count: u32,
  contrast: usize, // f32 [count]
  product: usize, // f32 [count]
  scores: usize, // f32 [students], zeroed
): void {
  const students = cells.student;
  const lefts = cells.left;
  for (let pass = 0; pass < 2; pass++) {
    for (let at: u32 = 0; at < count; at++) {
      const end = u32At(cells.first, u32At(items, at) + 1);
      const own = f32At(contrast, at);
      let total: f32 = 0;
      for (let cell = u32At(cells.first, u32At(items, at)); cell < end; cell++) {
        const left = f32At(lefts, cell);
        if (pass == 0) addAt(scores, u32At(students, cell), left * own);
        else total += left * (f32At(scores, u32At(students, cell)) - left * own);
      }
      setAt<f32>(product, at, total);
    }
  }
}
