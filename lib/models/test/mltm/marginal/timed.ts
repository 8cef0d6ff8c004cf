// Whether students ran out of time, and where.
import type { Attempts } from "../../../../attempts/types.ts";
import { selectResponses } from "../../../../attempts/views/records.ts";
import { sum } from "../../../../statistics/moments.ts";
import { log } from "../../../../wasm/exact-math.ts";
import type { TimeLimit } from "../../../model.ts";
import type { Layout } from "../../layout.ts";
import { stopChances, type Tail, tailsOf, weightedByReach } from "../../time-limit.ts";
import type { Estimate } from "../model.ts";
import { mltmPosterior } from "../posterior.ts";
import { signOfStopping } from "./stopping.ts";

const ITEMS = { fewest: 9, most: 300 };
const MOST_STUDENTS = 3000;
/** The z from which a time limit is worth fitting. */
const SCREENING_Z = 3;
/** Fits of the items, and steps of EM for the hazards after each. */
const ROUNDS = 6;
const HAZARD_STEPS = 6;
const STARTING_HAZARD = 0.02;
/**
 * The share of students who must stop. Those who are weak in a last topic look a little alike, so it
 * takes more there. They also all "stop" where it starts, which those short of time do not.
 */
const STOPPING = { least: 0.04, leastOnTopic: 0.08, mostAtOnce: 0.6 };
/** In log likelihood. A small class can show a few long runs of failures by chance. */
const SURE_GAIN = 30;
/** A run of this many late items that still go together is a topic or a passage. */
const TOPIC_LENGTH = 4;

export interface Timed {
  readonly timeLimit: TimeLimit;
  /** Each answer is weighted by the chance that it was reached. */
  readonly weighted: Attempts;
}

/** `responses` must be in order of student and item. `fitOneSkill` must allow for runs of neighbours. */
export async function findTimeLimit(
  responses: Attempts,
  { orders, itemIds }: Layout,
  fitOneSkill: (responses: Attempts) => Promise<Estimate>,
): Promise<Timed | undefined> {
  if (itemIds.length < ITEMS.fewest || itemIds.length > ITEMS.most) return undefined;
  const order = orders.find((own) => signOfStopping(responses, own) > SCREENING_Z);
  if (!order) return undefined;
  const gap = Math.ceil(responses.studentIds.length / MOST_STUDENTS);
  const sample = selectResponses(responses, (at) => responses.student[at] % gap === 0);
  const students = new Set(sample.student).size;

  let hazards = order.map((_, place): number => place < order.length / 3 ? 0 : STARTING_HAZARD);
  let fitted = await fitOneSkill(sample);
  for (let round = 1; round <= ROUNDS; round++) {
    const tails = [...tailsOf(mltmPosterior(fitted), sample, order)];
    for (let step = 0; step < HAZARD_STEPS; step++) hazards = nextHazards(tails, hazards, students);
    if (round > 1 && sum(stopShares(hazards)) < STOPPING.least) return undefined;
    fitted = await fitOneSkill(weightedByReach(sample, tails, hazards, (reached) => reached));
  }

  const stops = stopShares(hazards);
  const late = new Set(order.slice(-TOPIC_LENGTH).map((item) => itemIds[item]));
  const endsOnTopic = fitted.neighbours?.runs
    .some((run) => run.length >= TOPIC_LENGTH && run.some((id) => late.has(id)));
  if (endsOnTopic && sum(stops) < STOPPING.leastOnTopic) return undefined;
  if (Math.max(...stops) > STOPPING.mostAtOnce * sum(stops)) return undefined;
  const tails = [...tailsOf(mltmPosterior(fitted), sample, order)];
  if (logLikelihoodGain(tails, stops, students) < SURE_GAIN) return undefined;
  const everyTail = tailsOf(mltmPosterior(fitted), responses, order);
  return {
    timeLimit: { order, hazards },
    weighted: weightedByReach(responses, everyTail, hazards, (reached) => reached),
  };
}

/** For each place, the share of all students who stop just before it. */
function stopShares(hazards: readonly number[]): number[] {
  let going = 1;
  return hazards.map((hazard) => going - (going *= 1 - hazard));
}

/** Over a test on which nobody stops. A student with no tail has finished. */
function logLikelihoodGain(
  tails: readonly Tail[],
  stops: readonly number[],
  students: number,
): number {
  const shares = [...stops, 1 - sum(stops)];
  const gains = tails.map(({ likelihoods }) =>
    log(sum(likelihoods.map((own, place) => own * shares[place])) / likelihoods.at(-1)!)
  );
  return sum(gains) + (students - tails.length) * log(shares.at(-1)!);
}

/** A step of EM. Stopping one or two items short looks much like failing them, so they get the hazard before. */
function nextHazards(
  tails: readonly Tail[],
  hazards: readonly number[],
  students: number,
): number[] {
  const stops = hazards.map(() => 0);
  for (const tail of tails) {
    const own = stopChances(tail, hazards);
    for (let place = 0; place < stops.length; place++) stops[place] += own[place];
  }
  let going = students;
  const next = stops.map((count) => count / ((going -= count) + count + 1));
  return next.fill(sum(next.slice(-5, -2)) / 3, -2);
}
