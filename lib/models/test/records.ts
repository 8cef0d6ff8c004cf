// Answers in the form that a posterior takes.
import type { Attempts } from "../../attempts/types.ts";
import { asScored } from "../../attempts/views/blanks.ts";
import {
  type AnswerRecords,
  groupBy,
  positionsIn,
  recordsOf,
  selectResponses,
  sortResponses,
} from "../../attempts/views/records.ts";
import { memoised } from "../memoised.ts";
import type { SkillModel, TestModel } from "../model.ts";

/** The record of a student of whom nothing is known, as student 0. */
export const NO_ANSWERS: AnswerRecords = {
  firstResponse: /* @__PURE__ */ new Uint32Array(2),
  item: /* @__PURE__ */ new Uint32Array(0),
  correct: /* @__PURE__ */ new Uint8Array(0),
};

const recordsIn = /* @__PURE__ */ memoised(recordsOf);

/** The answers that the model was fitted on, by student. */
export function trainingRecords({ responses }: SkillModel): AnswerRecords {
  return recordsIn(responses);
}

const withSure = /* @__PURE__ */ memoised((model: TestModel) => recordsOf(asScored(allSet(model))));
const withAll = /* @__PURE__ */ memoised((model: TestModel) =>
  recordsOf(asScored(allSet(model), true))
);

/** The same as totals and decisions take them: with a student's blanks as wrong, and without their group. */
export function scoredRecords(model: TestModel, countsUnsure = false): AnswerRecords {
  const { blanks, group } = model.responses;
  if (!blanks && !group && !model.timeLimit) return trainingRecords(model);
  return (countsUnsure ? withAll : withSure)(model);
}

/** An answer that a time limit left unreached has the weight 0, but it was set and earned nothing. */
function allSet({ responses, timeLimit }: TestModel): Attempts {
  if (!timeLimit) return responses;
  const earned = responses.credit ?? responses.correct;
  return {
    ...responses,
    weight: responses.weight?.map((weight, at) => weight || Number(earned[at] === 0)),
  };
}

/** One of the model's students, or a stranger for -1. */
export function answersIn(model: TestModel, student: number): [AnswerRecords, number] {
  return student >= 0 ? [trainingRecords(model), student] : [NO_ANSWERS, 0];
}

/** New answers and blanks, sorted, with the model's numbers for items. Unknown items are left out. */
export function inModelTerms({ responses: { itemIds } }: TestModel, attempts: Attempts): Attempts {
  const items = positionsIn(itemIds, attempts.itemIds);
  const kept = selectResponses(attempts, (at) => items[attempts.item[at]] >= 0);
  const { blanks } = attempts;
  const isKnown = (_: number, at: number): boolean => items[blanks!.item[at]] >= 0;
  return sortResponses({
    ...kept,
    itemIds,
    item: kept.item.map((item) => items[item]),
    blanks: blanks && {
      student: blanks.student.filter(isKnown),
      item: blanks.item.filter(isKnown).map((item) => items[item]),
      isSure: blanks.isSure.filter(isKnown),
    },
  });
}

const blanksByStudent = /* @__PURE__ */ memoised(({ blanks, studentIds }: Attempts) =>
  groupBy(blanks!.student, studentIds.length)
);

/** The items that one student left blank, and those that they may or may not have been asked. */
export function blanksOf(attempts: Attempts, student: number): Record<"sure" | "unsure", number[]> {
  const own = { sure: [] as number[], unsure: [] as number[] };
  if (!attempts.blanks) return own;
  const [{ item, isSure }, { starts, positions }] = [attempts.blanks, blanksByStudent(attempts)];
  for (const at of positions.subarray(starts[student], starts[student + 1])) {
    (isSure[at] ? own.sure : own.unsure).push(item[at]);
  }
  return own;
}
