// Expectation maximisation for each skill, from four starts at once.
import { mean, sum } from "../../../statistics/moments.ts";
import {
  type BktSkill,
  byParameter,
  type Chains,
  ChainStore,
  type Expected,
} from "../../../wasm/baselines/bkt.ts";
import type { Sequences, Trainer } from "../types.ts";
import type { Monitor } from "../../monitor.ts";
import { predictHeldOut } from "../held-out.ts";
import { BKT, type Bkt } from "./bkt.ts";

const STARTS: readonly BktSkill[] = [
  { prior: 0.5, learn: 0.1, forget: 0.02, guess: 0.25, slip: 0.1 },
  { prior: 0.2, learn: 0.3, forget: 0.1, guess: 0.1, slip: 0.25 },
  { prior: 0.3, learn: 0.02, forget: 0.01, guess: 0.55, slip: 0.05 },
  { prior: 0.75, learn: 0.03, forget: 0.03, guess: 0.15, slip: 0.35 },
];
/** Each parameter is drawn to the first start as if by this many answers, so none reaches 0 or 1. */
const PRIOR_ANSWERS = 1;
/** A skill is fitted once a pass gains less log likelihood an answer than this. */
const LEAST_GAIN = 1e-6;
const MOST_PASSES = 1000;

interface Fit {
  readonly skills: readonly BktSkill[];
  readonly converged: boolean;
}

/** It lets students forget only if that predicts the held-out ones better. */
export const trainBkt: Trainer<Bkt> = async (log, isHeldOut, { epochs = MOST_PASSES }, monitor) => {
  const storeOf = (isIn: (student: number) => boolean): ChainStore =>
    new ChainStore(chainsOf(log, isIn));
  const fit = (store: ChainStore, forgets: boolean): Promise<Fit> =>
    fitSkills(store, log.skills, forgets, epochs, monitor);

  let [trial, forgets]: [Fit | undefined, boolean] = [undefined, false];
  if (isHeldOut.includes(1)) {
    const [kept, heldOut] = [storeOf((who) => !isHeldOut[who]), storeOf((who) => !!isHeldOut[who])];
    const merit = ({ skills }: Fit): number =>
      sum(skills.map((one, skill) => heldOut.expect(skill, [one])[0].logLikelihood));
    monitor.begin("trying without forgetting", 1 / 3);
    const plain = await fit(kept, false);
    monitor.begin("trying with forgetting", 1 / 2);
    const forgetful = await fit(kept, true);
    forgets = merit(forgetful) > merit(plain);
    trial = forgets ? forgetful : plain;
  }
  monitor.begin("fitting", 1);
  const whole = await fit(storeOf(() => true), forgets);
  const without = tabled(trial ?? whole);
  const heldOutChances = predictHeldOut(log, isHeldOut, () => BKT.student(without));
  return { learned: tabled(whole), heldOutChances, converged: whole.converged };
};

async function fitSkills(
  store: ChainStore,
  count: number,
  forgets: boolean,
  mostPasses: number,
  monitor: Monitor,
): Promise<Fit> {
  const skills = [];
  let [converged, surprise, seen, passes] = [true, 0, 0, 1];
  for (let skill = 0; skill < count; skill++) {
    let fits = STARTS.map((start) => forgets ? start : { ...start, forget: 0 });
    let expected = store.expect(skill, fits);
    const answers = expected[0].counts.guess[1] + expected[0].counts.slip[1];
    let isSettled = false;
    for (let pass = 0; pass < mostPasses && !isSettled; pass++) {
      const before = expected;
      fits = expected.map((one) => maximise(one, forgets));
      expected = store.expect(skill, fits);
      isSettled = expected.every(({ logLikelihood }, lane) =>
        Math.abs(logLikelihood - before[lane].logLikelihood) <= LEAST_GAIN * answers
      );
      passes = Math.max(passes, pass + 1);
      await monitor.yieldIfDue();
    }
    const likelihoods = expected.map(({ logLikelihood }) => logLikelihood);
    skills.push(fits[likelihoods.indexOf(Math.max(...likelihoods))]);
    converged &&= isSettled;
    surprise -= Math.max(...likelihoods);
    seen += answers;
    await monitor.report((skill + 1) / count);
  }
  // The fit counts as many epochs as its slowest skill took.
  monitor.epochs += passes - 1;
  await monitor.epoch(1, surprise / (seen || 1));
  return { skills, converged };
}

function maximise({ counts }: Expected, forgets: boolean): BktSkill {
  const best = byParameter((name) =>
    (counts[name][0] + PRIOR_ANSWERS * STARTS[0][name]) / (counts[name][1] + PRIOR_ANSWERS)
  );
  if (!forgets) best.forget = 0;
  if (best.guess + best.slip <= 1) return best;
  // Knowing a skill must not lower the chance, and the nearest fit makes the two states alike.
  const [unknown, known] = [counts.guess[1] + PRIOR_ANSWERS, counts.slip[1] + PRIOR_ANSWERS];
  const right = (best.guess * unknown + (1 - best.slip) * known) / (unknown + known);
  return { ...best, guess: right, slip: 1 - right };
}

/** A skill that is new to the model gets the others' mean. */
function tabled({ skills }: Fit): Bkt {
  return byParameter((name) => {
    const values = skills.map((skill) => skill[name]);
    return Float64Array.from([...values, mean(values)]);
  });
}

/** A chain weighs the mean of its answers' weights. */
function chainsOf(log: Sequences, isIn: (student: number) => boolean): Chains {
  function eachTry(visit: (skill: number, at: number, startsChain: boolean) => void): void {
    const lastStudent = new Int32Array(log.skills).fill(-1);
    for (let student = 0; student < log.first.length - 1; student++) {
      if (!isIn(student)) continue;
      for (let at = log.first[student]; at < log.first[student + 1]; at++) {
        for (const skill of log.skillSets[log.skillSet[at]]) {
          visit(skill, at, lastStudent[skill] !== student);
          lastStudent[skill] = student;
        }
      }
    }
  }
  const [firstChain, nextAnswer] = [0, 1].map(() => new Uint32Array(log.skills + 1));
  eachTry((skill, _, startsChain) => {
    firstChain[skill + 1] += Number(startsChain);
    nextAnswer[skill + 1]++;
  });
  for (let skill = 0; skill < log.skills; skill++) {
    firstChain[skill + 1] += firstChain[skill];
    nextAnswer[skill + 1] += nextAnswer[skill];
  }
  const [chains, answers] = [firstChain[log.skills], nextAnswer[log.skills]];
  const firstAnswer = new Uint32Array(chains + 1).fill(answers);
  const [totals, correct] = [new Float32Array(chains), new Uint8Array(answers)];
  const nextChain = firstChain.slice();
  eachTry((skill, at, startsChain) => {
    if (startsChain) firstAnswer[nextChain[skill]++] = nextAnswer[skill];
    totals[nextChain[skill] - 1] += log.weight?.[at] ?? 1;
    correct[nextAnswer[skill]++] = log.correct[at];
  });
  const weight = totals.map((total, at) => total / (firstAnswer[at + 1] - firstAnswer[at]));
  return { firstChain, firstAnswer, weight, correct };
}
