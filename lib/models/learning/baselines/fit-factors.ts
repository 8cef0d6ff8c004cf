import { sum } from "../../../statistics/moments.ts";
import { LogisticLoss, type SparseMatrix } from "../../../wasm/baselines/logistic.ts";
import type { Sequences, Trainer } from "../types.ts";
import { predictHeldOut } from "../held-out.ts";
import { type Factors, PFA } from "./factors.ts";
import { minimise, type Solution } from "./newton.ts";

/** Every coefficient has a standard normal prior, as with scikit-learn's C = 1. */
const PRECISION = 1;
/** But for the intercept, whose prior only keeps it finite where every answer is right. */
const INTERCEPT_PRECISION = 1e-4;
const MOST_STEPS = 100;

export const trainPfa = /* @__PURE__ */ trainer(false);
export const trainLfa = /* @__PURE__ */ trainer(true);

function trainer(isLfa: boolean): Trainer<Factors> {
  return async (log, isHeldOut, { epochs = MOST_STEPS }, monitor) => {
    const matrix = features(log, isLfa);
    const loss = new LogisticLoss(matrix);
    const precision = new Float64Array(matrix.columns).fill(PRECISION);
    precision[0] = INTERCEPT_PRECISION;
    const weights = Float32Array.from(
      log.correct,
      (right, at) => (2 * right - 1) * (log.weight?.[at] ?? 1),
    );
    function solve(signed: Float32Array, start: Float64Array): Promise<Solution> {
      loss.weigh(signed);
      const answers = sum(signed.map(Math.abs));
      return minimise({ loss, precision, answers }, start, epochs, monitor);
    }
    function factors({ coefficients }: Solution): Factors {
      const [easiness, success, failure] = [0, 1, isLfa ? 1 : 2].map((block) =>
        coefficients.slice(1 + block * log.skills, 1 + (block + 1) * log.skills)
      );
      const abilityVariance = isLfa ? 1 / PRECISION : 0;
      return { intercept: coefficients[0], easiness, success, failure, abilityVariance };
    }

    const kept = weights.slice();
    isHeldOut.forEach((isOut, who) => isOut && kept.fill(0, log.first[who], log.first[who + 1]));
    monitor.begin("fitting without the held-out students", 0.6);
    const trial = await solve(kept, new Float64Array(matrix.columns));
    monitor.begin("fitting", 1);
    const whole = await solve(weights, trial.coefficients);
    const without = factors(trial);
    const heldOutChances = predictHeldOut(log, isHeldOut, () => PFA.student(without));
    return { learned: factors(whole), heldOutChances, converged: whole.converged };
  };
}

/** The columns are the intercept, each skill's β, each skill's γ, and then ρ or each student's θ. */
function features(log: Sequences, isLfa: boolean): SparseMatrix {
  const { skills, first, correct, skillSet, skillSets } = log;
  const students = first.length - 1;
  const most = skillSet.reduce((total, set) => total + 1 + 3 * skillSets[set].length, 0);
  const [column, value] = [new Uint32Array(most), new Float32Array(most)];
  const firstEntry = new Uint32Array(correct.length + 1);
  let entries = 0;
  function add(at: number, amount: number): void {
    column[entries] = at;
    value[entries] = amount;
    if (amount !== 0) entries++;
  }
  const [rights, wrongs] = [new Uint32Array(skills), new Uint32Array(skills)];
  for (let student = 0; student < students; student++) {
    rights.fill(0);
    wrongs.fill(0);
    for (let at = first[student]; at < first[student + 1]; at++) {
      add(0, 1);
      if (isLfa) add(1 + 2 * skills + student, 1);
      for (const skill of skillSets[skillSet[at]]) {
        add(1 + skill, 1);
        add(1 + skills + skill, rights[skill] + (isLfa ? wrongs[skill] : 0));
        if (!isLfa) add(1 + 2 * skills + skill, wrongs[skill]);
        (correct[at] ? rights : wrongs)[skill]++;
      }
      firstEntry[at + 1] = entries;
    }
  }
  return {
    columns: 1 + 2 * skills + (isLfa ? students : skills),
    firstEntry,
    column: column.subarray(0, entries),
    value: value.subarray(0, entries),
  };
}
