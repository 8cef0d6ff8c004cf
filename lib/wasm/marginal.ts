import {
  type Bank,
  layOutBank,
  layOutWorkspace,
  type Workspace,
  writePopulations,
} from "./bank.ts";
import { LANES } from "./records.ts";
import { coreFunctions, type Region } from "./core.ts";
import { layOutLearned, type Learned, readLearned } from "./learned.ts";
import type { Loadings } from "./levels.ts";
import type { ItemParameters, Population } from "./parameters.ts";
import { ranges } from "./threads.ts";
import { MOST_SHARDS, type Tiling } from "./tiling.ts";

/** Beside the general factor. Up to one skill more than this, any correlations can be had. */
export const MOST_CONTRASTS = 7;
/** With more links than this, threads share the items' step too. */
const MANY_LINKS = 5000;

export interface Start {
  readonly items: ItemParameters;
  /** With `groups`, one for each group of the records. */
  readonly population: Population;
  /** 1 for each anchor item. */
  readonly isFixed: Uint8Array;
  readonly chains?: Float32Array;
}

/** Each triple is for log slope, logit 2·guess and logit 2·slip. */
export interface ItemStep {
  readonly difficultyRate: number;
  readonly gateRate: number;
  readonly itemRates: readonly number[];
  readonly itemPriorMeans: readonly number[];
  readonly itemPriorPrecisions: readonly number[];
  /** [skills][mean, precision] of the difficulties */
  readonly skillPriors: Float32Array;
  readonly informationRate: number;
  readonly gateCost: number;
  /** As `chargeGates` in assembly/mltm/gates.ts takes it. */
  readonly gateCharge: number;
  readonly gatePriorLogit: number;
}

/** It holds until the next. */
export interface Sweep {
  /** 0 unless the sweep measured it. */
  readonly logLikelihood: number;
  /** For each group. */
  readonly populationGradient: readonly Loadings[];
}

/** One run of training in the core: the items being learned, and a chain for each student. */
export class MarginalKernel {
  readonly #tiling: Tiling;
  readonly #seed: number;
  readonly #bank: Bank;
  readonly #chains: Region<Float32Array>;
  readonly #chainsStruct: number;
  readonly #workspaces: Workspace[];
  readonly #rooms: number[];
  readonly #moments: Region<Float32Array>[];
  readonly #links: Pick<ItemParameters, "firstLink" | "skill">;
  readonly #learned: Learned;
  readonly #skillPriors: Region<Float32Array>;
  readonly #settings: Region<Float32Array>;
  readonly #learner: number;
  // A fit takes hundreds of steps of some microseconds, so these are made once.
  readonly #itemRanges: [number, number][];
  readonly #gradient: Loadings[];
  readonly #populationSums: Float64Array;
  readonly #momentSums: Float64Array;
  #steps = 0;

