// Small tools for vectors of four f32 lanes.

/**
 * A vector constant. V8 rebuilds a literal from scalars wherever it is used, even in a loop; a
 * global that is set at start-up costs one load instead. The cell keeps the optimiser from folding
 * that global back into a literal.
 */
export function constant(value: f32): v128 {
  const cell = memory.data(4);
  return f32x4.splat(value - load<f32>(cell));
}

export const ONE = constant(1);

/** One instruction, unlike `f32x4.min`, which also propagates NaN. */
@inline
export function atMost(value: v128, limit: v128): v128 {
  return f32x4.pmin(value, limit);
}


@inline
export function atLeast(value: v128, limit: v128): v128 {
  return f32x4.pmax(value, limit);
}

/** a · b + c, rounded twice, as in every runtime. */
@inline
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}


@inline
export function addTo(address: usize, value: v128): void {
  v128.store(address, f32x4.add(v128.load(address), value));
}


@inline
export function sumOfLanes(value: v128): f32 {
  const pairs = f32x4.add(value, f32x4.shuffle(value, value, 2, 3, 2, 3));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The largest of the lanes, in all four. */
@inline
export function largestLane(value: v128): v128 {
  const pairs = atLeast(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return atLeast(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

/** The four vectors' sums, one a lane. */
@inline
export function sumsOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(i64x2.shuffle(ab, cd, 0, 2), i64x2.shuffle(ab, cd, 1, 3));
}

/** The four vectors' products, one a lane. */
@inline
export function productsOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.mul(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.mul(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.mul(i64x2.shuffle(ab, cd, 0, 2), i64x2.shuffle(ab, cd, 1, 3));
}

// One lane, in all four.

@inline
export function lane0(values: v128): v128 {
  return f32x4.shuffle(values, values, 0, 0, 0, 0);
}


@inline
export function lane1(values: v128): v128 {
  return f32x4.shuffle(values, values, 1, 1, 1, 1);
}


@inline
export function lane2(values: v128): v128 {
  return f32x4.shuffle(values, values, 2, 2, 2, 2);
}


@inline
export function lane3(values: v128): v128 {
  return f32x4.shuffle(values, values, 3, 3, 3, 3);
}
