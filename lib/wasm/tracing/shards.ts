// The streams and shards of assembly/tracing/streams.ts: who takes which students, and their sums.
import type { Region } from "../core.ts";
import type { Threads } from "../threads.ts";
import type { PackedLog } from "./packed-log.ts";
import { type LaidModel, TABLES } from "./rows.ts";

/** Students side by side in a batch. With more, gradients would reach back over fewer answers. */
const FEWEST_STREAMS = 4;
const STREAM_FIELDS = 5;
/** Where a shard's struct holds its loss, and the weight after it. */
const LOSS = 7;

export interface Loss {
  loss: number;
  weight: number;
}

export class Shards {
  /** The first shard's `Sums`, which `trace` leaves holding everyone's, and their offset. */
  readonly sums: number;
  readonly sumsOffset: number;
  readonly #packed: PackedLog;
  readonly #model: number;
  readonly #streams: Region<Uint32Array>;
  readonly #queues: Region<Uint32Array>;
  readonly #shards: { struct: number; sums: number; offset: number }[];

  /** `count` is a power of 2. It changes the order of sums, so it must follow from the data alone. */
  constructor(
    packed: PackedLog,
    { struct, rows, region }: LaidModel,
    factors: number,
    count: number,
  ) {
    const { core, log } = this.#packed = packed;
    this.#model = struct;
    const studentBytes = packed.link(rows.skills, factors);
    const newStudent = (): number => core.room(studentBytes).pointer;
    const mostSkills = log.skillSets.reduce((most, skills) => Math.max(most, skills.length), 1);
    const streamsEach = Math.max(1, FEWEST_STREAMS / count);
    const streams = Array.from({ length: streamsEach * count }, () => [newStudent(), 0, 0, 0, 0]);
    this.#streams = core.copy(Uint32Array, streams.flat());
    this.#queues = core.allocate(Uint32Array, 2 * log.first.length);
    const predictions = packed.predictions.pointer;
    const rowCount = TABLES.reduce((total, table) => total + rows[table].count, 0);
    this.#shards = Array.from({ length: count }, (_, shard) => {
      const offset = core.allocate(Float32Array, region.length).pointer - region.pointer;
      const touched = core.allocate(Uint32Array, rowCount + 1).pointer;
      const sums = core.struct([offset, touched, touched]);
      const own = this.#streams.pointer + 4 * STREAM_FIELDS * shard * streamsEach;
      const tape = core.room(core.kernels.tapeBytes(factors, mostSkills)).pointer;
      const fields = [packed.answers, own, streamsEach, tape, newStudent(), sums, predictions];
      return { struct: core.struct([...fields, 0, 0, 0]), sums, offset };
    });
    ({ sums: this.sums, offset: this.sumsOffset } = this.#shards[0]);
  }

  /** Begins a block: gives each student in turn to the stream with the fewest answers. */
  deal(students: Uint32Array): void {
    const packed = this.#packed;
    const length = this.#streams.length / STREAM_FIELDS;
    const hands = Array.from({ length }, () => ({ spans: [] as number[], answers: 0 }));
    for (const student of students) {
      const answers = packed.lengthOf(student);
      if (answers === 0) continue;
      const hand = hands.reduce((least, hand) => hand.answers < least.answers ? hand : least);
      hand.spans.push(packed.start[student], packed.start[student] + answers);
      hand.answers += answers;
    }
    const [streams, queues] = [this.#streams.view(), this.#queues.view()];
    let used = 0;
    hands.forEach(({ spans, answers }, stream) => {
      queues.set(spans, used);
      streams.set([this.#queues.pointer + 4 * used, 0, 0, answers], STREAM_FIELDS * stream + 1);
      used += spans.length;
    });
  }

  /** Takes one of the `steps` batches that are left in the block, and adds its loss to `total`. */
  async trace(threads: Threads, steps: number, learn: boolean, total: Loss): Promise<void> {
    const { core } = this.#packed;
    const calls = this.#shards.map(({ struct }) => [this.#model, struct, steps, Number(learn)]);
    await threads.run(core, "traceShard", calls);
    for (const { struct, sums } of this.#shards) {
      if (sums !== this.sums) core.kernels.mergeSums(this.sums, sums);
      const fields = new Float32Array(core.memory.buffer, struct, LOSS + 2);
      total.loss += fields[LOSS];
      total.weight += fields[LOSS + 1];
    }
  }
}
