import { LANES, NOBODY } from "./records.ts";
import { Core } from "./core.ts";
import { ranges, type Threads } from "./threads.ts";
import { packTile, type TrainingData } from "./tiles.ts";

type Kernels = Record<
  "sweepTile" | "stepItems" | "chargeGates" | "sumChains" | "standardiseChains" | "shareGates",
  (...parameters: number[]) => void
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

/** Answers that are packed once, in a core of their own, for any number of runs of training. */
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
  /** Takes back all that the last run of training allocated. */
  readonly clear: () => void;

  /** `skills` says roughly how much work an answer will be. `blockAnswers` asks for smaller blocks. */
  constructor(data: TrainingData, skills: number, threads: Threads, blockAnswers = BLOCK.answers) {
    const { records: { firstResponse, group }, items, lanes, samplingWeight, isLaterStep } = data;
    const core = this.core = new Core<Kernels>(threads.shared);
    this.threads = threads;
    this.quads = lanes.length / LANES;
    const answers = lanes.reduce(
      (total, who) => who === NOBODY ? total : total + firstResponse[who + 1] - firstResponse[who],
      0,
    );
    const mostBlocks = answers /
      Math.max(Math.min(blockAnswers, BLOCK.answers), BLOCK.answersAnItem * items);
    const blocks = Math.max(1, Math.floor(Math.min(mostBlocks, this.quads / BLOCK.quads)));
    const work = 2 + Math.min(skills, USUAL_MOST_LINKS);
    const mostShards = answers / blocks / Math.max(SHARD.work / work, SHARD.answersAnItem * items);
    let shards = 1;
    while (2 * shards <= Math.min(MOST_SHARDS, mostShards)) shards *= 2;

    const weights = new Float64Array(items);
    this.tiles = ranges(0, this.quads, blocks).map((block) =>
      ranges(...block, shards).map((range) => packTile(core, data, ...range, weights))
    );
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
    this.clear = core.mark();
  }
}
