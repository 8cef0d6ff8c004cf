import type { Attempts } from "../../attempts/types.ts";
import { asScored } from "../../attempts/views/blanks.ts";
import { marksIn } from "../../attempts/views/marks.ts";
import { type AnswerRecords, recordsOf } from "../../attempts/views/records.ts";
import { noticed } from "../../notices/notice.ts";
import { clamp } from "../../statistics/clamp.ts";
import { summaryItems } from "../items.ts";
import { unknownIds } from "../lookup.ts";
import { can } from "../methods.ts";
import { emptyEstimates, type Scores, type SkillEstimates, type TestModel } from "../model.ts";
import { familyOf, posteriorOf } from "./families.ts";
import { ownPart } from "./heavy-questions.ts";
import { expectedShare, totalMarks } from "./overall.ts";
import type { Posterior } from "./posterior.ts";
import { inModelTerms } from "./records.ts";
import { unreachedNotices, withoutUnreached } from "./time-limit.ts";

export function scoreTest(model: TestModel, attempts: Attempts): Scores {
  const { studentIds } = attempts;
  const known = inModelTerms(model, attempts);
  const records = recordsOf(asScored(known));
  // Answers that a time limit left unreached earn no marks, but say nothing of a level.
  const reached = model.timeLimit && withoutUnreached(posteriorOf(model), known, model.timeLimit);
  const forLevels = reached ? recordsOf(asScored(reached)) : records;
  const [items, anchored] = [summaryItems(model), familyOf(model).anchorItems?.(model)];
  const estimates = emptyEstimates(studentIds.length * model.skills.length);
  const [overall, anchorScore, marks, outOf] = [0, 1, 2, 3].map(() =>
    new Float32Array(studentIds.length)
  );
  for (const student of studentIds.keys()) {
    const posterior = writeLevelsOf(model, forLevels, student, estimates);
    if (reached) posterior.draw(records, student);
    const own = ownPart(model, records, student, items, (at) => posterior.ofSkills.stepChances(at));
    overall[student] = clamp(expectedShare(model, posterior, items) + own.shift, 0, 1);
    if (anchored) anchorScore[student] = expectedShare(model, posterior, anchored);
    ({ earned: marks[student], outOf: outOf[student] } = marksIn(
      records,
      student,
      model.responses.fullMarks,
    ));
  }
  const total = totalMarks(model);
  return {
    ...{ studentIds, ...estimates, overall, marks, outOf },
    ...model.responses.fullMarks && { expectedMarks: overall.map((share) => share * total) },
    ...anchored && { anchorScore },
    ...noticed([
      ...unknownIds(
        "item",
        model.responses.itemIds,
        attempts.itemIds,
        "whose answers were left out",
      ),
      ...reached ? unreachedNotices(known, reached) : [],
    ]),
  };
}

/** A fit sees only answers, so those who left questions blank are scored again with these as wrong. */
export function scoreBlanks(model: TestModel): void {
  const { blanks } = model.responses;
  if (!blanks || !can(model, "giveIntervals")) return;
  const records = recordsOf(asScored(model.responses));
  for (const student of new Set(blanks.student.filter((_, at) => blanks.isSure[at]))) {
    writeLevelsOf(model, records, student, model.students);
  }
}

function writeLevelsOf(
  model: TestModel,
  records: AnswerRecords,
  student: number,
  table: SkillEstimates,
): Posterior {
  const posterior = posteriorOf(model).draw(records, student);
  const levels = familyOf(model).levels(model, posterior.moments());
  for (const part of ["estimate", "low", "high"] as const) {
    table[part].set(levels[part], student * model.skills.length);
  }
  return posterior;
}
