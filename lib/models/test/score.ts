import type { Attempts } from "../../attempts/types.ts";
import { recordsOf, sortResponses } from "../../attempts/views/records.ts";
import { noticed } from "../../notices/notice.ts";
import { mean } from "../../statistics/moments.ts";
import { emptyEstimates, type Scores, type TestModel } from "../model.ts";
import { familyOf, posteriorOf } from "./families.ts";
import { summaryItems } from "../items.ts";
import { totalMarkDraws } from "./overall.ts";
import type { Posterior } from "./posterior.ts";
import { inModelTerms } from "./records.ts";
import { unreachedNotices, withoutUnreached } from "./time-limit.ts";

export function scoreTest(model: TestModel, attempts: Attempts): Scores {
  const { studentIds } = attempts;
  const { known, notices } = inModelTerms(model, attempts);
  const [family, posterior] = [familyOf(model), posteriorOf(model)];
  const sorted = sortResponses(known);
  const reached = model.timeLimit && withoutUnreached(posterior, sorted, model.timeLimit);
  if (reached) notices.push(...unreachedNotices(sorted, reached));
  const records = recordsOf(reached ?? sorted);
  const [items, anchored] = [summaryItems(model), family.anchorItems?.(model)];
  const estimates = emptyEstimates(studentIds.length * model.skills.length);
  const overall = new Float32Array(studentIds.length);
  const expectedMarks = model.steps && overall.slice();
  const anchorScore = anchored && overall.slice();
  for (let student = 0; student < studentIds.length; student++) {
    posterior.draw(records, student);
    const levels = family.levels(model, posterior.moments());
    for (const part of ["estimate", "low", "high"] as const) {
      estimates[part].set(levels[part], student * model.skills.length);
    }
    overall[student] = meanChance(posterior, items);
    if (expectedMarks) expectedMarks[student] = mean(totalMarkDraws(model, posterior, items));
    if (anchorScore) anchorScore[student] = meanChance(posterior, anchored);
  }

  const extras = { ...expectedMarks && { expectedMarks }, ...anchorScore && { anchorScore } };
  return { studentIds, ...estimates, overall, ...extras, ...noticed(notices) };
}

/** The expected share correct on `items`, for the student that was drawn last. */
function meanChance(posterior: Posterior, items: readonly number[]): number {
  return items.reduce((total, item) => total + posterior.ofSkills.chance(item), 0) / items.length;
}
