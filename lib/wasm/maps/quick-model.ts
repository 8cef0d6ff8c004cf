// A small model of learning that scores a skill map in a few milliseconds. See assembly/maps/quick.ts.
import { Matrix, solve } from "ml-matrix";
import type { Region } from "../core.ts";
import type { Needs, SearchLog } from "./search-log.ts";

const FEATURES = 12;
/** Words for one student's past in a skill or an item. */
const PAST = 8;
/** The coefficients of general ability, a constant and the offset, which Newton's method starts from. */
const START = [1, 0, 1];
const MOST_STEPS = 8;
/** In nats: fitting stops at a step that would gain less. */
const SETTLED = 1;

export class QuickModel {
  readonly #log: SearchLog;
  readonly #quick: number;
  readonly #coefficients: Region<Float32Array>;

  constructor(log: SearchLog) {
    const { core, answers: { item, items } } = this.#log = log;
    this.#quick = core.struct([
      core.copy(Float32Array, log.offset).pointer,
      ...[FEATURES, 1, 1].map((width) => core.allocate(Float32Array, width * item.length).pointer),
    ]);
    this.#coefficients = core.allocate(Float32Array, FEATURES);
    this.#coefficients.view().set(START);
    core.scratch(() => {
      const pasts = core.allocate(Float32Array, PAST * items);
      core.kernels.mapsStudentFeatures(log.pointer, this.#quick, pasts.pointer);
    });
  }

  /** Each answer's log loss under the map, with the twelve coefficients fitted to it. */
  losses(needs: Needs, skills: number): Float32Array {
    const { core, pointer, answers: { item, items } } = this.#log;
    return core.scratch(() => {
      const firstLink = new Uint32Array(items + 1);
      needs.forEach((own, at) => firstLink[at + 1] = firstLink[at] + own.length);
      const tables = [
        core.copy(Uint32Array, firstLink),
        core.copy(Uint32Array, needs.flat()),
        core.allocate(Float32Array, PAST * skills),
        core.allocate(Float32Array, 4 * items),
      ];
      core.kernels.mapsSkillFeatures(pointer, this.#quick, ...tables.map(({ pointer }) => pointer));
      const losses = core.allocate(Float32Array, item.length);
      for (let step = 0; step < MOST_STEPS && this.#step(losses); step++);
      return losses.view().slice();
    });
  }

  /** Writes the losses, and takes a step of Newton's method under a standard normal prior if that is worth it. */
  #step(losses: Region<Float32Array>): boolean {
    const { core, pointer } = this.#log;
    const slopes = core.allocate(Float32Array, (FEATURES + 1) * FEATURES);
    const tables = [this.#coefficients, losses, slopes].map(({ pointer }) => pointer);
    core.kernels.mapsQuickLoss(pointer, this.#quick, ...tables);
    const [sums, coefficients] = [[...slopes.view()], this.#coefficients.view()];
    const gradient = sums.splice(-FEATURES).map((slope, at) => slope - coefficients[at]);
    const hessian = Matrix.from1DArray(FEATURES, FEATURES, sums).add(Matrix.eye(FEATURES));
    const step = solve(hessian, Matrix.columnVector(gradient)).to1DArray();
    const gain = step.reduce((total, change, at) => total + change * gradient[at] / 2, 0);
    if (gain > SETTLED) step.forEach((change, at) => coefficients[at] += change);
    return gain > SETTLED;
  }
}