  constructor({ items, population, isFixed, chains }: Start, tiling: Tiling, seed: number) {
    const { core, pointers, tiles: [shards] } = this.#tiling = tiling;
    const { chainBytes, settingsBytes, tileRoomBytes } = coreFunctions();
    this.#seed = seed;
    const { levels: { skills, skillOf, coordinates }, structs } = this.#bank = layOutBank(
      core,
      items,
      population.groups ?? [population],
    );
    this.#chains = core.room(tiling.quads * chainBytes(coordinates));
    if (chains) this.#chains.view().set(chains);
    this.#chainsStruct = core.struct([
      core.struct(structs),
      pointers.groups,
      pointers.samplingWeights,
      this.#chains.pointer,
      isFixed.length,
    ]);
    this.#workspaces = shards.map(() => layOutWorkspace(core, this.#bank, true));
    this.#rooms = shards.map(() =>
      core.room(tileRoomBytes(skills, skillOf.length, tiling.largestTile)).pointer
    );
    this.#moments = shards.slice(0, items.skill.length > MANY_LINKS ? undefined : 1)
      .map(() => core.allocate(Float32Array, 4 * (skills + 1)));

    this.#itemRanges = ranges(0, isFixed.length, this.#moments.length);
    this.#gradient = structs.map(() => this.#bank.levels.emptyLoadings());
    this.#populationSums = new Float64Array(this.#workspaces[0].populationSums.length / LANES);
    this.#momentSums = new Float64Array(this.#moments[0].length);

    this.#links = items;
    this.#learned = layOutLearned(core, items);
    this.#skillPriors = core.allocate(Float32Array, 2 * skills);
    this.#settings = core.room(settingsBytes());
    this.#learner = core.struct([
      this.#learned.items.pointer,
      this.#learned.links.pointer,
      this.#learned.information.pointer,
      core.copy(Uint8Array, isFixed).pointer,
      this.#skillPriors.pointer,
      core.struct(this.#workspaces.map(({ struct }) => struct)),
      shards.length,
      this.#settings.pointer,
    ]);
  }

  /** About the most: the stored answers, scattered cells, and all students in one block. */
  static bytesNeeded(
    size: Record<"students" | "items" | "skills" | "links" | "answers", number> & {
      weighted: boolean;
    },
  ): number {
    const { chainBytes, learnedBytes } = coreFunctions();
    const perParameter = 16 + learnedBytes() + 4 + 16 * MOST_SHARDS;
    return size.answers * (size.weighted ? 18 : 9) +
      (size.students / LANES) * chainBytes(size.skills + MOST_CONTRASTS + 2) +
      (size.items + size.links) * perParameter;
  }

  /**
   * Moves one block's chains a step, and gathers the gradients that `stepItems` uses. Information and
   * likelihood, which are half the work, are measured only if `adaptation` is above 0.
   */
  async sweep(block: number, pass: number, adaptation: number): Promise<Sweep> {
    const { core, threads, tiles } = this.#tiling;
    const calls = tiles[block].map((tile, shard) => [
      this.#chainsStruct,
      tile,
      this.#workspaces[shard].struct,
      this.#rooms[shard],
      adaptation,
      this.#seed,
      pass,
    ]);
    await threads.run(core, "sweepTile", calls);
    const sums = this.#populationSums.fill(0);
    let logLikelihood = 0;
    for (const work of this.#workspaces) {
      drain(work.populationSums, sums, tiles.length);
      logLikelihood += work.logLikelihood.view()[0];
      work.logLikelihood.view()[0] = 0;
    }
    this.#gradient.forEach((own, group, { length }) =>
      this.#bank.levels.writeGradient(own, sums, group * sums.length / length)
    );
    return { logLikelihood, populationGradient: this.#gradient };
  }

  /** Drops what the sweeps gathered for the items, instead of stepping them. */
  forgetGradients(): void {
    for (const { linkSums, itemSums } of this.#workspaces) {
      linkSums.view().fill(0);
      itemSums.view().fill(0);
    }
  }

  /** Returns the sums that assembly/mltm/item-step.ts calls `moments`, which hold until the next step. */
  async stepItems(step: ItemStep): Promise<Float64Array> {
    const { core, threads, tiles: { length: dataScale }, pointers } = this.#tiling;
    // The fields of `Settings`: four vectors, and then single numbers.
    const settings = this.#settings.view();
    settings.set([step.difficultyRate, step.gateRate]);
    settings.set(step.itemRates, LANES);
    settings.set(step.itemPriorMeans, 2 * LANES);
    settings.set(step.itemPriorPrecisions, 3 * LANES);
    settings.set([dataScale, step.informationRate, step.gateCost, step.gatePriorLogit], 4 * LANES);
    this.#skillPriors.view().set(step.skillPriors);
    const calls = this.#itemRanges.map(([from, to], part) => [
      this.#bank.structs[0],
      this.#learner,
      from,
      to,
      this.#moments[part].pointer,
      this.#seed,
      this.#steps,
    ]);
    this.#steps++;
    if (step.gateCharge > 0) {
      const items = this.#links.firstLink.length - 1;
      core.kernels.chargeGates(
        this.#bank.structs[0],
        this.#workspaces[0].struct,
        pointers.roots,
        items,
        step.gateCharge / dataScale,
      );
    }
    this.#shareGates();
    await threads.run(core, "stepItems", calls);
    this.#shareGates();
    this.#momentSums.fill(0);
    for (const part of this.#moments) drain(part, this.#momentSums, 1);
    return this.#momentSums;
  }

  /** `movesFor` takes the sums of assembly/mltm/standardise.ts, and gives its moves. */
  standardiseChains(movesFor: (sums: Float32Array) => Float32Array): void {
    const { core, quads } = this.#tiling;
    const { coordinates } = this.#bank.levels;
    core.scratch(() => {
      const sums = core.allocate(Float32Array, 4 * coordinates * this.#bank.structs.length);
      core.kernels.sumChains(this.#chainsStruct, coordinates, quads, sums.pointer);
      const moves = core.copy(Float32Array, movesFor(sums.view()));
      core.kernels.standardiseChains(this.#chainsStruct, coordinates, quads, moves.pointer);
    });
  }

  setPopulation(population: Population, bundleSpreads: Float32Array): void {
    writePopulations(this.#bank, population.groups ?? [population], bundleSpreads);
  }

  /** The chains' state, from which a kernel with the same lanes and skills can go on. */
  chains(): Float32Array {
    return this.#chains.view().slice();
  }

  /** The items as they stand, with each difficulty at the centre of its posterior. */
  items(): ItemParameters {
    return readLearned(this.#learned, this.#links, this.#skillPriors.view());
  }

  #shareGates(): void {
    const { core, pointers: { isLaterStep } } = this.#tiling;
    const items = this.#links.firstLink.length - 1;
    if (isLaterStep) {
      core.kernels.shareGates(this.#bank.structs[0], this.#learner, isLaterStep, items);
    }
  }
}

/** Adds a region to `totals`, and clears it. If it is the longer, each total takes several neighbours. */
function drain(region: Region<Float32Array>, totals: Float64Array, scale: number): void {
  const values = region.view();
  const each = values.length / totals.length;
  for (let at = 0; at < values.length; at++) {
    totals[(at / each) | 0] += scale * values[at];
    values[at] = 0;
  }
}
