// What is believed about some of a student's factors: a Gaussian that starts as N(0, I). A student
// has one wide belief for what all skills share, and a narrow one for each skill. An answer reads
// a belief along one direction, and moves it as in a Kalman filter.
//
// `bytes` is the size of a vector of factors, a multiple of 16. A matrix is read in blocks of four
// vectors, one for each of four `other` factors. Where `bytes` is the constant 16, no loop is left.
import { constant, lane0, lane1, lane2, lane3, multiplyAdd, sumOfLanes } from "../math/lanes";

export const MOST_FACTOR_BYTES: usize = 64;
const HALF = constant(0.5);

/** The mean follows, and then the matrix I − covariance, so that zeros are a new belief. */
@unmanaged
export class Belief {
  /** A belief that an earlier student left in the same place counts as new. */
  owner: u32;
  /** How many answers the student had given once it last moved, and the last one's time. */
  answers: u32;
  seconds: f64;
}

export const MEAN: usize = 16;

/** One belief as one question saw it. Its vectors follow, and the backward pass reads them again. */
@unmanaged
export class View {
  /** Along the loadings. */
  mean: f32;
  variance: f32;
  /** The answer moves the mean by pull · reach, and the covariance by −information · reach reachᵀ. */
  pull: f32;
  information: f32;
  /** The loss's derivatives by those four. */
  byMean: f32;
  byVariance: f32;
  byPull: f32;
  byInformation: f32;
}

// Where a view's vectors lie. The caller fills in the first two.
/** The share of each factor that forgetting left. */
export const KEPT: usize = 32;
export const LOADINGS = KEPT + MOST_FACTOR_BYTES;
export const FADED_MEAN = LOADINGS + MOST_FACTOR_BYTES;
/** covariance · loadings */
export const REACH = FADED_MEAN + MOST_FACTOR_BYTES;
export const BY_REACH = REACH + MOST_FACTOR_BYTES;
export const FADED_MATRIX = BY_REACH + MOST_FACTOR_BYTES;


@inline
export function matrixBytes(bytes: usize): usize {
  return (bytes * bytes) >> 2;
}

/** A block times a vector. */
@inline
function product(a: v128, b: v128, c: v128, d: v128, by: v128): v128 {
  const ab = multiplyAdd(a, lane0(by), f32x4.mul(b, lane1(by)));
  return f32x4.add(ab, multiplyAdd(c, lane2(by), f32x4.mul(d, lane3(by))));
}

/**
 * Forgets, and reads along the loadings w. With d for what is kept and A = I − covariance:
 * mean′ = d ∘ mean, A′ = d dᵀ ∘ A, reach = w − A′ w. The belief itself is left unchanged.
 */
@inline
export function look(belief: Belief, view: View, bytes: usize): void {
  const from = changetype<usize>(belief);
  const to = changetype<usize>(view);
  let mean = f32x4.splat(0);
  let variance = f32x4.splat(0);
  let source = from + bytes;
  let target = to;
  let at: usize = 0;
  do {
    const kept = v128.load(to + at, KEPT);
    const loadings = v128.load(to + at, LOADINGS);
    const faded = f32x4.mul(kept, v128.load(from + at, MEAN));
    let reach = loadings;
    let other: usize = 0;
    do {
      const otherKept = v128.load(to + other, KEPT);
      const a = f32x4.mul(f32x4.mul(kept, lane0(otherKept)), v128.load(source, MEAN));
      const b = f32x4.mul(f32x4.mul(kept, lane1(otherKept)), v128.load(source, MEAN + 16));
      const c = f32x4.mul(f32x4.mul(kept, lane2(otherKept)), v128.load(source, MEAN + 32));
      const d = f32x4.mul(f32x4.mul(kept, lane3(otherKept)), v128.load(source, MEAN + 48));
      v128.store(target, a, FADED_MATRIX);
      v128.store(target, b, FADED_MATRIX + 16);
      v128.store(target, c, FADED_MATRIX + 32);
      v128.store(target, d, FADED_MATRIX + 48);
      reach = f32x4.sub(reach, product(a, b, c, d, v128.load(to + other, LOADINGS)));
      source += 64;
      target += 64;
    } while (bytes > 16 && (other += 16) < bytes);
    v128.store(to + at, faded, FADED_MEAN);
    v128.store(to + at, reach, REACH);
    mean = multiplyAdd(faded, loadings, mean);
    variance = multiplyAdd(reach, loadings, variance);
  } while (bytes > 16 && (at += 16) < bytes);
  view.mean = sumOfLanes(mean);
  const total = sumOfLanes(variance);
  view.variance = total > 0 ? total : 0;
}

/** mean = mean′ + pull · reach, and A = A′ + information · reach reachᵀ. */
@inline
export function absorb(belief: Belief, view: View, bytes: usize): void {
  const to = changetype<usize>(belief);
  const from = changetype<usize>(view);
  const pull = f32x4.splat(view.pull);
  const information = f32x4.splat(view.information);
  let source = from;
  let target = to + bytes;
  let at: usize = 0;
  do {
    const reach = v128.load(from + at, REACH);
    v128.store(to + at, multiplyAdd(reach, pull, v128.load(from + at, FADED_MEAN)), MEAN);
    const informed = f32x4.mul(reach, information);
    let other: usize = 0;
    do {
      const by = v128.load(from + other, REACH);
      const a = multiplyAdd(informed, lane0(by), v128.load(source, FADED_MATRIX));
      const b = multiplyAdd(informed, lane1(by), v128.load(source, FADED_MATRIX + 16));
      const c = multiplyAdd(informed, lane2(by), v128.load(source, FADED_MATRIX + 32));
      const d = multiplyAdd(informed, lane3(by), v128.load(source, FADED_MATRIX + 48));
      storeBlock(target, a, b, c, d);
      source += 64;
      target += 64;
    } while (bytes > 16 && (other += 16) < bytes);
  } while (bytes > 16 && (at += 16) < bytes);
}

