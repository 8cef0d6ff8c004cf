// EM for the DINA model, with a share of its own for each latent class (de la Torre, 2009).
import { recordsOf, selectResponses, sortResponses } from "../../../attempts/views/records.ts";
import {
  asSteps,
  categoriesFor,
  type StepResponses,
  stepsAt,
} from "../../../attempts/views/steps.ts";
import { mean, sum } from "../../../statistics/moments.ts";
import { InputError } from "../../../text/errors.ts";
import { log } from "../../../wasm/exact-math.ts";
import type { Estimator } from "../../estimator.ts";
import { type Fold, foldsOf } from "../../held-out/folds.ts";
import { judge } from "../../held-out/judge.ts";
import type { Monitor } from "../../monitor.ts";
import { LatentClasses } from "./classes.ts";
import { levelsFrom } from "./family.ts";
import { type DinaModel, type DinaParameters, MOST_DINA_SKILLS } from "./model.ts";
import { DinaSampler } from "./sampler.ts";

const MOST_CLASSES = 2 ** 12;
const MOST_EPOCHS = 1000;
/** The largest change in a parameter at which a fit stops, and one that is only to be judged. */
const [TOLERANCE, ROUGH_TOLERANCE] = [2e-4, 2e-3];
/** Guess and slip start here, and are drawn towards it as by this many answers. */
const [USUAL_ERROR, PRIOR_ANSWERS] = [0.2, 2];
/** The classes' shares are drawn towards `priorProfiles` as by this many students. */
const PRIOR_STUDENTS = 8;

export const estimateDina: Estimator<DinaModel> = async (attempts, options, monitor) => {
  const { q, seed = 1, epochs = MOST_EPOCHS } = options;
  if (!q) throw new InputError("The dina method needs a Q-matrix, since it cannot find skills.");
  const responses = sortResponses(attempts);
  const steps = responses.credit && categoriesFor(responses, () => undefined);
  const answers = steps ? asSteps(responses, steps) : responses;
  const needs = Uint32Array.from(
    q.needs.flatMap((skills, item) =>
      stepsAt(steps, item).map(() => sum(skills.map((skill) => 2 ** skill)))
    ),
  );
  const em = new DinaEm(needs, q.skills.length, monitor);

  const folds = foldsOf(answers, seed);
  const chances = [];
  for (const [at, fold] of folds.entries()) {
    monitor.begin("judging on held-out answers", 1 / (folds.length - at + 2));
    const seen = selectResponses(answers, (at) => !fold.skip[at]);
    const trial = await em.fit(seen, epochs, ROUGH_TOLERANCE);
    chances.push(heldOutChances(new DinaSampler(trial), seen, answers, fold));
  }
  monitor.begin("fitting", 0.9);
  const { converged, ...parameters } = await em.fit(answers, epochs, TOLERANCE);

  monitor.begin("scoring students", 1);
  const [sampler, records] = [new DinaSampler(parameters), recordsOf(answers)];
  const mastery = new Float32Array(responses.studentIds.length * q.skills.length);
  for (const student of responses.studentIds.keys()) {
    sampler.draw(records, student);
    mastery.set(sampler.moments().filter((_, at) => at % 4 === 0), student * q.skills.length);
    await monitor.yieldIfDue();
  }
  await monitor.report(1);
  return {
    ...{ skills: q.skills, responses, students: levelsFrom(mastery), ...steps && { steps } },
    ...{ ...parameters, converged, ...judge(answers, folds, chances) },
  };
};

function heldOutChances(
  sampler: DinaSampler,
  seen: StepResponses,
  { student, item }: StepResponses,
  { judged }: Fold,
): Float64Array {
  const records = recordsOf(seen);
  return Float64Array.from(judged, (at, place) => {
    if (student[at] !== student[judged[place - 1]]) sampler.draw(records, student[at]);
    return sampler.chance(item[at]);
  });
}

class DinaEm {
  readonly #classes: LatentClasses;
  readonly #priorProfiles: Float64Array;
  readonly #priorShares: Float64Array;

