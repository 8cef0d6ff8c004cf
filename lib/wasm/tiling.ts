// Lays out the tiles of assembly/mltm/tile.ts.
import type { Core } from "./core.ts";
import { LANES } from "./records.ts";
import { answersOf, type Part, type StoredRecords } from "./stored-records.ts";
import { ranges, type Threads } from "./threads.ts";

type Kernels = Record<
  | "countCells"
  | "fillCells"
  | "sweepTile"
  | "stepItems"
  | "chargeGates"
  | "sumChains"
  | "standardiseChains"
  | "shareGates",
  (...parameters: number[]) => number
>;

/** A block must see each item often enough to outweigh the cost of a step for all of them. */
const BLOCK = { answers: 25_000, answersAnItem: 50, quads: 64 };
/** Sums are kept for at most this many shares of a block, however many threads there are. */
export const MOST_SHARDS = 8;
/** What makes a share worth handing to another thread, and keeps its lanes full. */
const SHARD = { work: 400_000, answersAnItem: 12 };
/** However many skills there are, an item seldom keeps links to more. */
const USUAL_MOST_LINKS = 16;
/** Past this many answers to an item, a gate opens by chance too little to matter. */
const CHARGED_ANSWERS = 250;

/** The places of two fields of a `Tile`. */
const [IS_SCATTERED, PLACES] = [3, 4];

export interface TrainingData extends Omit<Part, "students"> {
  readonly records: StoredRecords;
  /** The students, four to a quad. A quad's are of one group. */
  readonly lanes: Uint32Array;
  /** For each student, a position in the population's `groups`. */
  readonly group?: Uint16Array;
  /** 1 for each item that shares the gates of the one before. */
  readonly isLaterStep?: Uint8Array;
}

/** Answers that are packed once, in the records' core, for any number of runs of training. */
export class Tiling {
  readonly core: Core<Kernels>;
  readonly threads: Threads;
  /** A pass takes the blocks in turn. Each has a tile for each shard, which threads sweep at once. */
  readonly tiles: readonly (readonly number[])[];
  readonly quads: number;
  readonly largestTile: number;
  /** Of each item's answers. */
  readonly itemWeights: Float64Array;
  readonly totalWeight: number;
  /** Addresses of a `Chains`'s arrays, and of those for assembly/mltm/gates.ts; 0 where there are none. */
  readonly pointers: Record<"groups" | "samplingWeights" | "roots" | "isLaterStep", number>;

  /** `skills` says roughly how much work an answer will be. `blockAnswers` asks for smaller blocks. */
  constructor(data: TrainingData, skills: number, threads: Threads, blockAnswers = BLOCK.answers) {
    const { records, records: { items }, group, lanes, samplingWeight, isLaterStep } = data;
    const core = this.core = records.core<Kernels>();
    this.threads = threads;
    this.quads = lanes.length / LANES;
    const answers = answersOf(records, lanes);
    const mostBlocks = answers /
      Math.max(Math.min(blockAnswers, BLOCK.answers), BLOCK.answersAnItem * items);
    const blocks = Math.max(1, Math.floor(Math.min(mostBlocks, this.quads / BLOCK.quads)));
    const work = 2 + Math.min(skills, USUAL_MOST_LINKS);
    const mostShards = answers / blocks / Math.max(SHARD.work / work, SHARD.answersAnItem * items);
    let shards = 1;
    while (2 * shards <= Math.min(MOST_SHARDS, mostShards)) shards *= 2;

    const part = records.layOut({ ...data, students: lanes });
    const room = core.allocate(Uint32Array, LANES * items).pointer;
    const itemWeights = core.allocate(Float64Array, items);
    const packTile = (first: number, end: number): number => {
      const firstCell = core.allocate(Uint32Array, items + 1).pointer;
      const tile = core.copy(Uint32Array, [first, end - first, firstCell, 0, 0, 0, 0]);
      const cells = core.kernels.countCells(part, items, tile.pointer, room);
      const pointers = [
        core.allocate(Uint32Array, (tile.view()[IS_SCATTERED] ? LANES : 1) * cells).pointer,
        core.allocate(Uint8Array, cells).pointer,
        records.isWeighted || samplingWeight
          ? core.allocate(Float32Array, LANES * cells).pointer
          : 0,
      ];
      tile.view().set(pointers, PLACES);
      core.kernels.fillCells(part, items, tile.pointer, room, itemWeights.pointer);
      return tile.pointer;
    };
    this.tiles = ranges(0, this.quads, blocks).map((block) =>
      ranges(...block, shards).map((range) => packTile(...range))
    );
    const weights = itemWeights.view().slice();
    this.totalWeight = weights.reduce((total, weight) => total + weight, 0);
    this.itemWeights = weights;
    this.largestTile = Math.ceil(Math.ceil(this.quads / blocks) / shards);
    const groups = new Uint32Array(this.quads).map((_, at) => group?.[lanes[LANES * at]] ?? 0);
    this.pointers = {
      groups: core.copy(Uint32Array, groups).pointer,
      samplingWeights: samplingWeight
        ? core.copy(Float32Array, Float32Array.from(lanes, (who) => samplingWeight[who] ?? 1))
          .pointer
        : 0,
      roots: core.copy(
        Float32Array,
        this.itemWeights.map((weight) => Math.sqrt(Math.min(CHARGED_ANSWERS, weight))),
      ).pointer,
      isLaterStep: isLaterStep ? core.copy(Uint8Array, [...isLaterStep, 0]).pointer : 0,
    };
  }
}
