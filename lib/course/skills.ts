import type { LessonId } from "./outline.ts";

export interface Skill {
  name: string;
  /** Completes "The learner can …". */
  ability: string;
  /** Where the skill is taught. */
  lesson: LessonId;
}

/** What the exercises need. Ids are stored with learners' attempts, so they never change. */
export const SKILLS = {
  "line": {
    name: "The decision line",
    ability: "tell which side of a line an object is on, and move the line to change that",
    lesson: "posterior",
  },
  "losses": {
    name: "Losses",
    ability: "turn the costs of decisions into a slope and an intercept, and back",
    lesson: "posterior",
  },
  "bayes-rule": {
    name: "Bayes’ rule",
    ability: "combine priors and likelihoods into joint and posterior probabilities",
    lesson: "priors",
  },
  "features": {
    name: "Features",
    ability: "build a likelihood from features that are present or absent",
    lesson: "features",
  },
  "smoothing": {
    name: "Smoothing",
    ability: "spot a zero probability, and remove it with imaginary counts",
    lesson: "features",
  },
  "logs": {
    name: "Logarithms",
    ability: "carry points and lines into likelihood space, and back",
    lesson: "underflow",
  },
  "validation": {
    name: "Validation",
    ability: "measure a classifier on objects that it has not seen",
    lesson: "validation",
  },
} as const satisfies Record<string, Skill>;

export type SkillId = keyof typeof SKILLS;

export const SKILL_IDS = Object.keys(SKILLS) as SkillId[];
