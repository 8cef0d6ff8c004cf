import type { Responses } from "../../attempts/types.ts";
import { DEFAULT_METHOD } from "../../models/methods.ts";
import type { Method } from "../../models/model.ts";
import { SWEEP_SETTINGS } from "../../settings/fitting.ts";
import { checkSettings, type ValuesOf } from "../../settings/setting.ts";
import { type Spread, spread } from "../../statistics/comparisons.ts";
import { InputError } from "../../text/errors.ts";
import { type RunOptions, type Submit, withPool } from "../pool.ts";
import { HELD_OUT_SHARE, type HeldOutScore } from "./candidate.ts";

export type SweepOptions = ValuesOf<typeof SWEEP_SETTINGS>;

export interface CandidateResult {
  readonly skills: number;
  readonly logLoss: Spread;
  readonly accuracy: Spread;
  /** Every candidate's run n has the same held-out answers, so runs compare in pairs. */
  readonly runs: readonly HeldOutScore[];
}

export interface Recommendation {
  /** The fewest skills that predict as well as `best`, as far as the runs can tell. */
  readonly recommended: number;
  /** The candidate with the lowest mean log loss. */
  readonly best: number;
}

/** Plain JSON. */
export interface Sweep extends Recommendation {
  readonly method: Method;
  readonly seed: number;
  readonly students: number;
  readonly items: number;
  readonly responses: number;
  /** From the fewest skills to the most. */
  readonly candidates: readonly CandidateResult[];
  readonly warnings: readonly string[];
}

export const SWEEP_DEFAULTS = {
  method: DEFAULT_METHOD,
  candidates: [1, 2, 3, 4, 5, 7, 10],
  runs: 5,
  seed: 1,
} as const;

/** Each worker holds copies of the answers, so a huge log gets few workers or none. */
const MOST_COPIED_RESPONSES = 2e7;
const FEWEST_HELD_OUT = 10;
/** Log loss an answer. A few runs can agree on a gain this small, and it still makes no skill. */
const NEGLIGIBLE_GAIN = 0.001;

/** Estimates how many skills lie behind some answers, by fitting each candidate several times. */
export async function sweepSkills(
  responses: Responses,
  options: SweepOptions & RunOptions = {},
): Promise<Sweep> {
  const mostWorkers = Math.floor(MOST_COPIED_RESPONSES / responses.correct.length);
  return await withPool(options, (submit) => submitSweep(responses, options, submit), mostWorkers);
}

/** The sweep as part of a larger experiment. Bad options throw before anything is queued. */
export function submitSweep(
  responses: Responses,
  options: SweepOptions,
  submit: Submit,
): Promise<Sweep> {
  checkSettings(SWEEP_SETTINGS, options);
  const { method = SWEEP_DEFAULTS.method, seed = SWEEP_DEFAULTS.seed, epochs } = options;
  const { runs = SWEEP_DEFAULTS.runs, candidates = defaultCandidates(responses) } = options;
  const counts = [...new Set(candidates)].sort((a, b) => a - b);
  checkSize(responses);

  const results = counts.map(async (skills): Promise<CandidateResult> => {
    const scores = await Promise.all(Array.from(
      { length: runs },
      (_, run) => submit("scoreCandidate", { responses, skills, method, epochs, seed: seed + run }),
    ));
    return {
      skills,
      logLoss: spread(scores.map(({ logLoss }) => logLoss)),
      accuracy: spread(scores.map(({ accuracy }) => accuracy)),
      runs: scores,
    };
  });
  return Promise.all(results).then((candidates) => {
    const choice = recommend(candidates);
    return {
      method,
      seed,
      students: responses.studentIds.length,
      items: responses.itemIds.length,
      responses: responses.correct.length,
      ...choice,
      candidates,
      warnings: warningsFor(choice, counts, runs),
    };
  });
}

/**
 * Spare skills can close their gates, so past the truth the curve is often flat, and its lowest
 * point is luck. This takes the fewest skills within one standard error of that point, or next to it.
 */
export function recommend(candidates: readonly CandidateResult[]): Recommendation {
  const best = candidates.reduce((a, b) => b.logLoss.mean < a.logLoss.mean ? b : a);
  const asGood = candidates.find(({ runs }) => {
    const gap = spread(runs.map(({ logLoss }, run) => logLoss - best.runs[run].logLoss));
    return gap.mean <= Math.max(gap.sd / Math.sqrt(runs.length), NEGLIGIBLE_GAIN);
  })!;
  return { recommended: asGood.skills, best: best.skills };
}

function defaultCandidates({ itemIds }: Responses): number[] {
  return SWEEP_DEFAULTS.candidates.filter((skills) => skills <= Math.max(itemIds.length, 2));
}

function checkSize(responses: Responses): void {
  const fewest = FEWEST_HELD_OUT / HELD_OUT_SHARE;
  const { length } = responses.correct;
  if (length < fewest) {
    throw new InputError(`A sweep needs at least ${fewest} answers, and there are ${length}.`);
  }
}

function warningsFor(choice: Recommendation, counts: readonly number[], runs: number): string[] {
  const warnings = [];
  if (choice.recommended === counts.at(-1)) {
    warnings.push("The largest candidate did best, so more skills may do better. Try larger ones.");
  }
  if (choice.recommended === counts[0] && counts[0] > 1) {
    warnings.push("The smallest candidate was enough, so fewer skills may be. Try smaller ones.");
  }
  if (runs < 3) warnings.push("With fewer than three runs, luck can decide between candidates.");
  return warnings;
}
