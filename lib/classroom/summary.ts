// What the pages show of a learner and of a class. All of it is plain JSON.
import { mean } from "../statistics/moments.ts";
import { type CommonMistake, commonMistakes } from "./common-mistakes.ts";
import { type CurvePoint, learningCurve } from "./curves.ts";
import type { Curriculum } from "./curriculum.ts";
import { checkQuestions, type QuestionCheck } from "./faults.ts";
import { isActive, type Need, needOf } from "./help.ts";
import type { History } from "./history.ts";
import type { Profile } from "./profile.ts";
import { isKnown, type SkillChance, WEAK_CHANCE, weakestSkill } from "./skill-chance.ts";
import type { State } from "./states.ts";

export interface LearnerSummary {
  readonly attempts: number;
  readonly responses: number;
  readonly right: number;
  /** In the order of the class's exercises; null where untried. */
  readonly states: readonly (State | null)[];
  /** In the order of the class's skills. */
  readonly skills: readonly SkillChance[];
  readonly weakest: number | null;
}

export interface LearnerRow extends LearnerSummary {
  readonly id: number;
  readonly name: string;
  readonly active: boolean;
  readonly need: Need | null;
}

export interface ClassSkill {
  readonly name: string;
  /**
   * How many learners have tried it. Suggestions return to a skill after a miss, so those with many
   * responses are the weak ones, and cannot speak for the class.
   */
  readonly learners: number;
  /** Their mean, once one of them has enough responses. */
  readonly chance: number | null;
  /** How many have enough responses, and are weak. */
  readonly weak: number;
  readonly curve: readonly CurvePoint[];
}

export interface ClassSummary {
  readonly learners: readonly LearnerRow[];
  readonly skills: readonly ClassSkill[];
  readonly mistakes: readonly CommonMistake[];
  readonly questions: QuestionCheck;
}

export interface ProfiledLearner {
  readonly id: number;
  readonly name: string;
  readonly history: History;
  readonly profile: Profile;
}

export function summariseLearner(
  { history, profile }: ProfiledLearner,
  now: number,
): LearnerSummary {
  const skills = profile.skills(now);
  return {
    attempts: history.attempts,
    responses: history.responses.length,
    right: history.responses.reduce((count, { right }) => count + Number(right), 0),
    states: history.byItem.map((_, item) => history.state(item)),
    skills,
    weakest: weakestSkill(skills),
  };
}

export function rowOf(learner: ProfiledLearner, now: number): LearnerRow {
  const { id, name, history } = learner;
  const presence = { active: isActive(history, now), need: needOf(history, now) };
  return { id, name, ...presence, ...summariseLearner(learner, now) };
}

export function summariseClass(
  curriculum: Curriculum,
  rows: LearnerRow[],
  profiles: readonly Profile[],
): ClassSummary {
  const histories = profiles.map(({ history }) => history);
  const skills = curriculum.skills.map((name, skill) => {
    const tried = rows.map((row) => row.skills[skill]).filter(({ responses }) => responses > 0);
    const known = tried.filter(isKnown);
    return {
      name,
      learners: tried.length,
      chance: known.length === 0 ? null : mean(tried.map(({ chance }) => chance)),
      weak: known.filter(({ chance }) => chance < WEAK_CHANCE).length,
      curve: learningCurve(histories, skill),
    };
  });
  return {
    learners: rows,
    skills,
    mistakes: commonMistakes(histories),
    questions: checkQuestions(profiles),
  };
}
