// How many skills to report, and which other counts should share in predicting.
import { sum } from "../../../../statistics/moments.ts";
import type { SkillChoice } from "../../../model.ts";
import type { Cohort } from "./cohort.ts";
import { companionCounts } from "./companions.ts";
import { gainOf, margin } from "./margins.ts";
import type { SkillSource } from "./skill-source.ts";
import type { Schedule } from "./schedules.ts";
import type { Context } from "./train.ts";
import { type Trial, Trials } from "./trials.ts";

/** Held-out answers that are enough to choose a count of skills, and to check one that was given. */
const ENOUGH_JUDGED = { choosing: 20_000, checking: 10_000 };
/** A verdict is close if this many standard errors would have turned it. */
const CLOSE_MARGIN = 1.5;
const MANY_SKILLS = 8;
const ONE_SKILL =
  "One skill is all that these answers support: more did not clearly predict better.";

export interface SettledSkills {
  readonly skills: number;
  readonly skillChoice?: SkillChoice;
  readonly companionCounts: readonly number[];
  readonly warnings: readonly string[];
}

export async function settleSkills(
  cohort: Cohort,
  source: SkillSource,
  schedule: Schedule,
  context: Context,
): Promise<SettledSkills> {
  const { skills, isChoosing, learnsSkills } = source;
  if (!learnsSkills) {
    return { skills, companionCounts: [], warnings: isChoosing ? [ONE_SKILL] : [] };
  }
  const enough = isChoosing ? ENOUGH_JUDGED.choosing : ENOUGH_JUDGED.checking;
  // The trials follow from the answers alone, so that every seed reaches the same verdict.
  const trials = new Trials(cohort, source, schedule, { ...context, seed: 0 }, enough);
  if (!isChoosing) {
    const isOverdone = margin(await trials.withSkills(skills), await trials.withSkills(1)) <= 0;
    const warning =
      `These ${skills} skills do not clearly predict better than one, so read little into their differences.`;
    return { skills, companionCounts: [], warnings: isOverdone ? [warning] : [] };
  }
  const chosen = await chooseSkills(trials, skills);
  return {
    skills: chosen.skills,
    skillChoice: describeChoice(chosen, trials.done),
    companionCounts: companionCounts(chosen, trials, cohort),
    warnings: warningsOfCount(chosen.skills, skills),
  };
}

function warningsOfCount(chosen: number, most: number): string[] {
  if (chosen === 1) return [ONE_SKILL];
  if (chosen < most) return [];
  return [
    `The search stopped at its limit of ${most} skills for these items, so there may be more.`,
  ];
}

/** Walks from a first guess to the fewest skills, up to `most`, that no larger number beats. */
export async function chooseSkills(trials: Trials, most: number): Promise<Trial> {
  // A short test's fit may stick in a poor optimum, so one failure does not end its search.
  const patience = trials.isCrossValidated ? 2 : 1;
  const guess = trials.suggestedSkills;
  let best = await trials.withSkills(guess);
  for (let more = guess, failures = 0; more < most && failures < patience;) {
    more = Math.min(most, more + Math.max(1, Math.floor(more / 6)));
    const trial = await trials.withSkills(more);
    if (margin(trial, best) > 0) [best, failures] = [trial, 0];
    else failures++;
  }
  // Smaller models all meet the same rival, so that small losses cannot add up unseen.
  const rival = best;
  for (let stride = 1; best.skills > 1 && rival.skills === guess; stride++) {
    const fewer = best.skills - Math.min(stride, Math.ceil(best.skills / 6));
    const trial = await trials.withSkills(fewer);
    // Where even one skill fewer of many is plainly worse, a single skill need not be tried.
    if (fewer >= MANY_SKILLS && margin(best, trial) > CLOSE_MARGIN) return best;
    if (margin(rival, trial) > 0) break;
    best = trial;
  }
  const single = await trials.withSkills(1);
  return margin(best, single) > 0 ? best : single;
}

function describeChoice(chosen: Trial, tried: readonly Trial[]): SkillChoice {
  const isClose = (other: Trial): boolean =>
    other.skills < chosen.skills
      ? margin(chosen, other) < CLOSE_MARGIN
      : margin(other, chosen) > -CLOSE_MARGIN;
  return {
    candidates: tried.map((trial) => ({
      skills: trial.skills,
      logLoss: sum(trial.losses),
      error: gainOf(trial, chosen).error,
    })),
    closeCalls: tried.filter(isClose).map((trial) => trial.skills),
  };
}
