import type { Attempts } from "../attempts/types.ts";
import { checkResponses, positionsIn } from "../attempts/views/records.ts";
import { type Notice, notice, noticed } from "../notices/notice.ts";
import { counted, listed } from "../text/wording.ts";
import { scoreLearning } from "./learning/apply.ts";
import { isLearning } from "./methods.ts";
import type { Scores, SkillModel } from "./model.ts";
import { scoreTest } from "./test/score.ts";

/** Scores students from any answers of theirs, with the model's items held fixed. */
export function score(model: SkillModel, responses: Attempts): Scores {
  checkResponses(responses);
  const scores = isLearning(model) ? scoreLearning(model, responses) : scoreTest(model, responses);
  return { ...scores, ...noticed([...scores.notices, ...unscored(model, responses)]) };
}

function unscored(
  model: SkillModel,
  { studentIds, itemIds, student, item, skillSet }: Attempts,
): Notice[] {
  const known = positionsIn(model.responses.itemIds, itemIds);
  // A model of learning makes use of an unknown item if the row names its skills.
  const usesAny = isLearning(model) && skillSet !== undefined;
  const hasAnswer = new Uint8Array(studentIds.length);
  for (let at = 0; at < item.length; at++) {
    if (usesAny || known[item[at]] >= 0) hasAnswer[student[at]] = 1;
  }
  const ids = studentIds.filter((_, who) => !hasAnswer[who]);
  if (ids.length === 0) return [];
  const message = `${counted(ids.length, "student")} answered none of the model's items ` +
    `(${listed(ids)}). Their scores are the average student's, and say nothing about them.`;
  return [notice("no-known-answers", "warning", message, { students: ids })];
}
