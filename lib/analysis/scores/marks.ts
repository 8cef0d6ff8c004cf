// The marks that students earned, which stand beside every estimate.
import { type Marks, marksIn } from "../../attempts/views/marks.ts";
import { qMatrix } from "../../models/items.ts";
import { memoised } from "../../models/memoised.ts";
import { isLearning } from "../../models/methods.ts";
import type { SkillModel } from "../../models/model.ts";
import { blanksOf, scoredRecords, trainingRecords } from "../../models/test/records.ts";

export interface StudentMarks extends Marks {
  /** How many questions they left blank, which count in `outOf`. */
  readonly blank: number;
  /** How many more they may have left blank or never been asked, which do not. */
  readonly unsure: number;
}

const needsOf = /* @__PURE__ */ memoised((model: SkillModel) => qMatrix(model).needs);

export function studentMarks(model: SkillModel, student: number): StudentMarks {
  const { sure, unsure } = blanksOf(model.responses, student);
  return { ...marksOn(model, student), blank: sure.length, unsure: unsure.length };
}

/** On the questions that need one skill, or else on all. */
export function marksOn(
  model: SkillModel,
  student: number,
  skill?: number,
  countsUnsure = false,
): Marks {
  const { fullMarks, skillSet, skillSets } = model.responses;
  const records = isLearning(model) ? trainingRecords(model) : scoredRecords(model, countsUnsure);
  if (skill === undefined) return marksIn(records, student, fullMarks);
  const [sets, setOf] = skillSet ? [skillSets!, skillSet] : [needsOf(model), records.item];
  return marksIn(records, student, fullMarks, (at) => sets[setOf[at]].includes(skill));
}

/** `8 of 20`, `17.5 of 20`. */
export function marksInWords({ earned, outOf }: Marks): string {
  return [earned, outOf].map((marks) => +marks.toFixed(2)).join(" of ");
}

export const FAR_FROM_MARKS =
  "An expected score allows for luck, so a surprising mark on a question that counts for " +
  "much can leave it far from the marks earned. Go by the marks.";

/** Whether the marks earned lie more than ten points outside an expected share's interval. */
export function isFarFromMarks(
  { estimate, low, high }: { estimate: number; low: number | null; high: number | null },
  { earned, outOf }: Marks,
): boolean {
  return earned / outOf < (low ?? estimate) - 0.1 || earned / outOf > (high ?? estimate) + 0.1;
}
