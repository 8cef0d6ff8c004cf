// A factor analysis of the residuals, which tells the fit roughly which items go together.
import { Random } from "../../random.ts";
import type { Records } from "../../wasm/bundles.ts";
import { ResidualMatrix, type SparseRows } from "../../wasm/residual-matrix.ts";

const LOADINGS_STREAM = 3;
const ITERATIONS = 24;
const ROTATION_SWEEPS = 20;
/** On a longer log, every so many students are enough for a start. */
const MOST_ENTRIES = 5_000_000;

/** The leading `count` factors, strongest first, each as its loadings on the items. */
export function principalFactors(
  records: Records,
  passRates: Float64Array,
  count: number,
  seed: number,
  skip?: Uint8Array,
): Float64Array[] {
  const items = passRates.length;
  const random = new Random(seed, LOADINGS_STREAM);
  const matrix = new ResidualMatrix(residuals(records, passRates, skip), items, count);
  let vectors: Float64Array[] = Array.from(
    { length: count },
    () => passRates.map(() => random.uniform(-1, 1)),
  );
  let strengths = orthonormalise(vectors);
  // The diagonal of Rᵀ R is 1, and most of that is an item's own noise.
  const noise = 0.7;
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const products = matrix.times(vectors);
    vectors = products.map((product, k) =>
      product.map((value, item) => value - 0.3 * vectors[k][item])
    );
    strengths = orthonormalise(vectors);
  }
  return vectors.map((vector, k) => {
    const scale = Math.sqrt(Math.max(strengths[k] + 0.3 - noise, 0.01));
    return vector.map((value) => value * scale);
  });
}

/** Varimax: turns the factors so that each item loads on few of them, mostly positively. */
export function rotate(factors: readonly Float64Array[]): Float64Array[] {
  const rotated = factors.map((factor) => factor.slice());
  for (let sweep = 0; sweep < ROTATION_SWEEPS; sweep++) {
    let largestTurn = 0;
    for (let a = 0; a < rotated.length; a++) {
      for (let b = 0; b < a; b++) largestTurn = Math.max(largestTurn, turn(rotated[a], rotated[b]));
    }
    if (largestTurn < 1e-3) break;
  }
  return rotated.map((factor) => {
    const skew = factor.reduce((total, value) => total + value * Math.abs(value), 0);
    return skew < 0 ? factor.map((value) => -value) : factor;
  });
}

/** Kaiser's best turn of one pair, by half angles, since trigonometry differs between runtimes. */
function turn(x: Float64Array, y: Float64Array): number {
  let [sumU, sumV, squares, products] = [0, 0, 0, 0];
  for (let item = 0; item < x.length; item++) {
    const u = x[item] * x[item] - y[item] * y[item];
    const v = 2 * x[item] * y[item];
    sumU += u;
    sumV += v;
    squares += u * u - v * v;
    products += 2 * u * v;
  }
  const rise = products - (2 * sumU * sumV) / x.length;
  const run = squares - (sumU * sumU - sumV * sumV) / x.length;
  const length = Math.sqrt(rise * rise + run * run);
  if (length < 1e-18) return 0;
  const doubleCosine = Math.sqrt(Math.max(0, (1 + run / length) / 2));
  const cosine = Math.sqrt((1 + doubleCosine) / 2);
  const sine = (rise < 0 ? -1 : 1) * Math.sqrt(Math.max(0, (1 - doubleCosine) / 2));
  for (let item = 0; item < x.length; item++) {
    const turned = cosine * x[item] + sine * y[item];
    y[item] = cosine * y[item] - sine * x[item];
    x[item] = turned;
  }
  return Math.abs(sine);
}

/** Gram–Schmidt in place. Returns the lengths, which tend to the eigenvalues. */
function orthonormalise(vectors: Float64Array[]): number[] {
  return vectors.map((vector, k) => {
    for (const earlier of vectors.slice(0, k)) {
      const overlap = dot(vector, earlier);
      for (let item = 0; item < vector.length; item++) vector[item] -= overlap * earlier[item];
    }
    const length = Math.sqrt(dot(vector, vector));
    // With more factors than the data has directions, the spare ones are empty.
    const scale = length > 1e-6 ? 1 / length : 0;
    for (let item = 0; item < vector.length; item++) vector[item] *= scale;
    return length;
  });
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** Answers less their item's pass rate, with each item's column scaled to length 1. */
function residuals(
  { firstResponse, item, correct, weight }: Records,
  passRates: Float64Array,
  skip?: Uint8Array,
): SparseRows {
  const students = firstResponse.length - 1;
  const stride = Math.ceil(item.length / MOST_ENTRIES);
  let capacity = 0;
  for (let who = 0; who < students; who += stride) {
    capacity += firstResponse[who + 1] - firstResponse[who];
  }
  const rows = {
    firstEntry: new Uint32Array(Math.ceil(students / stride) + 1),
    item: new Uint32Array(capacity),
    value: new Float32Array(capacity),
  };
  // A little extra keeps an item with hardly any variance from being blown up.
  const squares = passRates.map(() => 0.5);
  let count = 0;
  for (let who = 0; who < students; who += stride) {
    for (let at = firstResponse[who]; at < firstResponse[who + 1]; at++) {
      if (skip?.[at]) continue;
      const value = (correct[at] - passRates[item[at]]) * Math.sqrt(weight?.[at] ?? 1);
      squares[item[at]] += value * value;
      rows.item[count] = item[at];
      rows.value[count++] = value;
    }
    rows.firstEntry[who / stride + 1] = count;
  }
  for (let at = 0; at < count; at++) rows.value[at] /= Math.sqrt(squares[rows.item[at]]);
  return rows;
}
