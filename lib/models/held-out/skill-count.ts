// The one search for the number of skills, and the range of counts that the answers support.
import { Random } from "../../statistics/random.ts";
import type { JudgedAnswers, SkillChoice } from "../model.ts";
import { FEWEST_LOTS, pairedDifference } from "./compare.ts";

/**
 * In standard errors: the lead that it takes to add a skill, which the priors make cheap; to say that
 * there is more than one at all; and to add one however little it gains.
 */
const LEAD = { further: 0.5, overOne: 1.25, decisive: 4 };
/** The `leastLead` of `joint`. */
export const JOINT_LEAD = 2;
/** Log loss an answer. Two short fits of equally good models differ by up to this. */
const FIT_NOISE = 0.0012;
const RESAMPLES = 400;
/** Other students would change the fits as well as the answers that judge them, which doubles the variance. */
const RESAMPLING_SPREAD = Math.SQRT2;
/** The share of the resamples that may choose fewer skills than the range has, and likewise more. */
const TAIL = 0.075;
const RESAMPLING_STREAM = 8;

export interface HeldOutScore {
  readonly logLoss: number;
  readonly accuracy: number;
}

/** Fits with one number of skills, judged on the same held-out answers as every other number's. */
export interface Trial {
  readonly skills: number;
  readonly judged: JudgedAnswers;
  /** For each fold. */
  readonly runs: readonly HeldOutScore[];
  /** In standard errors. With no priors to hold spare skills down, a method must lead by more. */
  readonly leastLead?: number;
  /** Where it has bundles that other students might not have shown: the same count without them. */
  readonly withoutBundles?: Trial;
}

/** Whether more skills predict better than fewer, by enough to be worth having. */
export function earnsMoreSkills(more: Trial, fewer: Trial): boolean {
  return lossOf(fewer) - lossOf(more) > gainNeeded(more, fewer);
}

function gainNeeded(more: Trial, fewer: Trial): number {
  if (more.judged.weights.filter((weight) => weight > 0).length < FEWEST_LOTS) return Infinity;
  const error = pairedDifference(fewer.judged, more.judged).standardError;
  const lead = (fewer.skills === 1 ? LEAD.overOne : LEAD.further) +
    LEAD.further * (more.skills - fewer.skills - 1);
  const noise = FIT_NOISE / Math.sqrt(more.runs.length || 1);
  return Math.min(
    LEAD.decisive * error,
    Math.max(lead * error, (more.leastLead ?? 0) * error, noise),
  );
}

/** An answer's mean loss, with each cluster of students counted so many `times`. */
export function lossOf({ judged: { weights, losses } }: Trial, times?: readonly number[]): number {
  const total = (values: readonly number[]): number =>
    values.reduce((sum, value, at) => sum + value * (times?.[at] ?? 1), 0);
  return total(losses) / total(weights) || 0;
}

/**
 * Tries counts from a first `guess` until the range has a tried count on either side of it, or
 * reaches 1 or `most`. Returns the trials, the fewest skills first.
 */
export async function searchSkills(
  guess: number,
  most: number,
  tryCount: (skills: number) => Promise<Trial>,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  const isTried = (from: number, to = from): boolean =>
    trials.some(({ skills }) => skills >= from && skills <= to);
  for (let wanted = [...new Set([guess, 1])]; wanted.length > 0;) {
    for (const skills of wanted) trials.push(await tryCount(skills));
    const { range: [low, high] } = chooseSkills(trials.sort((a, b) => a.skills - b.skills)).choice;
    // Among many skills, one more gains too little to show.
    const above = Math.min(most, high + Math.max(1, Math.floor(high / 6)));
    const inside = Array.from({ length: high - low }, (_, at) => low + at);
    wanted = high < most && !isTried(high + 1, above)
      ? [above]
      : [low - 1, ...inside].filter((skills) => skills > 1 && !isTried(skills)).slice(-1);
  }
  return trials;
}

/**
 * Spare skills can close their gates, so past the truth the loss is flat, and its lowest point is
 * luck. This takes the fewest skills that no more would beat. The range is of the counts that the
 * same rule takes when the students are reweighted at random (the wild bootstrap; Wu, 1986).
 * `trials` must have the fewest skills first.
 */
export function chooseSkills(
  trials: readonly Trial[],
): { skills: number; choice: Required<SkillChoice> } {
  const needed = trials.map((fewer, at) =>
    trials.map((more, to) => to > at ? gainNeeded(more, fewer) : Infinity)
  );
  const fewestUnbeaten = (times?: readonly number[]): number => {
    const losses = trials.map((trial) => lossOf(trial, times));
    return losses.findIndex((own, at) => losses.every((more, to) => own - more <= needed[at][to]));
  };
  const random = new Random(0, RESAMPLING_STREAM);
  const reweighted = (): number[] =>
    trials[0].judged.weights.map(() =>
      1 + (random.below(2) ? RESAMPLING_SPREAD : -RESAMPLING_SPREAD)
    );
  const picks = Uint16Array.from({ length: RESAMPLES }, () => fewestUnbeaten(reweighted())).sort();
  const [at, tail] = [fewestUnbeaten(), TAIL * RESAMPLES];
  const [first, ...others] = trials;
  const fallback = first.withoutBundles
    ? chooseSkills([first.withoutBundles, ...others]).skills
    : 1;
  const low = trials[Math.min(at, picks[tail])].skills;
  const high = Math.max(trials[Math.max(at, picks[RESAMPLES - 1 - tail])].skills, fallback);
  const supported = trials.map(({ skills }) => skills).filter((own) => own >= low && own <= high);
  const { skills, judged } = trials[at];
  const candidates = trials.map((trial) => ({
    skills: trial.skills,
    logLoss: lossOf(trial),
    error: pairedDifference(trial.judged, judged).standardError || 0,
  }));
  const closeCalls = supported.filter((other) => other !== skills);
  return { skills, choice: { candidates, closeCalls, range: [low, high] } };
}
