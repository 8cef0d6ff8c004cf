// A student on a timed test may stop at some item, after which every answer is recorded as wrong
// (Yamamoto's hybrid model, 1995). The last run of wrong answers is then part failure and part unseen.
import type { Attempts } from "../../attempts/types.ts";
import { type AnswerRecords, partOfRecord, recordsOf } from "../../attempts/views/records.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { mean, sum } from "../../statistics/moments.ts";
import { say, setting } from "../../text/message.ts";
import { counted, listed } from "../../text/wording.ts";
import type { TimeLimit } from "../model.ts";
import type { Posterior } from "./posterior.ts";

/** A student's answers after the last that earned anything. */
export interface Tail {
  readonly student: number;
  /** Their positions among the answers, and their items' places in the order. */
  readonly answers: readonly number[];
  readonly places: readonly number[];
  /** For each place, and for the end: the chance of these answers had the student stopped just before it. */
  readonly likelihoods: Float64Array;
}

/** `responses` must be in order of student and item, with the posterior's numbers for the items. */
export function* tailsOf(
  posterior: Posterior,
  responses: Attempts,
  order: readonly number[],
): Generator<Tail> {
  const records: AnswerRecords = { ...recordsOf(responses), group: undefined };
  const { firstResponse, item } = records;
  const earned = responses.credit ?? responses.correct;
  const placeOf = new Uint32Array(order.length);
  order.forEach((own, place) => placeOf[own] = place);
  for (let student = 0; student < firstResponse.length - 1; student++) {
    const length = firstResponse[student + 1] - firstResponse[student];
    const own = Array.from({ length }, (_, at) => firstResponse[student] + at);
    const place = (at: number): number => placeOf[item[at]];
    const last = own.reduce((most, at) => earned[at] > 0 ? Math.max(most, place(at)) : most, -1);
    const answers = own.filter((at) => place(at) > last).sort((a, b) => place(a) - place(b));
    if (answers.length === 0) continue;
    posterior.draw(partOfRecord(records, student, (at) => place(at) <= last), 0);
    const likelihoods = new Float64Array(order.length + 1).fill(1, last + 1);
    let allWrong: Float32Array | undefined;
    for (const at of answers) {
      const wrong = posterior.markDraws(item[at], 0);
      for (let draw = 0; allWrong && draw < wrong.length; draw++) wrong[draw] *= allWrong[draw];
      likelihoods.fill(Math.max(mean(allWrong = wrong), 1e-30), place(at) + 1);
    }
    yield { student, answers, places: answers.map(place), likelihoods };
  }
}

/** For each place, and for the end: the chance that the student stopped just before it. */
export function stopChances({ likelihoods }: Tail, hazards: readonly number[]): Float64Array {
  let going = 1;
  const joint = likelihoods.map((likelihood, place) => {
    const stops = going * (hazards[place] ?? 1);
    going -= stops;
    return stops * likelihood;
  });
  const total = sum(joint);
  return joint.map((chance) => chance / total);
}

/** Multiplies the weight of each answer in a tail by `weightOf` the chance that it was reached. */
export function weightedByReach(
  responses: Attempts,
  tails: Iterable<Tail>,
  hazards: readonly number[],
  weightOf: (reached: number) => number,
): Attempts {
  const weight = responses.weight?.slice() ?? new Float32Array(responses.item.length).fill(1);
  for (const tail of tails) {
    const stops = stopChances(tail, hazards);
    tail.answers.forEach((at, step) =>
      weight[at] *= weightOf(sum(stops.subarray(tail.places[step] + 1)))
    );
  }
  return { ...responses, weight };
}

/** Gives the weight 0 to the answers that were more likely unseen than failed. */
export function withoutUnreached(
  posterior: Posterior,
  responses: Attempts,
  { order, hazards }: TimeLimit,
): Attempts {
  const tails = tailsOf(posterior, responses, order);
  return weightedByReach(responses, tails, hazards, (reached) => Number(reached > 0.5));
}

/** Names the students whose answers `withoutUnreached` left out. */
export function unreachedNotices(
  given: Attempts,
  { student, studentIds, weight }: Attempts,
): Notice[] {
  const unreached = student.filter((_, at) => weight![at] === 0 && given.weight?.[at] !== 0);
  const students = Array.from(new Set(unreached), (who) => studentIds[who]);
  if (students.length === 0) return [];
  const text = say`${counted(students.length, "student")} (${listed(students)}) seem${
    students.length > 1 ? "" : "s"
  } to have run out of time, ending on more wrong answers than skill explains. ${
    counted(unreached.length, "answer")
  } at the end are taken as not reached, so they neither lower a level nor harden an item. If there was no time limit, train with ${
    setting("untimed", true)
  }.`;
  return [notice("out-of-time", "warning", text, { students })];
}
