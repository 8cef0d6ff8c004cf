// Lays out the `Scorer` of assembly/mltm/scorer.ts.
import { type Bank, layOutBank, layOutWorkspace } from "./bank.ts";
import { LANES, type Records } from "./records.ts";
import { Core, coreFunctions, type Region } from "./core.ts";
import { layOutGrid } from "./grid.ts";
import type { ItemParameters, Population } from "./parameters.ts";

type Kernel = (...parameters: number[]) => number;
export type ScoringKernels = Record<
  | "gridRoomBytes"
  | "fillNoise"
  | "fillGrid"
  | "recordBytes"
  | "findPosterior"
  | "keptDraws"
  | "scorerAddChances"
  | "scorerMoments"
  | "scorerChance"
  | "scorerLeftOutChance",
  Kernel
>;

/** The steps that a chain keeps where only a mean over many students is wanted. */
export const JUDGING_STEPS = 24;
/** A new chain first puts everything down to skill, and is slow to hand the bundles their share. */
const WARM_UP = { usual: 24, withBundles: 64 };
/** A grid costs less than chains up to about this many nodes for each of their steps. */
const NODES_A_STEP = 64;
const MOST_GRID_BYTES = 2 ** 25;
const MOST_CHANCE_ROWS = 1024;

/** Fixed items and populations in a core, for any number of scorers. */
export class ScoringTables {
  readonly core: Core<ScoringKernels>;
  readonly bank: Bank;
  readonly #steps: number;
  readonly #warmUp: number;
  readonly #noise: number;
  readonly #populations: number;
  readonly #mostVectors: number;

  /** `steps` is how many each of a student's four chains keeps. */
  constructor(
    items: ItemParameters,
    population: Population,
    steps: number,
    core = new Core<ScoringKernels>(),
  ) {
    this.core = core;
    const populations = [...population.groups ?? [], population];
    this.#steps = steps;
    // Averaging a sigmoid over an uncertain difficulty nearly equals flattening it (MacKay, 1992).
    this.bank = layOutBank(core, items, populations, (slope, link) => {
      const spread = slope * items.difficultySpread[link];
      return slope / Math.sqrt(1 + (Math.PI / 8) * spread * spread);
    });
    const { coordinates } = this.bank.levels;
    this.#warmUp = items.bundles && steps > JUDGING_STEPS ? WARM_UP.withBundles : WARM_UP.usual;
    const allSteps = this.#warmUp + steps;
    this.#noise = core.allocate(Float32Array, LANES * coordinates * allSteps).pointer;
    core.kernels.fillNoise(this.#noise, coordinates, allSteps, steps);

    // A bundle's effect would be one more axis of the grid.
    const answers = items.bundles ? 0 : population.gridAnswers ?? 0;
    const limits = {
      answers,
      nodes: NODES_A_STEP * steps,
      isCoarse: steps <= JUDGING_STEPS,
      bytes: MOST_GRID_BYTES / populations.length,
    };
    const grids = populations.map((own, at) =>
      answers > 0 ? layOutGrid(core, this.bank.structs[at], items, own, limits) : undefined
    );
    this.#populations = core.struct(
      grids.flatMap((grid, at) => [this.bank.structs[at], grid?.struct ?? 0]),
    );
    this.#mostVectors = grids.reduce((most, grid) => Math.max(most, grid?.vectors ?? 0), 0);
  }

  /** Where a student's population stands in the bank. */
  populationOf({ group }: Pick<Records, "group">, student: number): number {
    return Math.min(group?.[student] ?? Infinity, this.bank.structs.length - 1);
  }

  /** What one thread needs. `draws` is [steps][levels][lanes]. It keeps the draws' chances on `items` items. */
  layOutScorer(items = 1): { struct: number; draws: Region<Float32Array> } {
    const { core, bank } = this;
    const work = layOutWorkspace(core, bank, false);
    const chain = core.room(coreFunctions().chainBytes(bank.levels.coordinates));
    const draws = core.allocate(Float32Array, LANES * bank.levels.skillOf.length * this.#steps);
    let rows = 1;
    while (rows < Math.min(items, MOST_CHANCE_ROWS)) rows *= 2;
    // Rows a power of two apart would compete for the same lines of the cache.
    const rowBytes = 4 * LANES * (this.#steps + LANES);
    const chances = core.struct([
      rows,
      rowBytes,
      core.room(rows * rowBytes).pointer,
      core.allocate(Uint32Array, rows).pointer,
    ]);
    const sampler = core.struct([
      0,
      work.struct,
      chain.pointer,
      draws.pointer,
      this.#steps,
      this.#noise,
      this.#warmUp,
      chances,
      core.room(core.kernels.recordBytes(bank.levels.skills)).pointer,
    ]);
    const posterior = core.struct([
      core.allocate(Float32Array, LANES * this.#mostVectors).pointer,
      core.allocate(Uint32Array, this.#mostVectors).pointer,
      core.room(core.kernels.gridRoomBytes()).pointer,
      ...[0, 0],
    ]);
    return { struct: core.struct([sampler, this.#populations, posterior, 0, 0]), draws };
  }
}
