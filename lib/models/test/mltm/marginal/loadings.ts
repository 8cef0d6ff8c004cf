// A factor analysis of the residuals, which tells the fit roughly which items go together.
import { dot } from "../../../../statistics/moments.ts";
import { groupBy } from "../../../../attempts/views/records.ts";
import { Random } from "../../../../statistics/random.ts";
import { ResidualMatrix, type SparseRows } from "../../../../wasm/residual-matrix.ts";
import { answersOf } from "./cohort.ts";
import { type Sample, thinned } from "./sample.ts";

const LOADINGS_STREAM = 3;
const ITERATIONS = 32;
/** On a longer log, some of the students are enough for a start. */
const MOST_ENTRIES = 5_000_000;
/** The diagonal of Rᵀ R is 1, and about this much of it is an item's own noise. */
const OWN_NOISE = 0.5;
/** Taken off every eigenvalue while iterating, which separates the large ones sooner. */
const SHIFT = 0.3;
/** The core works on four vectors at a time, and spare ones hasten the others. */
const VECTORS_AT_ONCE = 4;
/** With this many items there are likely to be many skills, so the search for them starts wider. */
const MANY_ITEMS = 1000;

interface Eigenpairs {
  readonly vectors: Float64Array[];
  readonly values: number[];
}

/** The leading eigenpairs of Rᵀ R, where R is a sample's residuals. They are found as they are needed. */
export class Spectrum {
  readonly #rows: SparseRows;
  readonly #items: number;
  #found: Eigenpairs = { vectors: [], values: [] };

  constructor(sample: Sample, passRates: Float64Array) {
    this.#rows = residuals(sample, passRates);
    this.#items = sample.items;
  }

  /** Strongest first, each as its loadings on the items. */
  factors(count: number): Float64Array[] {
    const { vectors, values } = this.#atLeast(count);
    return vectors.slice(0, count).map((vector, k) => {
      const scale = Math.sqrt(Math.max(values[k] - OWN_NOISE, 0.01));
      return vector.map((value) => value * scale);
    });
  }

  /** How many, up to `most`, are stronger than any that answers without structure would give (Horn, 1965). */
  aboveChance(most: number): number {
    // Random signs keep the log's pattern of who answered what, and destroy all else.
    const random = new Random(0, LOADINGS_STREAM);
    const value = this.#rows.value.map((value) => random.bits() & 1 ? value : -value);
    const [chance] = eigenpairs({ ...this.#rows, value }, this.#items, 1).values;
    for (let count = this.#items < MANY_ITEMS ? 8 : 20;; count *= 3) {
      const { values } = this.#atLeast(Math.min(count, most));
      const above = values.filter((value) => value > chance).length;
      if (above < values.length || count >= most) return Math.min(above, most);
    }
  }

  #atLeast(count: number): Eigenpairs {
    if (count > this.#found.values.length) {
      const whole = Math.ceil(count / VECTORS_AT_ONCE) * VECTORS_AT_ONCE;
      this.#found = eigenpairs(this.#rows, this.#items, whole);
    }
    return this.#found;
  }
}

/** By orthogonal iteration. */
function eigenpairs(rows: SparseRows, items: number, count: number): Eigenpairs {
  const random = new Random(0, LOADINGS_STREAM);
  const matrix = new ResidualMatrix(rows, items, count);
  const vectors = Array.from(
    { length: count },
    () => new Float64Array(items).map(() => random.uniform(-1, 1)),
  );
  let lengths = orthonormalise(vectors);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    matrix.multiply(vectors, SHIFT);
    lengths = orthonormalise(vectors);
  }
  return { vectors, values: lengths.map((length) => length + SHIFT) };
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

/** Answers less their item's pass rate, with each item's column scaled to length 1. */
function residuals(
  { records, students: all, skip, samplingWeight }: Sample,
  passRates: Float64Array,
): SparseRows {
  const { firstResponse, item, correct, weight } = records;
  const students = thinned(records, all, MOST_ENTRIES);
  const capacity = answersOf(records, students);
  const [firstEntry, items, values] = [
    new Uint32Array(students.length + 1),
    new Uint32Array(capacity),
    new Float32Array(capacity),
  ];
  // A little extra keeps an item with hardly any variance from being blown up.
  const squares = passRates.map(() => 0.5);
  let count = 0;
  for (let place = 0; place < students.length; place++) {
    const who = students[place];
    const influence = Math.min(1, samplingWeight?.[who] ?? 1);
    for (let at = firstResponse[who], end = firstResponse[who + 1]; at < end; at++) {
      if (skip && skip[at]) continue;
      const value = (correct[at] - passRates[item[at]]) * influence *
        (weight ? Math.sqrt(weight[at]) : 1);
      squares[item[at]] += value * value;
      items[count] = item[at];
      values[count++] = value;
    }
    firstEntry[place + 1] = count;
  }
  const lengths = squares.map(Math.sqrt);
  for (let at = 0; at < count; at++) values[at] /= lengths[items[at]];
  return inItemOrder(
    { firstEntry, item: items.subarray(0, count), value: values },
    passRates.length,
  );
}

/** Sums over a row are rounded in its order, which must not be the file's. */
function inItemOrder({ firstEntry, item, value }: SparseRows, items: number): SparseRows {
  const rowOf = new Uint32Array(item.length);
  for (let row = 0; row < firstEntry.length - 1; row++) {
    rowOf.fill(row, firstEntry[row], firstEntry[row + 1]);
  }
  const sorted = {
    firstEntry,
    item: new Uint32Array(item.length),
    value: new Float32Array(item.length),
  };
  const [next, { positions }] = [firstEntry.slice(), groupBy(item, items)];
  for (let place = 0; place < positions.length; place++) {
    const at = positions[place], to = next[rowOf[at]]++;
    sorted.item[to] = item[at];
    sorted.value[to] = value[at];
  }
  return sorted;
}
