// Stochastic approximation: the students' chains and the items take turns to move.
import type { Records } from "../../wasm/bundles.ts";
import { MarginalKernel } from "../../wasm/marginal.ts";
import type { Threads } from "../../wasm/threads.ts";
import type { ItemParameters, Population } from "../model.ts";
import type { Monitor } from "../monitor.ts";
import { itemPrecisions, type Priors, priorsFrom } from "./priors.ts";

/** A fit in progress. */
export interface Draft {
  readonly items: ItemParameters;
  readonly population: Population;
  readonly priors: Priors;
  /** 1 for each anchor item. */
  readonly isFixed: Uint8Array;
  readonly chains?: Float32Array;
}

/** What a draft is trained on, and with. */
export interface Course {
  readonly records: Records;
  /** The students, four to a bundle. */
  readonly lanes: Uint32Array;
  readonly skip?: Uint8Array;
  readonly pure: boolean;
  readonly seed: number;
  readonly threads: Threads;
  readonly monitor: Monitor;
}

/** Multipliers, each from 0 to 1, for one step. */
export interface Pace {
  readonly items: number;
  readonly population: number;
  readonly gateCost: number;
}

export async function train(
  draft: Draft,
  course: Course,
  steps: number,
  paceAt: (done: number) => Pace,
): Promise<Draft & { loss: number }> {
  const { monitor, pure } = course;
  const kernel = new MarginalKernel(draft, course, course.seed + monitor.epochs, course.threads);
  const skills = draft.population.mean.length;
  const population = structuredClone(draft.population);
  const mean = new Float64Array(4 * skills), square = new Float64Array(4 * skills);
  let priors = draft.priors;
  const passes = Math.max(12, Math.ceil(steps / kernel.blocks));
  const warmUp = draft.chains ? 0 : 4;
  let [d1, d2] = [1, 1];
  let step = 0;
  let loss = 0;
  const n = course.records.item.length;
  for (let pass = 0; pass < passes; pass++) {
    let logLikelihood = 0;
    for (let block = 0; block < kernel.blocks; block++) {
      const adaptation = draft.chains ? 0.02 : Math.max(0.02, 2 / (pass + 2));
      const sweep = await kernel.sweep(block, pass, adaptation);
      logLikelihood += sweep.logLikelihood;
      const pace = paceAt((pass + block / kernel.blocks) / passes);
      d1 *= 0.9;
      d2 *= 0.99;
      step++;
      const rate = pass < warmUp ? 0 : (0.05) * Math.sqrt(1 - d2) / (1 - d1);
      const r = rate * pace.items;
      const moments = await kernel.stepItems({
        difficultyRate: r * (1),
        gateRate: r * (1),
        itemRates: pure ? [0, 0, 0] : [r * (0.3), r, r],
        itemPriorMeans: priors.itemMeans,
        itemPriorPrecisions: itemPrecisions(),
        skillPriors: priors.difficulty,
        informationRate: Math.max(1 / step, 0.05),
        gateCost: pace.gateCost * (1),
        gatePriorLogit: priors.gateLogit,
      });
      priors = priorsFrom(moments, draft.isFixed.length);
      for (let k = 0; k < skills; k++) {
        for (const [lane, values] of [[1, population.general], [2, population.specific]] as const) {
          const at = 4 * k + lane;
          const centre = values.reduce((a, b) => a + b) / skills;
          const gradient = sweep.populationGradient[at] * kernel.blocks -
            (values[k] - centre) * (4);
          mean[at] += 0.1 * (gradient - mean[at]);
          square[at] += 0.01 * (gradient * gradient + 1e-14 - square[at]);
          values[k] = Math.max(
            0.05,
            values[k] + rate * pace.population * (0.3) * mean[at] / Math.sqrt(square[at]),
          );
        }
      }
      kernel.setPopulation(population);
      await monitor.breathe();
    }
    loss = -logLikelihood / n;
    await monitor.epoch((pass + 1) / passes, loss);
  }
  return { ...draft, items: kernel.items(), population, priors, chains: kernel.chains(), loss };
}
