import type { Core } from "./core.ts";
import type { ItemParameters, Population } from "./parameters.ts";
import { cellOf, LANES } from "./records.ts";
import { ScoringTables } from "./scorer.ts";
import { ANSWER_KINDS, answersOf, type Part, type StoredRecords } from "./stored-records.ts";
import { ranges, type Threads } from "./threads.ts";

type Kernels = Record<"packSingly" | "scoreStudents", (...parameters: number[]) => number>;

const PARALLEL_PARTS = 8;

export interface Batch {
  readonly records: StoredRecords;
  readonly items: ItemParameters;
  /** For each stored item, its position in `items`, if that is not its own. */
  readonly itemOrder?: Uint32Array;
  readonly population: Population;
  /** For each student, a position in the population's `groups`. Any other number means everyone. */
  readonly group?: Uint16Array;
  readonly steps: number;
  readonly threads: Threads;
}

export interface Posteriors {
  /** [students][skills][mean, variance, third central moment, unused] */
  readonly moments: Float32Array;
  /** P(correct) for each answer that was asked about. */
  readonly chances: Float32Array;
}

/** Lends `work` a sampler, which takes room in the records' core until the work is done. */
export function withBatchSampler<T>(
  batch: Batch,
  work: (sampler: BatchSampler) => Promise<T>,
): Promise<T> {
  return batch.records.core().scratchAsync(() => work(new BatchSampler(batch)));
}

/** What `Sampler` finds, for many students at once and on all threads. */
class BatchSampler {
  readonly #core: Core<Kernels>;
  readonly #tables: ScoringTables;
  /** Tables of the cells for all answers, for those not held out, and for the rest. */
  readonly #cells: Record<"all" | "kept" | "heldOut", number>;
  readonly #scorers: number[];

  constructor(readonly batch: Batch) {
    const { records, items, itemOrder, population, steps, threads } = batch;
    this.#core = records.core();
    this.#tables = new ScoringTables(items, population, steps, records.core());
    const tableOf = (...kinds: number[]): number => {
      const table = this.#core.allocate(Uint32Array, ANSWER_KINDS * records.items);
      const cells = table.view();
      for (const kind of kinds) {
        for (let item = 0; item < records.items; item++) {
          cells[ANSWER_KINDS * item + kind] = cellOf(itemOrder?.[item] ?? item, kind & 1);
        }
      }
      return table.pointer;
    };
    this.#cells = { all: tableOf(0, 1, 2, 3), kept: tableOf(0, 1), heldOut: tableOf(2, 3) };
    this.#scorers = Array.from(
      { length: threads.shared ? PARALLEL_PARTS : 1 },
      () => this.#tables.layOutScorer().struct,
    );
  }

  async moments(students: Uint32Array): Promise<Float32Array> {
    return (await this.#run({ students }, true, false)).moments;
  }

  /** For each of the students' answers that is marked in `skip`, given their others. */
  async heldOutChances(students: Uint32Array, skip: Uint8Array): Promise<Float32Array> {
    return (await this.#run({ students, skip }, false, true)).chances;
  }

  /** With the chance of every answer, given them all. */
  posteriors(students: Uint32Array): Promise<Posteriors> {
    return this.#run({ students }, true, true);
  }

  #run(part: Part, wantsMoments: boolean, wantsChances: boolean): Promise<Posteriors> {
    const [core, tables, { students }] = [this.#core, this.#tables, part];
    return core.scratchAsync(async () => {
      const given = this.#pack(part, this.#cells[part.skip ? "kept" : "all"]);
      const asked = part.skip ? this.#pack(part, this.#cells.heldOut) : given;
      const populations = core.allocate(Uint32Array, students.length);
      populations.view().fill(tables.populationOf({}, 0));
      if (this.batch.group) {
        populations.view().set(students.map((who) => tables.populationOf(this.batch, who)));
      }
      const [moments, chances] = [
        wantsMoments ? 4 * tables.bank.levels.skills * students.length : 0,
        wantsChances ? asked.cells : 0,
      ].map((length) => core.allocate(Float32Array, length));
      const calls = ranges(0, students.length, this.#scorers.length).map((range, at) => [
        this.#scorers[at],
        given.struct,
        populations.pointer,
        ...range,
        wantsMoments ? moments.pointer : 0,
        wantsChances ? chances.pointer : 0,
        asked.struct,
      ]);
      await this.batch.threads.run(core, "scoreStudents", calls);
      return { moments: moments.view().slice(), chances: chances.view().slice() };
    });
  }

  /** Lays out the `Answers` of assembly/mltm/likelihood.ts. */
  #pack(part: Part, table: number): { struct: number; cells: number } {
    const [core, { records }] = [this.#core, this.batch];
    const room = answersOf(records, part.students);
    const struct = core.struct([
      core.allocate(Uint32Array, part.students.length + 1).pointer,
      core.allocate(Uint32Array, room).pointer,
      records.isWeighted ? core.allocate(Float32Array, LANES * room).pointer : 0,
    ]);
    return { struct, cells: core.kernels.packSingly(records.layOut(part), table, struct) };
  }
}
