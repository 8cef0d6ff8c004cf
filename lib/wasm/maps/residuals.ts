// What each skill explains of each item's residuals. See assembly/maps/residuals.ts.
import { groupBy } from "../../statistics/grouped.ts";
import type { Region } from "../core.ts";
import type { Needs, SearchLog } from "./search-log.ts";

/** The variance of a student's log-odds on one item. It keeps many tries at one from outweighing the rest. */
const ITEM_VARIANCE = 0.5;
const CONTRAST_STEPS = 24;

/** The residuals of the first `students` of a log, summed for each item and student. */
export class ItemResiduals {
  readonly pointer: number;
  /** How many of the students answered each item. */
  readonly answeredBy: Uint32Array;

  constructor(readonly log: SearchLog, readonly students: number) {
    const { core, answers } = log;
    const { positions: position, starts } = groupBy(
      answers.item.subarray(0, answers.first[students]),
      answers.items,
    );
    const [first, student] = [new Uint32Array(starts.length), new Uint32Array(position.length)];
    const [residual, weight] = [0, 1].map(() => new Float32Array(position.length));
    let cell = 0;
    for (let item = 0; item < answers.items; item++) {
      for (let at = starts[item]; at < starts[item + 1]; cell++) {
        student[cell] = answers.student[position[at]];
        for (; at < starts[item + 1] && answers.student[position[at]] === student[cell]; at++) {
          residual[cell] += log.residual[position[at]];
          weight[cell] += log.weight[position[at]];
        }
        const shrinking = 1 + ITEM_VARIANCE * weight[cell];
        residual[cell] /= shrinking;
        weight[cell] /= shrinking;
      }
      first[item + 1] = cell;
    }
    this.answeredBy = first.subarray(1).map((end, item) => end - first[item]);
    this.pointer = core.struct([
      core.copy(Uint32Array, first).pointer,
      core.copy(Uint32Array, student.subarray(0, cell)).pointer,
      ...[residual, weight].map((all) => core.copy(Float32Array, all.subarray(0, cell)).pointer),
      core.allocate(Float32Array, cell).pointer,
    ]);
  }

  /** Runs `work` on the students' sums in each skill of a map, and then frees them. */
  under<T>(needs: Needs, skills: number, work: (sums: SkillSums) => T): T {
    return this.log.core.scratch(() => work(new SkillSums(this, needs, skills)));
  }
}

/** Gains are in nats of log-likelihood, over general ability alone. */
export class SkillSums {
  readonly #cells: ItemResiduals;
  readonly #pointer: number;
  readonly #gains: Region<Float32Array>;
  readonly #kept: Region<Uint32Array>;

  constructor(cells: ItemResiduals, needs: Needs, readonly skills: number) {
    const { log: { core }, students } = this.#cells = cells;
    const width = 4 * Math.ceil(skills / 4);
    const tables = [0, 1, 2].map(() => core.allocate(Float32Array, students * width).pointer);
    this.#pointer = core.struct([students, width, ...tables]);
    this.#gains = core.allocate(Float32Array, width);
    this.#kept = core.allocate(Uint32Array, skills);
    needs.forEach((own, item) => this.add(item, own));
  }

  /** With a `sign` of −1 it takes the item out, as it must be for its own gains. */
  add(item: number, skills: readonly number[], sign = 1): void {
    const { log: { core }, pointer } = this.#cells;
    const loading = sign / Math.sqrt(skills.length);
    for (const skill of skills) {
      core.kernels.mapsAddItem(pointer, this.#pointer, item, skill, loading);
    }
  }

  /** For each skill, the item's gain if it needed that one and those `kept`. */
  itemGains(item: number, kept: readonly number[] = []): Float32Array {
    const { log: { core }, pointer } = this.#cells;
    this.#kept.view().set(kept);
    return this.#summed((gains) =>
      core.kernels.mapsItemGains(
        pointer,
        this.#pointer,
        item,
        this.#kept.pointer,
        kept.length,
        gains,
      )
    );
  }

  /** For each skill, the gain in predicting all the answers in `skill` from it. */
  skillGains(skill: number): Float32Array {
    const { core } = this.#cells.log;
    return this.#summed((gains) => core.kernels.mapsSkillGains(this.#pointer, skill, gains));
  }

  /** Weights for some of a skill's items, whose signs part them where students differ most. */
  contrast(skill: number, items: readonly number[], start: readonly number[]): Float32Array {
    const { log: { core }, pointer, students } = this.#cells;
    return core.scratch(() => {
      const listed = core.copy(Uint32Array, items).pointer;
      const [contrast, product] = [0, 1].map(() => core.copy(Float32Array, start));
      const scores = core.allocate(Float32Array, students);
      const tables = [contrast, product, scores].map(({ pointer }) => pointer);
      for (const item of items) core.kernels.mapsLeave(pointer, this.#pointer, item, skill);
      for (let step = 0; step < CONTRAST_STEPS; step++) {
        scores.view().fill(0);
        core.kernels.mapsContrast(pointer, listed, items.length, ...tables);
        // Keeping half of the last vector stops the steps from following a negative eigenvalue.
        const [last, next] = [contrast.view(), product.view()];
        const [lastSize, nextSize] = [last, next].map((all) => sizeOf(all) || 1);
        for (let at = 0; at < last.length; at++) {
          last[at] = last[at] / lastSize + next[at] / nextSize;
        }
      }
      return contrast.view().slice();
    });
  }

  #summed(sum: (gains: number) => void): Float32Array {
    this.#gains.view().fill(0);
    sum(this.#gains.pointer);
    return this.#gains.view().slice(0, this.skills);
  }
}

function sizeOf(values: Float32Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] * values[at];
  return Math.sqrt(total);
}
