// How many skills to fit.
import type { Notice } from "../../../../notices/notice.ts";
import type { EstimatorOptions } from "../../../fit-options.ts";
import { chooseSkills, lossOf, searchSkills, type Trial } from "../../../held-out/skill-count.ts";
import type { SkillChoice } from "../../../model.ts";
import { countNotices } from "../../../skill-choice.ts";
import type { BundleIds } from "./bundles.ts";
import type { Cohort } from "./cohort.ts";
import type { Schedule } from "./schedules.ts";
import type { SkillSource } from "./skill-source.ts";
import type { Context } from "./train.ts";
import { Trials } from "./trials.ts";

/** Held-out answers that are enough to choose a count of skills. */
const EFFORT = { enough: 20_000, mostFolds: 5 };

export interface SettledSkills {
  readonly skills: number;
  readonly skillChoice?: SkillChoice;
  readonly notices: readonly Notice[];
}

/** A single skill is tried with `oneSkillBundles`, since those may be all that more skills would find. */
export async function settleSkills(
  cohort: Cohort,
  source: SkillSource,
  schedule: Schedule,
  oneSkillBundles: BundleIds | undefined,
  { search = {} }: EstimatorOptions,
  context: Context,
): Promise<SettledSkills> {
  const { candidates, runs, seed = 0, onTrial } = search;
  const most = candidates ? Infinity : source.skills;
  const effort = runs ? { enough: Infinity, mostFolds: runs } : EFFORT;
  // The fit's own seed is left out, so that one set of answers gives one count.
  const trials = new Trials(cohort, source, { schedule, ...effort }, { ...context, seed });
  const tryCount = (skills: number): Promise<Trial> => trials.withSkills(skills);
  const tried = candidates ? [] : await searchSkills(trials.suggestedSkills, most, tryCount);
  for (const skills of candidates ?? []) tried.push(await tryCount(skills));
  if (oneSkillBundles !== cohort.bundles && tried[0].skills === 1) {
    // These bundles were chosen on the same answers, so they get no benefit of the doubt.
    const bundled = await trials.withSkills(1, oneSkillBundles);
    if (tried.every((other) => lossOf(bundled) <= lossOf(other))) {
      tried[0] = { ...bundled, withoutBundles: tried[0] };
    }
  }
  if (onTrial) tried.forEach((trial) => onTrial(trial));
  const { skills, choice } = chooseSkills(tried);
  return { skills, skillChoice: choice, notices: countNotices(skills, choice.range, most) };
}
