// Sums and quantiles of a posterior's draws, which in JavaScript were a fifth of a report's time.
import { Core, type Region } from "./core.ts";

interface Kernels {
  addScaled(totals: number, values: number, vectors: number, scale: number): void;
  sumOfDraws(values: number, vectors: number): number;
  valueAtRank(values: number, vectors: number, rank: number): number;
}

interface Rows {
  readonly kernels: Kernels;
  readonly vectors: number;
  readonly values: Float32Array;
  readonly totals: Float32Array;
}

let core: Core<Kernels> | undefined;
let room: Region<Float32Array> | undefined;
let last: Rows | undefined;

/** Two rows with room for `length` draws. Each call overwrites the last one's. */
function rowsFor(length: number): Rows {
  const vectors = Math.ceil(length / 4);
  if (last?.vectors === vectors) return last;
  core ??= new Core<Kernels>();
  if (!room || room.length < 8 * vectors) room = core.allocate(Float32Array, 8 * vectors);
  const [values, totals] = [0, 1].map((row) =>
    room!.view().subarray(4 * vectors * row, 4 * vectors * (row + 1))
  );
  return last = { kernels: core.kernels, vectors, values, totals };
}

/** Σ_i weights[i] · rows[i], for each draw. */
export function weightedSum(
  rows: readonly Float32Array[],
  weights: readonly number[],
): Float32Array {
  const { kernels, vectors, values, totals } = rowsFor(rows[0].length);
  const [from, to] = [values.byteOffset, totals.byteOffset];
  totals.fill(0);
  rows.forEach((row, at) => {
    values.set(row);
    kernels.addScaled(to, from, vectors, weights[at]);
  });
  return totals.slice(0, rows[0].length);
}

export function meanOfDraws(draws: Float32Array): number {
  const { kernels, vectors, values } = rowsFor(draws.length);
  values.fill(0, draws.length).set(draws);
  return kernels.sumOfDraws(values.byteOffset, vectors) / draws.length;
}

/** What a sort would put at each of `ranks`. No draw may be negative. */
export function valuesAtRanks(draws: Float32Array, ranks: readonly number[]): number[] {
  const { kernels, vectors, values } = rowsFor(draws.length);
  values.fill(Infinity, draws.length).set(draws);
  return ranks.map((rank) => kernels.valueAtRank(values.byteOffset, vectors, rank));
}
