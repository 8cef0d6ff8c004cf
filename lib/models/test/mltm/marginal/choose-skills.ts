// How many skills to fit.
import { type Notice, notice } from "../../../../notices/notice.ts";
import type { EstimatorOptions } from "../../../fit-options.ts";
import {
  chooseSkills,
  earnsMoreSkills,
  searchSkills,
  type Trial,
} from "../../../held-out/skill-count.ts";
import type { SkillChoice } from "../../../model.ts";
import { countNotices } from "../../../skill-choice.ts";
import type { BundleIds } from "./bundles.ts";
import type { Cohort } from "./cohort.ts";
import type { Schedule } from "./schedules.ts";
import type { SkillSource } from "./skill-source.ts";
import type { Context } from "./train.ts";
import { Trials } from "./trials.ts";

/** Held-out answers that are enough to choose a count of skills, and to check one that was given. */
const CHOOSING = { enough: 20_000, mostFolds: 5 };
const CHECKING = { enough: 10_000, mostFolds: 5 };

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
  const effort = runs ? { enough: Infinity, mostFolds: runs } : CHOOSING;
  // The fit's own seed is left out, so that one set of answers gives one count.
  const trials = new Trials(cohort, source, { schedule, ...effort }, { ...context, seed });
  async function tryCount(skills: number): Promise<Trial> {
    const trial = await trials.withSkills(skills, skills === 1 ? oneSkillBundles : undefined);
    onTrial?.(trial);
    return trial;
  }
  const tried = candidates ? [] : await searchSkills(trials.suggestedSkills, most, tryCount);
  for (const skills of candidates ?? []) tried.push(await tryCount(skills));
  const { skills, choice } = chooseSkills(tried);
  return { skills, skillChoice: choice, notices: countNotices(skills, choice.range, most) };
}

/** Says so if the skills that were asked for do no better than one. */
export async function checkSkills(
  cohort: Cohort,
  source: SkillSource,
  schedule: Schedule,
  context: Context,
): Promise<Notice[]> {
  const trials = new Trials(cohort, source, { schedule, ...CHECKING }, { ...context, seed: 0 });
  const [asked, one] = [await trials.withSkills(source.skills), await trials.withSkills(1)];
  const text =
    `These ${source.skills} skills do not clearly predict better than one, so read little into their differences.`;
  return earnsMoreSkills(asked, one) ? [] : [notice("too-many-skills", "warning", text)];
}
