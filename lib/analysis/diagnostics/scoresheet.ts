// Answers beside each student's strength on the other items. No model has a say in any of it.
import type { Attempts } from "../../attempts/types.ts";
import { passRates } from "../../attempts/views/pass-rates.ts";
import { groupBy } from "../../attempts/views/records.ts";
import { memoised } from "../../models/memoised.ts";
import type { SkillModel } from "../../models/model.ts";
import { trainingRecords } from "../../models/test/records.ts";
import { mean } from "../../statistics/moments.ts";
import { Random } from "../../statistics/random.ts";

/** Of a student's answers to one item, it has only the first. */
export interface Scoresheet {
  /** Positions in the model. */
  readonly students: readonly number[];
  /** students + 1: where each one's answers begin */
  readonly firstAnswer: Uint32Array;
  /** answers: a position in `model.responses` */
  readonly source: Uint32Array;
  /** answers: a position in `students` */
  readonly owner: Uint32Array;
  readonly item: Uint32Array;
  /** answers: the share of the item's marks, which without partial credit is 0 or 1 */
  readonly credit: Float32Array;
  /** answers: the student's sampling weight */
  readonly weight: Float32Array;
  /** answers: how far the student beat the mean marks of the other items */
  readonly strength: Float32Array;
  /** items */
  readonly meanCredit: Float64Array;
  readonly fullMarks: Float32Array;
  /** items: the positions of their answers */
  readonly byItem: readonly Uint32Array[];
}

/** A mean of few answers is drawn towards 0 by this many more. */
export const PRIOR_ANSWERS = 2;
/** Past these, a random sample of the students stands for them all. */
export const SAMPLE_LIMITS = { mostStudents: 10_000, mostAnswers: 500_000 };

const meanCreditsOf = /* @__PURE__ */ memoised((responses: Attempts) =>
  passRates(responses, "item", undefined, responses.credit)
);

const shuffled = /* @__PURE__ */ memoised((ids: readonly string[]) =>
  new Random(1).shuffle(new Uint32Array(ids.length).map((_, at) => at))
);

/** All students in a fixed random order, or as many of them as the limits allow. */
export function sampleStudents(
  model: SkillModel,
  { mostStudents = Infinity, mostAnswers = Infinity } = {},
): number[] {
  const { firstResponse } = trainingRecords(model);
  const sample = [];
  let answers = 0;
  for (const student of shuffled(model.responses.studentIds)) {
    if (sample.length >= mostStudents || answers >= mostAnswers) break;
    sample.push(student);
    answers += firstResponse[student + 1] - firstResponse[student];
  }
  return sample;
}

export function takeScoresheet(
  model: SkillModel,
  students: readonly number[] = [...model.responses.studentIds.keys()],
): Scoresheet {
  const { responses } = model;
  const firstAnswer = new Uint32Array(students.length + 1);
  students.forEach((student, who) => {
    firstAnswer[who + 1] = firstAnswer[who] + firstAttempts(model, student).length;
  });
  const total = firstAnswer[students.length];
  const [source, owner, item] = [0, 1, 2].map(() => new Uint32Array(total));
  const [credit, weight, strength] = [0, 1, 2].map(() => new Float32Array(total));
  const meanCredit = meanCreditsOf(responses);
  const fullMarks = responses.fullMarks ?? new Float32Array(meanCredit.length).fill(1);
  const priorMarks = PRIOR_ANSWERS * mean(fullMarks);
  const excess = (at: number): number => fullMarks[item[at]] * (credit[at] - meanCredit[item[at]]);

  students.forEach((student, who) => {
    let [totalExcess, totalMarks] = [0, 0];
    firstAttempts(model, student).forEach((from, offset) => {
      const at = firstAnswer[who] + offset;
      source[at] = from;
      owner[at] = who;
      item[at] = responses.item[from];
      credit[at] = (responses.credit ?? responses.correct)[from];
      weight[at] = samplingWeightOf(responses, student);
      totalExcess += excess(at);
      totalMarks += fullMarks[item[at]];
    });
    for (let at = firstAnswer[who]; at < firstAnswer[who + 1]; at++) {
      // Rounded, or the subtraction's last bits would tell tied students apart by this very answer.
      const others = Math.round(1e6 * (totalExcess - excess(at))) / 1e6;
      strength[at] = others / (totalMarks - fullMarks[item[at]] + priorMarks);
    }
  });
  const { starts, positions } = groupBy(item, meanCredit.length);
  const byItem = Array.from(meanCredit, (_, at) => positions.subarray(starts[at], starts[at + 1]));
  const answers = { source, owner, item, credit, weight, strength };
  return { students, firstAnswer, ...answers, meanCredit, fullMarks, byItem };
}

/** Positions in `model.responses` of a student's first answer to each item, if it has weight. */
export function firstAttempts(model: SkillModel, student: number): number[] {
  const { firstResponse, item, weight } = trainingRecords(model);
  const attempts: number[] = [];
  for (let at = firstResponse[student], last = -1; at < firstResponse[student + 1]; at++) {
    if (item[at] === last || weight?.[at] === 0) continue;
    attempts.push(at);
    last = item[at];
  }
  return attempts;
}

export function samplingWeightOf({ samplingWeight }: Attempts, student: number): number {
  return samplingWeight?.[student] ?? 1;
}

/** Answers in bands of `strength`, weakest first. Ties stay together, so that order has no say. */
export function bandsOf(answers: Uint32Array, strength: Float32Array, count: number): number[][] {
  const sorted = new Float32Array(answers.length).map((_, at) => strength[answers[at]]).sort();
  const bands = Array.from({ length: count }, (): number[] => []);
  const floors = bands.map((_, band) => sorted[Math.floor((band * sorted.length) / count)]);
  for (const at of answers) {
    let band = count - 1;
    while (strength[at] < floors[band]) band--;
    bands[band].push(at);
  }
  return bands.filter((members) => members.length > 0);
}
