// How sure the correlations of the skills are, with the items' skills taken as known.
//
// A student's answers tell about as much as their true levels would with normal errors added. With Σ the
// true levels' covariance and M that of the estimates, those noisy levels have S = Σ M⁻¹ Σ. Their sample
// covariance has Wishart's errors, which pass to Σ, and by the delta method to a correlation r:
//
//     n Var r = S_jj S_kk + S_jk² + r² (S_jj² + S_kk² + 2 S_jk²) / 2 − 2 r S_jk (S_jj + S_kk)
import { covariance, Matrix, solve } from "ml-matrix";
import type { Interval, TestModel } from "../../models/model.ts";
import { familyOf } from "../../models/test/families.ts";
import { clamp } from "../../statistics/clamp.ts";
import { Z_90 } from "../../statistics/intervals.ts";
import { sum } from "../../statistics/moments.ts";
import { sampleStudents } from "../diagnostics/scoresheet.ts";
import { skillCorrelations } from "../diagnostics/skills.ts";

const MOST_STUDENTS = 5000;
/** Keeps M invertible where skills are alike. */
const RIDGE = 1e-4;

/** skills × skills, with 90% intervals. */
export function correlationIntervals(model: TestModel): Interval[][] {
  const correlations = skillCorrelations(model);
  const { studentIds, samplingWeight } = model.responses;
  const students = samplingWeight
    ? sum(samplingWeight) ** 2 / sum(samplingWeight.map((weight) => weight * weight))
    : studentIds.length;
  const noisy = noisyCovariance(model, new Matrix(correlations));
  return correlations.map((row, j) =>
    row.map((r, k) => {
      if (j === k) return { estimate: 1, low: 1, high: 1 };
      const [first, second, both] = [noisy.get(j, j), noisy.get(k, k), noisy.get(j, k)];
      const variance = first * second + both ** 2 +
        r * r * (first ** 2 + second ** 2 + 2 * both ** 2) / 2 - 2 * r * both * (first + second);
      const reach = Z_90 * Math.sqrt(variance / (students - 1));
      if (!Number.isFinite(reach)) return { estimate: r, low: -1, high: 1 };
      return { estimate: r, low: clamp(r - reach, -1, 1), high: clamp(r + reach, -1, 1) };
    })
  );
}

/** S, with each skill in units of its true spread. */
function noisyCovariance(model: TestModel, correlations: Matrix): Matrix {
  const spreads = model.skills.map((_, skill) => familyOf(model).population(model, skill).spread);
  const levels = sampleStudents(model, { mostStudents: MOST_STUDENTS }).map((student) =>
    spreads.map((spread, skill) =>
      model.students.estimate[student * spreads.length + skill] / spread
    )
  );
  const estimates = covariance(levels).add(Matrix.eye(spreads.length, spreads.length, RIDGE));
  return correlations.mmul(solve(estimates, correlations));
}