/** Into a belief's matrix. */
@inline
function storeBlock(target: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(target, a, MEAN);
  v128.store(target, b, MEAN + 16);
  v128.store(target, c, MEAN + 32);
  v128.store(target, d, MEAN + 48);
}

/** `absorb` backwards. `by` is laid out as a belief, and holds the loss's derivatives by one. */
@inline
export function absorbBack(by: usize, view: View, bytes: usize): void {
  const from = changetype<usize>(view);
  const pull = f32x4.splat(view.pull);
  const twiceInformation = f32x4.splat(2 * view.information);
  let byPull = f32x4.splat(0);
  let byInformation = f32x4.splat(0);
  let block = by + bytes;
  let at: usize = 0;
  do {
    let along = f32x4.splat(0);
    let other: usize = 0;
    do {
      const part = product(
        v128.load(block, MEAN),
        v128.load(block, MEAN + 16),
        v128.load(block, MEAN + 32),
        v128.load(block, MEAN + 48),
        v128.load(from + other, REACH),
      );
      along = f32x4.add(along, part);
      block += 64;
    } while (bytes > 16 && (other += 16) < bytes);
    const reach = v128.load(from + at, REACH);
    const byMean = v128.load(by + at, MEAN);
    byPull = multiplyAdd(byMean, reach, byPull);
    byInformation = multiplyAdd(along, reach, byInformation);
    const byReach = multiplyAdd(along, twiceInformation, f32x4.mul(byMean, pull));
    v128.store(from + at, byReach, BY_REACH);
  } while (bytes > 16 && (at += 16) < bytes);
  view.byPull = sumOfLanes(byPull);
  view.byInformation = sumOfLanes(byInformation);
}

// What `lookBack` leaves in a view, in place of vectors that it has used.
export const BY_LOG_KEPT = FADED_MEAN;
export const BY_LOADINGS = REACH;

/** `look` backwards, after `absorbBack`. It takes `by` back to the belief before the question. */
@inline
export function lookBack(by: usize, view: View, bytes: usize): void {
  const from = changetype<usize>(view);
  const byMean = f32x4.splat(view.byMean);
  const byVariance = f32x4.splat(view.byVariance);
  let source = from;
  let block = by + bytes;
  let at: usize = 0;
  do {
    const kept = v128.load(from + at, KEPT);
    const loadings = v128.load(from + at, LOADINGS);
    const byReach = multiplyAdd(byVariance, loadings, v128.load(from + at, BY_REACH));
    const halfLoadings = f32x4.mul(loadings, HALF);
    const halfByReach = f32x4.mul(byReach, HALF);
    let explained = f32x4.splat(0);
    let byLogKept = f32x4.splat(0);
    let other: usize = 0;
    do {
      const w = v128.load(from + other, LOADINGS);
      const r = multiplyAdd(byVariance, w, v128.load(from + other, BY_REACH));
      const byA = less(v128.load(block, MEAN), halfByReach, lane0(w), halfLoadings, lane0(r));
      const byB = less(v128.load(block, MEAN + 16), halfByReach, lane1(w), halfLoadings, lane1(r));
      const byC = less(v128.load(block, MEAN + 32), halfByReach, lane2(w), halfLoadings, lane2(r));
      const byD = less(v128.load(block, MEAN + 48), halfByReach, lane3(w), halfLoadings, lane3(r));
      const a = v128.load(source, FADED_MATRIX);
      const b = v128.load(source, FADED_MATRIX + 16);
      const c = v128.load(source, FADED_MATRIX + 32);
      const d = v128.load(source, FADED_MATRIX + 48);
      explained = f32x4.add(explained, product(a, b, c, d, r));
      byLogKept = f32x4.add(byLogKept, multiplyAdd(byA, a, f32x4.mul(byB, b)));
      byLogKept = f32x4.add(byLogKept, multiplyAdd(byC, c, f32x4.mul(byD, d)));
      const otherKept = v128.load(from + other, KEPT);
      storeBlock(
        block,
        f32x4.mul(byA, f32x4.mul(kept, lane0(otherKept))),
        f32x4.mul(byB, f32x4.mul(kept, lane1(otherKept))),
        f32x4.mul(byC, f32x4.mul(kept, lane2(otherKept))),
        f32x4.mul(byD, f32x4.mul(kept, lane3(otherKept))),
      );
      source += 64;
      block += 64;
    } while (bytes > 16 && (other += 16) < bytes);
    const faded = v128.load(from + at, FADED_MEAN);
    const byFaded = multiplyAdd(byMean, loadings, v128.load(by + at, MEAN));
    const direct = multiplyAdd(byMean, faded, f32x4.mul(byVariance, v128.load(from + at, REACH)));
    v128.store(by + at, f32x4.mul(byFaded, kept), MEAN);
    v128.store(from + at, f32x4.add(direct, f32x4.sub(byReach, explained)), BY_LOADINGS);
    v128.store(
      from + at,
      multiplyAdd(byFaded, faded, f32x4.add(byLogKept, byLogKept)),
      BY_LOG_KEPT,
    );
  } while (bytes > 16 && (at += 16) < bytes);
}

/** value − a · b − c · d */
@inline
function less(value: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.sub(value, multiplyAdd(a, b, f32x4.mul(c, d)));
}