  constructor(readonly needs: Uint32Array, skills: number, readonly monitor: Monitor) {
    const classes = skills <= MOST_DINA_SKILLS ? new LatentClasses(needs, skills) : undefined;
    if (!classes || classes.count > MOST_CLASSES) {
      throw new InputError(
        `The Q-matrix's ${skills} skills are too many for the dina method, which takes any 12, and ` +
          `up to ${MOST_DINA_SKILLS} that seldom stand alone. Merge some, or use the marginal method.`,
      );
    }
    this.#classes = classes;
    this.#priorProfiles = priorProfiles(skills);
    this.#priorShares = new Float64Array(classes.count);
    classes.classOf.forEach((own, at) => this.#priorShares[own] += this.#priorProfiles[at]);
  }

  async fit(
    answers: StepResponses,
    epochs: number,
    tolerance: number,
  ): Promise<DinaParameters & { converged: boolean }> {
    const { needs } = this;
    const usual = new Float64Array(needs.length).fill(USUAL_ERROR);
    let now: Estimates = { guess: usual, slip: usual, shares: this.#priorShares };
    let change = Infinity;
    for (let epoch = 0; epoch < epochs && change > tolerance; epoch++) {
      const { loss, ...next } = this.#step(answers, now);
      change = 0;
      for (const name of ["guess", "slip", "shares"] as const) {
        next[name].forEach((value, at) =>
          change = Math.max(change, Math.abs(value - now[name][at]))
        );
      }
      now = next;
      await this.monitor.epoch(Math.sqrt(tolerance / (change + tolerance)), loss);
    }
    // The answers cannot divide a class among its profiles, so the prior does.
    const profiles = Float32Array.from(
      this.#classes.classOf,
      (own, at) => now.shares[own] * this.#priorProfiles[at] / this.#priorShares[own],
    );
    const [guess, slip] = [now.guess, now.slip].map((values) => Float32Array.from(values));
    return { needs, guess, slip, profiles, converged: change <= tolerance };
  }

  #step(answers: StepResponses, { guess, slip, shares }: Estimates): Estimates & { loss: number } {
    const classes = this.#classes;
    const records = recordsOf(answers);
    const { firstResponse, item, correct, weight } = records;
    // For each item: wrong and right answers without its skills, then with them.
    const counts = new Float64Array(4 * guess.length);
    const members = this.#priorShares.map((share) => PRIOR_STUDENTS * share);
    const [posterior, able] = [new Float64Array(shares.length), new Float64Array(classes.rows)];
    const meanWeight = answers.samplingWeight ? mean(answers.samplingWeight) : 1;
    let logLikelihood = 0;
    classes.setItems({ guess, slip });
    for (let student = 0; student + 1 < firstResponse.length; student++) {
      const stands = (answers.samplingWeight?.[student] ?? 1) / (meanWeight || 1);
      const best = classes.likelihoods(records, student, posterior);
      let total = 0;
      for (let own = 0; own < shares.length; own++) total += posterior[own] *= shares[own];
      logLikelihood += stands * (best + log(total));
      for (let own = 0; own < shares.length; own++) {
        members[own] += stands * (posterior[own] /= total);
      }
      classes.sumByRow(posterior, able);
      for (let at = firstResponse[student]; at < firstResponse[student + 1]; at++) {
        const [count, cell] = [stands * (weight?.[at] ?? 1), 4 * item[at] + correct[at]];
        const chance = Math.min(able[classes.rowOf[item[at]]], 1);
        counts[cell] += count * (1 - chance);
        counts[cell + 2] += count * chance;
      }
    }
    const next = { guess: guess.slice(), slip: slip.slice() };
    const rate = (part: number, rest: number): number =>
      (part + PRIOR_ANSWERS * USUAL_ERROR) / (part + rest + PRIOR_ANSWERS);
    guess.forEach((chance, at) => {
      const [wrong, guessed, slipped, right] = counts.subarray(4 * at);
      logLikelihood += (wrong + slipped) * log(1 - chance) + (guessed + right) * log(chance);
      [next.guess[at], next.slip[at]] = [rate(guessed, wrong), rate(slipped, right)];
      // A right answer must never count against a student, so a reversed item counts for nothing.
      if (next.guess[at] + next.slip[at] < 1) return;
      next.slip[at] = 1 - (next.guess[at] = rate(guessed + right, wrong + slipped));
    });
    const everyone = sum(members);
    const loss = -logLikelihood / (sum(counts) || 1);
    return { ...next, shares: members.map((count) => count / everyone), loss };
  }
}

type Estimates = Record<"guess" | "slip" | "shares", Float64Array>;

/** Every number of mastered skills is as likely as any other, so one skill is evidence of the rest. */
function priorProfiles(skills: number): Float64Array {
  const byCount = [1 / (skills + 1)];
  for (let count = 1; count <= skills; count++) {
    byCount.push(byCount[count - 1] * count / (skills - count + 1));
  }
  return new Float64Array(2 ** skills)
    .map((_, profile) => byCount[profile.toString(2).replaceAll("0", "").length]);
}
