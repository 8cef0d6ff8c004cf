// A factor analysis of the residuals, which tells the fit roughly which items go together.
import { dot } from "../../../../statistics/moments.ts";
import { Random } from "../../../../statistics/random.ts";
import { ResidualMatrix } from "../../../../wasm/residual-matrix.ts";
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
/** Up to this many items, forming Rᵀ R once takes fewer passes over the answers than iterating does. */
const FEW_ITEMS = 64;

/** Rᵀ R v, for each vector v. */
type Products = (vectors: readonly Float64Array[]) => Float64Array[];

interface Eigenpairs {
  readonly vectors: Float64Array[];
  readonly values: number[];
}

/** The leading eigenpairs of Rᵀ R, where R is a sample's residuals. They are found as they are needed. */
export class Spectrum {
  #found: Eigenpairs = { vectors: [], values: [] };

  constructor(readonly sample: Sample, readonly passRates: Float64Array) {}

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
    const [chance] = this.#eigenpairs(1, true).values;
    for (let count = this.sample.items < MANY_ITEMS ? 8 : 20;; count *= 3) {
      const { values } = this.#atLeast(Math.min(count, most));
      const above = values.filter((value) => value > chance).length;
      if (above < values.length || count >= most) return Math.min(above, most);
    }
  }

  #atLeast(count: number): Eigenpairs {
    if (count > this.#found.values.length) {
      const whole = Math.ceil(count / VECTORS_AT_ONCE) * VECTORS_AT_ONCE;
      this.#found = this.#eigenpairs(whole, false);
    }
    return this.#found;
  }

  #eigenpairs(count: number, isScrambled: boolean): Eigenpairs {
    const { sample, sample: { records, items } } = this;
    const students = thinned(records, sample.students, MOST_ENTRIES);
    return records.core().scratch(() => {
      const matrix = new ResidualMatrix(records, { ...sample, students }, this.passRates);
      if (isScrambled) matrix.scramble();
      const products: Products = (vectors) => matrix.products(vectors);
      return eigenpairs(items <= FEW_ITEMS ? formed(products, items) : products, items, count);
    });
  }
}

function formed(products: Products, items: number): Products {
  const rows = products(
    Array.from({ length: items }, (_, item) => new Float64Array(items).fill(1, item, item + 1)),
  );
  return (vectors) => vectors.map((vector) => vector.map((_, item) => dot(rows[item], vector)));
}

/** By orthogonal iteration. */
function eigenpairs(products: Products, items: number, count: number): Eigenpairs {
  const random = new Random(0, LOADINGS_STREAM);
  const vectors = Array.from(
    { length: count },
    () => new Float64Array(items).map(() => random.uniform(-1, 1)),
  );
  let lengths = orthonormalise(vectors);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    products(vectors).forEach((product, k) => {
      for (let at = 0; at < items; at++) vectors[k][at] = product[at] - SHIFT * vectors[k][at];
    });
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
