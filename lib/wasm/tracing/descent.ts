// One run of assembly/tracing/adam.ts, from given parameters and under given priors.
import type { Random } from "../../statistics/random.ts";
import type { Core } from "../core.ts";
import type { Threads } from "../threads.ts";
import type { PackedLog } from "./packed-log.ts";
import {
  eachTable,
  HEAD,
  type LaidModel,
  layOutModel,
  offsetsOf,
  readRows,
  rowAddress,
  type Table,
  TABLES,
  type Tables,
} from "./rows.ts";
import { Shards } from "./shards.ts";

/** For each value of a table's rows, a normal prior and Adam's rate. */
export interface Prior {
  readonly centre: Float32Array;
  readonly precision: Float32Array;
  readonly rate: Float32Array;
  /** How many of its standard deviations a value is shaken by while it learns. */
  readonly shaking: number;
  /** The rate is times √(1 + haste · the batch's share of the row's answers). */
  readonly haste: number;
  /** For some rows, a centre of their own for their first value. */
  readonly firstCentres?: ReadonlyMap<number, number>;
}

export type Priors = Readonly<Record<Table, Prior>>;

/** It takes room in the log's core, so make it within `scratchAsync`. */
export class Descent {
  readonly #packed: PackedLog;
  readonly #threads: Threads;
  readonly #students: Uint32Array;
  readonly #start: Tables;
  readonly #model: LaidModel;
  readonly #shards: Shards;
  readonly #means: number;
  readonly #moments: number;

  constructor(
    packed: PackedLog,
    students: Uint32Array,
    start: Tables,
    priors: Priors,
    { shards, threads }: { shards: number; threads: Threads },
  ) {
    const { core } = this.#packed = packed;
    this.#threads = threads;
    this.#students = students.slice();
    this.#start = start;
    const { rows, region } = this.#model = layOutModel(core, start);
    this.#shards = new Shards(packed, this.#model, start.factors, shards);
    const uses = packed.uses(students, rows);
    const { past } = offsetsOf("items", start.factors);
    for (const table of TABLES) {
      const { centre, firstCentres = [] } = priors[table];
      const usual = layOutGroup(core, priors[table]);
      const groups = new Map<number, number>();
      for (const [row, first] of firstCentres) {
        groups.set(row, layOutGroup(core, { ...priors[table], centre: centre.with(0, first) }));
      }
      const memory = new DataView(core.memory.buffer);
      uses[table].forEach((count, row) => {
        memory.setUint32(rowAddress(rows[table], row), groups.get(row) ?? usual, true);
        memory.setFloat32(rowAddress(rows[table], row) + 4, 1 / Math.max(1, count), true);
        const width = table === "items" && !uses.hasPast[row] ? past : centre.length;
        memory.setUint32(rowAddress(rows[table], row) + 8, 4 * (HEAD + width), true);
      });
    }
    const means = core.allocate(Float32Array, region.length);
    means.view().set(region.view());
    this.#means = means.pointer - region.pointer;
    this.#moments = core.allocate(Float32Array, 2 * region.length).pointer - 2 * region.pointer;
  }

  /** One pass in `steps` batches. `rateAt` takes the share of it that is done. Returns the mean loss. */
  async pass(
    steps: number,
    random: Random,
    rateAt: (done: number) => number,
    pause: () => Promise<void>,
  ): Promise<number> {
    const { stepRows } = this.#packed.core.kernels;
    const total = { loss: 0, weight: 0 };
    const all = this.#packed.answersOf(this.#students);
    let done = 0;
    for (const block of this.#packed.blocks(random.shuffle(this.#students))) {
      const share = this.#packed.answersOf(block) / all;
      const own = Math.ceil(share * steps);
      this.#shards.deal(block);
      for (let step = 0; step < own; step++) {
        await this.#shards.trace(this.#threads, own - step, true, total);
        const rate = rateAt(done + share * step / own);
        const { struct } = this.#model;
        stepRows(struct, this.#shards.sums, this.#means, this.#moments, rate, random.bits());
        await pause();
      }
      done += share;
    }
    return total.loss / total.weight;
  }

  /** With nothing shaken: these students' mean loss, and what was expected of each of their answers in turn. */
  async predict(
    students: Uint32Array,
    learn = false,
  ): Promise<{ loss: number; chances: Float32Array }> {
    const packed = this.#packed;
    const { pointer, length } = this.#model.region;
    const from = pointer + this.#means;
    new Uint8Array(packed.core.memory.buffer).copyWithin(pointer, from, from + 4 * length);
    const total = { loss: 0, weight: 0 };
    const chances = new Float32Array(packed.answersOf(students));
    let done = 0;
    for (const block of packed.blocks(students)) {
      this.#shards.deal(block);
      await this.#shards.trace(this.#threads, 1, learn, total);
      const predictions = packed.predictions.view();
      for (const who of block) {
        const start = packed.start[who];
        chances.set(predictions.subarray(start, start + packed.lengthOf(who)), done);
        done += packed.lengthOf(who);
      }
    }
    return { loss: total.loss / total.weight, chances };
  }

  /** The gradients of these students' summed loss, with no prior. No pass may follow. */
  async gradients(students: Uint32Array): Promise<Tables> {
    await this.predict(students, true);
    return this.#read(this.#shards.sumsOffset);
  }

  tables(): Tables {
    return this.#read(this.#means);
  }

  /** For each value of a table, the Fisher information in the answers about it. */
  information(table: Table): Float32Array {
    const { pointer, count, width } = this.#model.rows[table];
    const moments = new Float32Array(this.#packed.core.memory.buffer, this.#moments + 2 * pointer);
    const information = new Float32Array(count * width);
    for (let row = 0; row < count; row++) {
      const head = 2 * row * (HEAD + width);
      const shares = moments[head + 2];
      for (let at = 0; shares > 0 && at < width; at++) {
        // Four means, then their four squares.
        information[row * width + at] = moments[head + 2 * (HEAD + at) - at % 4 + 4] / shares;
      }
    }
    return information;
  }

  #read(offset: number): Tables {
    const tables = eachTable((table) =>
      readRows(this.#packed.core, this.#model.rows[table], offset)
    );
    return { ...this.#start, ...tables };
  }
}

/** The `Group` of assembly/tracing/adam.ts. */
function layOutGroup(core: Core<unknown>, prior: Prior): number {
  const { centre, precision, rate, shaking, haste } = prior;
  const group = core.allocate(Float32Array, HEAD + 3 * centre.length);
  const floats = group.view();
  floats.set([shaking, haste]);
  for (let at = 0; at < centre.length; at += 4) {
    [centre, precision, rate].forEach((values, part) =>
      floats.set(values.subarray(at, at + 4), HEAD + 3 * at + 4 * part)
    );
  }
  return group.pointer;
}
