import { packSingly, type Records } from "./records.ts";
import type { ItemParameters, Population } from "./parameters.ts";
import { type BatchKernel, ScoringTables } from "./scorer.ts";
import { ranges, type Threads } from "./threads.ts";

const PARALLEL_PARTS = 8;

/** What `Sampler` finds, for many students at once and on all threads. */
export class BatchSampler {
  readonly #tables: ScoringTables;
  readonly #threads: Threads;

  constructor(items: ItemParameters, population: Population, steps: number, threads: Threads) {
    this.#tables = new ScoringTables(items, population, steps, threads.shared);
    this.#threads = threads;
  }

  /** [students][skills][mean, variance, third central moment, unused] */
  moments(records: Records, students: Uint32Array): Promise<Float32Array> {
    const length = 4 * this.#tables.bank.levels.skills * students.length;
    return this.#run("scoreStudents", records, students, undefined, () => ({ length }));
  }

  /**
   * P(correct) for each of the students' answers that is marked in `skip`, given their others.
   * With no `skip`, it is for every answer, given them all.
   */
  chances(records: Records, students: Uint32Array, skip?: Uint8Array): Promise<Float32Array> {
    return this.#run("predictStudents", records, students, skip, () => {
      const asked = packSingly(this.#tables.core, records, students, skip, 1);
      return { length: asked.cells, extra: asked.struct };
    });
  }

  /** `prepare` gives the results' length, and any last parameter of the kernel. */
  #run(
    kernel: BatchKernel,
    records: Records,
    students: Uint32Array,
    skip: Uint8Array | undefined,
    prepare: () => { length: number; extra?: number },
  ): Promise<Float32Array> {
    const tables = this.#tables;
    const { core } = tables;
    return core.scratchAsync(async () => {
      const answers = packSingly(core, records, students, skip);
      const populations = core.copy(
        Uint32Array,
        students.map((who) => tables.populationOf(records, who)),
      );
      const { length, extra = 0 } = prepare();
      const results = core.allocate(Float32Array, length);
      const calls = ranges(0, students.length, this.#threads.shared ? PARALLEL_PARTS : 1).map((
        range,
      ) => [
        tables.layOutScorer().struct,
        answers.struct,
        populations.pointer,
        ...range,
        results.pointer,
        extra,
      ]);
      await this.#threads.run(core, kernel, calls);
      return results.view().slice();
    });
  }
}
