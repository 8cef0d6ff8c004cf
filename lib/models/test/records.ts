// Answers in the form that a posterior takes.
import { type Attempts, NO_GROUP } from "../../attempts/types.ts";
import {
  type AnswerRecords,
  positionsIn,
  recordsOf,
  selectResponses,
} from "../../attempts/views/records.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { unknownIds } from "../lookup.ts";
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

/** One of the model's students, or a stranger for -1. */
export function answersIn(model: TestModel, student: number): [AnswerRecords, number] {
  return student >= 0 ? [trainingRecords(model), student] : [NO_ANSWERS, 0];
}

/** New answers, with the model's numbers for items and groups. Those to unknown items are left out. */
export function inModelTerms(
  model: TestModel,
  attempts: Attempts,
): { known: Attempts; notices: Notice[] } {
  const { itemIds, groupIds = [] } = model.responses;
  const items = positionsIn(itemIds, attempts.itemIds);
  const groups = positionsIn(groupIds, attempts.groupIds ?? []);
  const kept = selectResponses(attempts, (at) => items[attempts.item[at]] >= 0);
  const known = {
    ...kept,
    itemIds,
    item: kept.item.map((item) => items[item]),
    groupIds,
    group: kept.group?.map((group) => groups[group] >= 0 ? groups[group] : NO_GROUP),
  };
  const notices = unknownIds("item", itemIds, attempts.itemIds, "whose answers were left out");
  if (groupIds.length > 1) {
    const fallback = "so their students are scored against all groups together";
    notices.push(...unknownIds("group", groupIds, attempts.groupIds ?? [], fallback));
    if (!attempts.group) {
      notices.push(
        notice(
          "no-groups",
          "warning",
          `The model knows groups, and these answers name none, ${fallback}.`,
        ),
      );
    }
  }
  return { known, notices };
}
