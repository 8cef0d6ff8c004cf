// A log may hold several courses that no student crosses between. Practice keeps to a student's own.
import { itemSets } from "../../attempts/views/linked-sets.ts";
import { memoised } from "../memoised.ts";
import type { LearningModel } from "../model.ts";

const coursesOf = /* @__PURE__ */ memoised((model: LearningModel) => itemSets(model.responses));

/** Whether an item is in the course of one that was `asked`. With none asked, every item is. */
export function inSameCourse(
  model: LearningModel,
  asked: Iterable<number>,
): (item: number) => boolean {
  const courses = coursesOf(model);
  const own = new Set(Array.from(asked, (item) => courses[item] ?? -1));
  own.delete(-1);
  return (item) => own.size === 0 || courses[item] < 0 || own.has(courses[item]);
}
