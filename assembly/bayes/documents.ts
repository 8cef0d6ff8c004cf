// Passes over sparse documents. Document d owns entries offsets[d] to offsets[d + 1] − 1, and an
// entry is a term with the number of times that it occurs.
//
//   offsets  u32[documents + 1]     terms  u32[entries]     counts  u32[entries]
//   rows     u32[rowCount]          the documents to visit

import { at, slot } from "./tables";

/** The size of `count` points, or of a tally or the weights of so many terms. */
export function bayesTableBytes(count: u32): f64 {
  return <f64>count * sizeof<v128>();
}

/**
 * Adds the rows to `tally`, i32[vocabulary × 4]: for each term, the documents that have it inside
 * and outside the class, then its occurrences inside and outside. `positive` is u8[documents].
 */
export function bayesCount(
  offsets: usize,
  terms: usize,
  counts: usize,
  rows: usize,
  rowCount: u32,
  positive: usize,
  tally: usize,
): void {
  for (let row: u32 = 0; row < rowCount; row++) {
    const document = at(rows, row);
    const side = load<u8>(positive + document) ? i32x4(-1, 0, -1, 0) : i32x4(0, -1, 0, -1);
    const end = at(offsets, document + 1);
    for (let entry = at(offsets, document); entry < end; entry++) {
      const step = i32x4.shuffle(i32x4.splat(1), i32x4.splat(at(counts, entry)), 0, 1, 4, 5);
      const target = slot(tally, at(terms, entry));
      v128.store(target, i32x4.add(v128.load(target), v128.and(step, side)));
    }
  }
}

/**
 * Writes each row's point (log x, log y) to `points`, f64[rowCount × 2]: `base`, f64[2], plus the
 * `weights`, f64[vocabulary × 2], of its terms. Both classes share one vector, so one add serves.
 *
 *   log x = log P(c) + Σ log P(f_i|c), and so for y   (Di Nunzio's equations 14, 15, 22 and 23)
 */
export function bayesScore(
  offsets: usize,
  terms: usize,
  counts: usize,
  rows: usize,
  rowCount: u32,
  repeatsCount: bool,
  base: usize,
  weights: usize,
  points: usize,
): void {
  bayesScoreGroups(offsets, terms, counts, rows, rowCount, repeatsCount, base, weights, points, 0);
}

/** The same, where `weights` has a row for each group, and `groupOf` is u32[vocabulary]. */
@inline
export function bayesScoreGroups(
  offsets: usize,
  terms: usize,
  counts: usize,
  rows: usize,
  rowCount: u32,
  repeatsCount: bool,
  base: usize,
  weights: usize,
  points: usize,
  groupOf: usize,
): void {
  for (let row: u32 = 0; row < rowCount; row++) {
    const document = at(rows, row);
    const start = at(offsets, document);
    const end = at(offsets, document + 1);
    const sum = repeatsCount
      ? sumWeights(terms, counts, start, end, weights, groupOf, true)
      : sumWeights(terms, counts, start, end, weights, groupOf, false);
    v128.store(slot(points, row), f64x2.add(v128.load(base), sum));
  }
}

/** Inlined with `repeatsCount` constant, and `groupOf` where it is 0, so that no case pays for another. */
@inline
function sumWeights(
  terms: usize,
  counts: usize,
  start: u32,
  end: u32,
  weights: usize,
  groupOf: usize,
  repeatsCount: bool,
): v128 {
  let sum = f64x2.splat(0);
  let byte = (<usize>start) << 2;
  const last = (<usize>end) << 2;
  // Four entries a step, added as a tree, so that the adds do not wait for one another.
  for (; byte + 16 <= last; byte += 16) {
    const term = terms + byte;
    const count = counts + byte;
    const first = weigh(weights, groupOf, load<u32>(term), count, repeatsCount);
    const second = weigh(weights, groupOf, load<u32>(term, 4), count + 4, repeatsCount);
    const third = weigh(weights, groupOf, load<u32>(term, 8), count + 8, repeatsCount);
    const fourth = weigh(weights, groupOf, load<u32>(term, 12), count + 12, repeatsCount);
    sum = f64x2.add(sum, f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth)));
  }
  for (; byte < last; byte += 4) {
    sum = f64x2.add(
      sum,
      weigh(weights, groupOf, load<u32>(terms + byte), counts + byte, repeatsCount),
    );
  }
  return sum;
}


@inline
function weigh(weights: usize, groupOf: usize, term: u32, count: usize, repeatsCount: bool): v128 {
  const weight = v128.load(slot(weights, groupOf ? at(groupOf, term) : term));
  if (!repeatsCount) return weight;
  return f64x2.mul(weight, f64x2.convert_low_i32x4_s(v128.load32_splat(count)));
}
