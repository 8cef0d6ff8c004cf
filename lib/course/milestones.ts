import type { LessonId } from "./outline.ts";

// Names for what a learner has done in the open course. Browsers store them, so they never change.

export function taskMilestone(lesson: LessonId, index: number): string {
  return `task/${lesson}/${index + 1}`;
}

export function exerciseMilestone(exercise: string): string {
  return `exercise/${exercise}`;
}

/** The solution of these numbers has been shown, so they earn no tick. */
export function solutionMilestone(exercise: string, seed: number): string {
  return `solution/${exercise}/${seed}`;
}
