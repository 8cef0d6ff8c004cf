import { type Spread, spread } from "../../statistics/comparisons.ts";
import { type Correlation, correlation, type TTest, welch } from "../../statistics/t-tests.ts";
import { mean } from "../../statistics/moments.ts";

/** How near one aligned table, θ or β, lies to its targets. */
export interface Recovery {
  /** The Euclidean distance from each vector to its own target. */
  readonly toTarget: Spread;
  /** Each vector's mean distance to all the other targets. */
  readonly toOthers: Spread;
  /** Welch's test between those two. */
  readonly test: TTest;
  /** Between true and fitted values, over every component. */
  readonly components: Correlation;
  /** The mean absolute error, over every component. */
  readonly error: number;
}

/** Both tables are rows × skills. The cost is quadratic in the rows. */
export function recovery(aligned: Float32Array, target: Float32Array, skills: number): Recovery {
  const rows = target.length / skills;
  const distance = (row: number, other: number): number => {
    let sum = 0;
    for (let skill = 0; skill < skills; skill++) {
      const gap = aligned[row * skills + skill] - target[other * skills + skill];
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  };
  const toTarget = new Float64Array(rows);
  const toOthers = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let other = 0; other < rows; other++) {
      if (other === row) toTarget[row] = distance(row, other);
      else toOthers[row] += distance(row, other) / (rows - 1);
    }
  }
  return {
    toTarget: spread(toTarget),
    toOthers: spread(toOthers),
    test: welch(toTarget, toOthers),
    components: correlation(aligned, target),
    error: mean(aligned.map((value, at) => Math.abs(value - target[at]))),
  };
}
