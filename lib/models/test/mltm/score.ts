import type { Attempts } from "../../../attempts/types.ts";
import { recordsOf, sortResponses } from "../../../attempts/views/records.ts";
import { mean } from "../../../statistics/moments.ts";
import type { Scores, SkillModel } from "../../model.ts";
import type { Belief } from "./belief.ts";
import { totalMarkDraws } from "./overall.ts";
import {
  anchorItems,
  emptyEstimates,
  floorEstimates,
  inModelTerms,
  samplerOf,
  summaryItems,
  writeEstimates,
} from "./posterior.ts";

export function scoreStudents(model: SkillModel, attempts: Attempts): Scores {
  const { studentIds } = attempts;
  const { known, warnings } = inModelTerms(model, attempts);
  const records = recordsOf(sortResponses(known));
  const sampler = samplerOf(model);
  const [items, anchored] = [summaryItems(model), anchorItems(model)];
  const estimates = emptyEstimates(studentIds.length * model.skills.length);
  const overall = new Float32Array(studentIds.length);
  const expectedMarks = model.steps && overall.slice();
  const anchorScore = anchored && overall.slice();
  for (let student = 0; student < studentIds.length; student++) {
    sampler.draw(records, student);
    writeEstimates(sampler.moments(), estimates, student * model.skills.length);
    overall[student] = meanChance(sampler, items);
    if (expectedMarks) expectedMarks[student] = mean(totalMarkDraws(model, sampler, items));
    if (anchorScore) anchorScore[student] = meanChance(sampler, anchored);
  }
  floorEstimates(estimates, model.openIntervals);
  const extras = { ...expectedMarks && { expectedMarks }, ...anchorScore && { anchorScore } };
  return { studentIds, ...estimates, overall, ...extras, warnings };
}

/** The expected share correct on `items`, for the student that was drawn last. */
function meanChance(sampler: Belief, items: readonly number[]): number {
  return items.reduce((total, item) => total + sampler.chance(item), 0) / items.length;
}
