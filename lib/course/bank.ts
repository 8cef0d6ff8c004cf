// The course's exercises as a bank that a class can practise.

import type { Bank, BankExercise } from "../banks/bank.ts";
import { exercisesOf } from "./catalogue.ts";
import type { Exercise } from "./exercise.ts";
import { isFair, tellsExactMistakesApart } from "./fairness.ts";
import { type MistakeId, MISTAKES } from "./mistakes.ts";
import { lessonName, OUTLINE } from "./outline.ts";
import { drawProblem } from "./problem.ts";
import { SKILLS } from "./skills.ts";

/** By version, which numbers a draw accepts. A stored seed must go on giving what was shown. */
const DRAW_RULES = [tellsExactMistakesApart, isFair];

export const COURSE_BANK: Bank = {
  id: "naive-bayes",
  name: "The Naive Bayes course",
  skills: Object.values(SKILLS),
  sections: OUTLINE.map(({ id, title }) => ({
    id,
    title,
    lesson: { name: lessonName(id), address: `/learn/${id}` },
    exercises: exercisesOf(id).map(bankExercise),
  })),
};

function bankExercise(exercise: Exercise): BankExercise {
  return {
    id: exercise.id,
    title: exercise.title,
    skills: exercise.skills.map((id) => SKILLS[id]),
    version: DRAW_RULES.length,
    varies: true,
    draw: (version, seed) => drawProblem(exercise, seed, DRAW_RULES[version - 1]),
    nameMistake: (id) => MISTAKES[id as MistakeId] ?? id,
  };
}
