// Lays out the structs of assembly/mltm/neighbours.ts.
import type { Posteriors } from "./batch-sampler.ts";
import type { StoredRecords } from "./stored-records.ts";

interface Kernels {
  pairLags(): number;
  sumPairs(sums: number, part: number, chances: number, moments: number): void;
}

/** A stored item's question's place in the test, and its curve along the skill that it hangs on most. */
export type MainLink = Record<"place" | "skill" | "steepness" | "guess" | "ceiling", number>;

/** Sums over students, of residuals on the questions at places in a test's order. */
export interface PairSums {
  squares(place: number): number;
  /** Where the fit holds, its mean is 0. `later` may be up to 16 places on. */
  products(earlier: number, later: number): number;
  squaredProducts(earlier: number, later: number): number;
}

export function pairSums(
  records: StoredRecords,
  students: Uint32Array,
  { moments, chances }: Posteriors,
  links: readonly MainLink[],
  places: number,
): PairSums {
  const core = records.core<Kernels>();
  const lags = core.kernels.pairLags();
  return core.scratch(() => {
    const table = core.copy(
      Float32Array,
      links.flatMap(({ steepness, guess, ceiling }) => [0, 0, steepness, guess, ceiling]),
    );
    const integers = core.region(Uint32Array, table.pointer, table.length).view();
    links.forEach(({ place, skill }, item) => integers.set([place, skill], 5 * item));
    const sums = [places, 2 * lags * places].map((length) => core.allocate(Float32Array, length));
    core.kernels.sumPairs(
      core.struct([
        places,
        moments.length / 4 / students.length,
        table.pointer,
        core.allocate(Float32Array, 4 * (lags + places)).pointer,
        ...sums.map(({ pointer }) => pointer),
      ]),
      records.layOut({ students }),
      core.copy(Float32Array, chances).pointer,
      core.copy(Float32Array, moments).pointer,
    );
    const [squares, products] = sums.map((own) => own.view().slice());
    const at = (earlier: number, later: number): number => (2 * later + 1) * lags - later + earlier;
    return {
      squares: (place) => squares[place],
      products: (earlier, later) => products[at(earlier, later)],
      squaredProducts: (earlier, later) => products[at(earlier, later) + lags],
    };
  });
}
