import { exercisesOf } from "./catalogue.ts";
import { LESSONS } from "./lessons/mod.ts";
import { exerciseMilestone, taskMilestone } from "./milestones.ts";
import type { LessonId } from "./outline.ts";

/** A lesson is finished when each of its tasks is done and each of its exercises solved once. */
export function milestonesOf(lesson: LessonId): string[] {
  return [
    ...LESSONS[lesson].tasks.map((_, index) => taskMilestone(lesson, index)),
    ...exercisesOf(lesson).map(({ id }) => exerciseMilestone(id)),
  ];
}
