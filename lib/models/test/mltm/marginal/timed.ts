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

const ITEMS = { fewest: 9, most: 300 };
const MOST_STUDENTS = 3000;
/** The students and late items that are screened, the bands of the early score, and the furthest apart that a pair may be. */
const SCREEN = { students: 1500, items: 12, bands: 6, lag: 3, z: 3 };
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
  const order = orders.find((own) => screen(responses, own) > SCREEN.z);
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

/**
 * Stopping makes late items go together, but not among students who went on to earn something. This is
 * the z of that difference, in covariances within bands of the early score.
 */
function screen(
  { student, item, correct, credit, studentIds }: Attempts,
  order: readonly number[],
): number {
  const late = Math.min(SCREEN.items, Math.floor(order.length / 2));
  const placeOf = new Int32Array(order.length);
  order.forEach((own, place) => placeOf[own] = place - (order.length - late));
  const students = Math.min(studentIds.length, SCREEN.students);
  // For each student and late item: 1 if they earned anything, 0 if not, and -1 with no answer.
  const outcomes = new Int8Array(students * late).fill(-1);
  const [early, answered] = [new Float32Array(students), new Float32Array(students)];
  const lastEarned = new Int8Array(students).fill(-1);
  const earned = credit ?? correct;
  for (let at = 0; at < item.length && student[at] < students; at++) {
    const who = student[at], place = placeOf[item[at]];
    if (place < 0) {
      early[who] += earned[at];
      answered[who]++;
    } else if ((outcomes[who * late + place] = +(earned[at] > 0))) {
      lastEarned[who] = Math.max(lastEarned[who], place);
    }
  }
  const shares = early.map((marks, who) => marks / (answered[who] || 1));
  const sorted = shares.toSorted();
  const floors = Array.from(
    { length: SCREEN.bands },
    (_, at) => sorted[Math.floor(at * students / SCREEN.bands)],
  );
  const band = new Uint8Array(students).map((_, who) =>
    floors.findLastIndex((floor) => shares[who] >= floor)
  );

  let [gaps, variance] = [0, 0];
  for (let second = 1; second < late - 1; second++) {
    for (let first = Math.max(0, second - SCREEN.lag); first < second; first++) {
      // [everyone, those who went on][bands][first's outcome][second's outcome]
      const counts = new Uint32Array(8 * SCREEN.bands);
      for (let who = 0; who < students; who++) {
        const a = outcomes[who * late + first], b = outcomes[who * late + second];
        if ((a | b) < 0) continue;
        const cell = 4 * band[who] + 2 * a + b;
        counts[cell]++;
        counts[4 * SCREEN.bands + cell] += +(lastEarned[who] > second);
      }
      const [all, onward] = [
        counts.subarray(0, 4 * SCREEN.bands),
        counts.subarray(4 * SCREEN.bands),
      ].map(correlationWithin);
      if (!(all.students > onward.students && onward.students > 20)) continue;
      // The second group is part of the first, so their difference has the difference of their variances.
      const own = 1 / onward.students - 1 / all.students + 0.1 / all.students;
      gaps += (all.correlation - onward.correlation) / Math.sqrt(own);
      variance += SCREEN.lag;
    }
  }
  return gaps / Math.sqrt(variance);
}

/** Of two outcomes within bands. `counts` is [bands][00, 01, 10, 11]. */
function correlationWithin(counts: Uint32Array): { correlation: number; students: number } {
  let [products, firstSquares, secondSquares] = [0, 1e-9, 1e-9];
  for (let at = 0; at < counts.length; at += 4) {
    const [neither, second, first, both] = counts.subarray(at, at + 4);
    const total = neither + second + first + both || 1;
    products += (both * neither - first * second) / total;
    firstSquares += ((first + both) * (second + neither)) / total;
    secondSquares += ((second + both) * (first + neither)) / total;
  }
  return { correlation: products / Math.sqrt(firstSquares * secondSquares), students: sum(counts) };
}
