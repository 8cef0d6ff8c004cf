// A log may hold several courses that no student crosses between. Practice keeps to a student's own.
import { summarised } from "../answer-summary.ts";
import type { LearningModel } from "../model.ts";

/** Whether an item is in the course of one that was `asked`. With none asked, every item is. */
export function inSameCourse(
  model: LearningModel,
  asked: Iterable<number>,
): (item: number) => boolean {
  const courses = summarised(model, "courses");
  const own = new Set(Array.from(asked, (item) => courses[item] ?? -1));
  own.delete(-1);
  return (item) => own.size === 0 || courses[item] < 0 || own.has(courses[item]);
}
