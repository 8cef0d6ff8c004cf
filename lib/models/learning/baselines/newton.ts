// Penalised logistic regression by Newton's method, with each step from preconditioned conjugate
// gradients (Nocedal and Wright, Numerical Optimization, algorithm 7.1).
import { dot } from "../../../statistics/moments.ts";
import type { LogisticLoss, Slopes } from "../../../wasm/baselines/logistic.ts";
import type { Monitor } from "../../monitor.ts";

export interface Solution {
  readonly coefficients: Float64Array;
  readonly converged: boolean;
}

export interface Problem {
  readonly loss: LogisticLoss;
  /** For each coefficient w, the loss gains ½ · precision · w². */
  readonly precision: Float64Array;
  /** The sum of the rows' weights. */
  readonly answers: number;
}

/** It ends once a step promises less log loss an answer than this. */
const LEAST_GAIN = 1e-8;
const MOST_PRODUCTS = 200;
const MOST_HALVINGS = 30;

export async function minimise(
  problem: Problem,
  start: Float64Array,
  mostSteps: number,
  monitor: Monitor,
): Promise<Solution> {
  let coefficients = start;
  let here = penalised(problem, coefficients);
  for (let step = 1; step <= mostSteps; step++) {
    const direction = await newtonStep(problem, here, monitor);
    const promise = -dot(here.gradient, direction);
    if (!(promise > LEAST_GAIN * problem.answers)) return { coefficients, converged: true };
    const [from, { loss }] = [coefficients, here];
    for (let halvings = 0, size = 1; halvings < MOST_HALVINGS; halvings++, size /= 2) {
      coefficients = plus(from, size, direction);
      here = penalised(problem, coefficients);
      if (here.loss <= loss - 1e-4 * size * promise) break;
    }
    await monitor.epoch(step / (step + 3), here.loss / problem.answers);
  }
  return { coefficients, converged: false };
}

function penalised({ loss, precision }: Problem, coefficients: Float64Array): Slopes {
  const plain = loss.at(coefficients);
  const pull = coefficients.map((value, at) => value * precision[at]);
  return {
    loss: plain.loss + dot(pull, coefficients) / 2,
    gradient: plus(plain.gradient, 1, pull),
    diagonal: plus(plain.diagonal, 1, precision),
  };
}

/** Solves Hessian · step = −gradient, until a thirtieth of the residual is left. */
async function newtonStep(
  { loss, precision }: Problem,
  { gradient, diagonal }: Slopes,
  monitor: Monitor,
): Promise<Float64Array> {
  const scaled = (vector: Float64Array): Float64Array =>
    vector.map((value, at) => value / diagonal[at]);
  let step: Float64Array = new Float64Array(gradient.length);
  let residual: Float64Array = gradient.map((slope) => -slope);
  let search = scaled(residual);
  let left = dot(residual, search);
  const enough = left / 1000;
  for (let products = 0; products < MOST_PRODUCTS && left > enough; products++) {
    const bent = loss.times(search).map((value, at) => value + precision[at] * search[at]);
    const size = left / dot(search, bent);
    step = plus(step, size, search);
    residual = plus(residual, -size, bent);
    const [downhill, before] = [scaled(residual), left];
    left = dot(residual, downhill);
    search = plus(downhill, left / before, search);
    await monitor.yieldIfDue();
  }
  return step;
}

function plus(base: Float64Array, scale: number, vector: Float64Array): Float64Array {
  return base.map((value, at) => value + scale * vector[at]);
}
