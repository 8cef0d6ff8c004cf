// Statistics over some `positions` of parallel arrays, in which each has a sampling weight.

type Positions = Iterable<number>;
type Values = ArrayLike<number>;
type Reader = (at: number) => number;

/** NaN where the weights add up to nothing. */
export function weightedMean(positions: Positions, weight: Values, valueAt: Reader): number {
  const list = listOf(positions);
  let [total, weights] = [0, 0];
  for (let place = 0; place < list.length; place++) {
    const at = list[place];
    total += weight[at] * valueAt(at);
    weights += weight[at];
  }
  return total / weights;
}

/** How many equal weights would be as sure: (Σw)² / Σw² (Kish, 1965). */
export function effectiveCount(positions: Positions, weight: Values): number {
  const list = listOf(positions);
  let [weights, squares] = [0, 0];
  for (let place = 0; place < list.length; place++) {
    const at = list[place];
    weights += weight[at];
    squares += weight[at] * weight[at];
  }
  return squares > 0 ? weights ** 2 / squares : 0;
}

/** Pearson's correlation, or null where either side is constant. */
export function weightedCorrelation(
  positions: Positions,
  weight: Values,
  x: Reader,
  y: Reader,
): number | null {
  const list = listOf(positions);
  const [meanX, meanY] = [weightedMean(list, weight, x), weightedMean(list, weight, y)];
  let [xx, xy, yy, weights] = [0, 0, 0, 0];
  for (let place = 0; place < list.length; place++) {
    const at = list[place];
    const dx = x(at) - meanX;
    const dy = y(at) - meanY;
    xx += weight[at] * dx * dx;
    xy += weight[at] * dx * dy;
    yy += weight[at] * dy * dy;
    weights += weight[at];
  }
  const scale = Math.sqrt(xx * yy);
  return scale > 1e-12 * weights ? xy / scale : null;
}

/** A loop over several kinds of iterable is ten times as slow as one by index. */
function listOf(positions: Positions): Uint32Array | readonly number[] {
  return positions instanceof Uint32Array || Array.isArray(positions) ? positions : [...positions];
}
