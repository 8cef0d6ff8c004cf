import type { Responses } from "../../attempts/types.ts";
import { chooseSkills, type HeldOutScore } from "../../models/held-out/skill-count.ts";
import { DEFAULT_METHOD } from "../../models/methods.ts";
import type { Method } from "../../models/model.ts";
import { neighbourNotice } from "../../models/test/runs.ts";
import { type Notice, notice, noticed } from "../../notices/notice.ts";
import type { StoredNotices } from "../../notices/stored.ts";
import { SWEEP_SETTINGS } from "../../settings/fitting.ts";
import { checkSettings, type ValuesOf } from "../../settings/setting.ts";
import { type Spread, spread } from "../../statistics/comparisons.ts";
import { InputError } from "../../text/errors.ts";
import { availableThreads } from "../../wasm/worker.ts";
import { type RunOptions, type Submit, withPool } from "../pool.ts";
import { marginalTrials, type Search, type Searched } from "./candidate.ts";

export type SweepOptions = ValuesOf<typeof SWEEP_SETTINGS>;

export interface CandidateResult {
  readonly skills: number;
  readonly logLoss: Spread;
  readonly accuracy: Spread;
  /** Every candidate's run n has the same held-out answers, so runs compare in pairs. */
  readonly runs: readonly HeldOutScore[];
}

/** Plain JSON. */
export interface Sweep extends StoredNotices {
  /** The fewest skills that no more would beat. */
  readonly recommended: number;
  /** The candidate with the lowest log loss. */
  readonly best: number;
  /** The fewest and the most skills that the answers support. Sweeps from before 0.3.0 lack it. */
  readonly skillsRange?: readonly [low: number, high: number];
  readonly method: Method;
  readonly seed: number;
  readonly students: number;
  readonly items: number;
  readonly responses: number;
  /** From the fewest skills to the most. */
  readonly candidates: readonly CandidateResult[];
}

const JOINT_DEFAULTS = { candidates: [1, 2, 3, 4, 5, 7, 10], runs: 5 };

/** Each worker holds copies of the answers, so a huge log gets few workers or none. */
const MOST_COPIED_RESPONSES = 2e7;
const FEWEST_ANSWERS = 100;

/** Estimates how many skills lie behind some answers, by the search that `fit` makes. */
export async function sweepSkills(
  responses: Responses,
  options: SweepOptions & RunOptions = {},
): Promise<Sweep> {
  if (options.method === "joint") {
    const mostWorkers = Math.floor(MOST_COPIED_RESPONSES / responses.correct.length);
    return await withPool(
      options,
      (submit) => submitSweep(responses, options, submit),
      mostWorkers,
    );
  }
  // Each trial of `marginal` may depend on the last, so the threads go to the fits.
  const { threads = await availableThreads(), signal, onProgress } = options;
  const searched = await marginalTrials(searchOf(responses, options), {
    threads,
    signal,
    onProgress: ({ fraction, stage }) =>
      onProgress?.({ done: 0, total: 1, fraction, stage, workers: 1 }),
  });
  onProgress?.({ done: 1, total: 1, fraction: 1, stage: "done", workers: 1 });
  return sweepOf(responses, options, searched);
}

/** The sweep as part of a larger experiment. Bad options throw before anything is queued. */
export function submitSweep(
  responses: Responses,
  options: SweepOptions,
  submit: Submit,
): Promise<Sweep> {
  const search = searchOf(responses, options);
  const most = Math.max(responses.itemIds.length, 2);
  const {
    candidates = JOINT_DEFAULTS.candidates.filter((skills) => skills <= most),
    runs = JOINT_DEFAULTS.runs,
  } = search;
  const searched: Promise<Searched> = options.method === "joint"
    ? Promise.all(candidates.map((skills) => submit("jointTrial", { ...search, skills, runs })))
      .then((trials) => ({ trials }))
    : submit("marginalTrials", search);
  return searched.then((all) => sweepOf(responses, options, all));
}

function searchOf(responses: Responses, options: SweepOptions): Search {
  checkSettings(SWEEP_SETTINGS, options);
  const { length } = responses.correct;
  if (length < FEWEST_ANSWERS) {
    throw new InputError(
      `A sweep needs at least ${FEWEST_ANSWERS} answers, and there are ${length}.`,
    );
  }
  const { seed = 1, epochs, runs } = options;
  const candidates = options.candidates && [...new Set(options.candidates)].sort((a, b) => a - b);
  return { responses, seed, epochs, runs, candidates };
}

function sweepOf(
  responses: Responses,
  options: SweepOptions,
  { trials, neighbours }: Searched,
): Sweep {
  if (trials.length === 0) {
    throw new InputError("Every answer has the same outcome, so there are no skills to count.");
  }
  const { method = DEFAULT_METHOD, seed = 1 } = options;
  const { skills: recommended, choice } = chooseSkills(trials);
  return {
    method,
    seed,
    students: responses.studentIds.length,
    items: responses.itemIds.length,
    responses: responses.correct.length,
    recommended,
    best: choice.candidates.reduce((a, b) => b.logLoss < a.logLoss ? b : a).skills,
    skillsRange: choice.range,
    candidates: trials.map(({ skills, runs }) => ({
      skills,
      logLoss: spread(runs.map(({ logLoss }) => logLoss)),
      accuracy: spread(runs.map(({ accuracy }) => accuracy)),
      runs,
    })),
    ...noticed([
      ...neighbours ? [neighbourNotice(neighbours)] : [],
      ...noticesFor(recommended, trials.map(({ skills }) => skills), options),
    ]),
  };
}

function noticesFor(
  recommended: number,
  counts: readonly number[],
  { runs = Infinity }: SweepOptions,
): Notice[] {
  return Object.entries({
    "largest-candidate": recommended === counts.at(-1) && counts.length > 1 &&
      "The largest candidate did best, so more skills may do better. Try larger ones.",
    "smallest-candidate": recommended === counts[0] && counts[0] > 1 &&
      "The smallest candidate was enough, so fewer skills may be. Try smaller ones.",
    "few-runs": runs < 3 && "With fewer than three runs, luck can decide between candidates.",
  }).flatMap(([kind, message]) => message ? notice(kind, "warning", message) : []);
}
