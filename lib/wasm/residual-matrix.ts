// Lays out the struct of assembly/mltm/spectrum.ts.
import type { Core, Region } from "./core.ts";
import { LANES } from "./records.ts";
import { answersOf, type Part, type StoredRecords } from "./stored-records.ts";

type Kernels = Record<
  "fillResiduals" | "scrambleResiduals" | "residualProduct",
  (...parameters: number[]) => void
>;

/** R: some students' answers less their items' pass rates, with each item's column of length 1. */
export class ResidualMatrix {
  readonly #core: Core<Kernels>;
  readonly #struct: number;
  readonly #vectors: Region<Float32Array>;

  constructor(records: StoredRecords, part: Part, passRates: Float64Array) {
    const core = this.#core = records.core<Kernels>();
    const { students } = part;
    this.#vectors = core.allocate(Float32Array, LANES * records.items);
    this.#struct = core.struct([
      students.length,
      records.items,
      core.allocate(Uint32Array, records.items + 2).pointer,
      core.allocate(Float32Array, 2 * answersOf(records, students)).pointer,
      core.allocate(Float32Array, LANES * students.length).pointer,
    ]);
    const rates = core.copy(Float32Array, passRates).pointer;
    core.kernels.fillResiduals(this.#struct, records.layOut(part), rates);
  }

  /** Random signs keep the pattern of who answered what, and destroy all else. */
  scramble(): void {
    this.#core.kernels.scrambleResiduals(this.#struct);
  }

  /** Rᵀ R v, for each vector v over the items. */
  products(vectors: readonly Float64Array[]): Float64Array[] {
    const lanes = this.#vectors.view();
    const products = [];
    for (let first = 0; first < vectors.length; first += LANES) {
      const some = vectors.slice(first, first + LANES);
      lanes.fill(0);
      some.forEach((vector, lane) => {
        for (let item = 0; item < vector.length; item++) lanes[LANES * item + lane] = vector[item];
      });
      this.#core.kernels.residualProduct(this.#struct, this.#vectors.pointer);
      products.push(...some.map((vector, lane) => vector.map((_, at) => lanes[LANES * at + lane])));
    }
    return products;
  }
}
