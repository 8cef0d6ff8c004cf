import type { Pairs } from "../attempts/types.ts";
import { checkPairs, groupBy, positionsIn } from "../attempts/views/records.ts";
import { categoriesAt, expectedCredit } from "../attempts/views/steps.ts";
import { noticed } from "../notices/notice.ts";
import { mean } from "../statistics/moments.ts";
import { summaryItems } from "./items.ts";
import { learningChances } from "./learning/apply.ts";
import { unknownIds } from "./lookup.ts";
import { isLearning } from "./methods.ts";
import { clampChance } from "./metrics.ts";
import { hasSteps, type Predictions, type SkillModel, type TestModel } from "./model.ts";
import { stepChances, testChances } from "./test/families.ts";
import { fullMarksAt } from "./test/overall.ts";

/**
 * Each pair's chance of a right answer. An unknown student counts as one drawn from the population,
 * and an unknown item as one drawn from the model's.
 */
export function predict(model: SkillModel, pairs: Pairs): Predictions {
  checkPairs(pairs);
  const { studentIds, itemIds } = model.responses;
  const typical = summaryItems(model);
  const chancesOf = (student: number, items: number[]): number[] =>
    isLearning(model) ? learningChances(model, student, items) : testChances(model, student, items);
  const probabilities = new Float64Array(pairs.student.length);
  for (const { student, items, known, unknown } of byStudent(model, pairs)) {
    const standIns = unknown.length > 0 ? typical : [];
    const chances = chancesOf(student, [...items, ...standIns]);
    const usual = mean(chances.slice(items.length));
    known.forEach((at, place) => probabilities[at] = clampChance(chances[place]));
    for (const at of unknown) probabilities[at] = clampChance(usual);
  }
  const notices = [
    ...unknownIds(
      "student",
      studentIds,
      pairs.studentIds,
      "and falls back on the population of students",
    ),
    ...unknownIds("item", itemIds, pairs.itemIds, "and falls back on the population of items"),
  ];
  return {
    probabilities,
    ...hasSteps(model) && { expectedMarks: expectedMarks(model, pairs) },
    ...noticed(notices),
  };
}

function expectedMarks(model: TestModel, pairs: Pairs): Float64Array {
  const marks = new Float64Array(pairs.student.length).fill(NaN);
  for (const { student, items, known } of byStudent(model, pairs)) {
    stepChances(model, student, items).forEach((chances, place) => {
      marks[known[place]] = fullMarksAt(model, items[place]) *
        expectedCredit(categoriesAt(model.steps, items[place]), chances);
    });
  }
  return marks;
}

/** One student's pairs. */
interface OwnPairs {
  /** A position in the model, or -1. */
  readonly student: number;
  /** The pairs whose items the model knows, with those items' positions in it; and the others. */
  readonly known: Uint32Array;
  readonly items: number[];
  readonly unknown: Uint32Array;
}

/** So that each student's posterior is drawn once, however their pairs are scattered. */
export function* byStudent({ responses }: SkillModel, pairs: Pairs): Generator<OwnPairs> {
  const students = positionsIn(responses.studentIds, pairs.studentIds);
  const items = positionsIn(responses.itemIds, pairs.itemIds);
  const itemOf = (at: number): number => items[pairs.item[at]];
  const { starts, positions } = groupBy(pairs.student, students.length);
  for (const [who, student] of students.entries()) {
    const own = positions.subarray(starts[who], starts[who + 1]);
    if (own.length === 0) continue;
    const [known, unknown] = [
      own.filter((at) => itemOf(at) >= 0),
      own.filter((at) => itemOf(at) < 0),
    ];
    yield { student, known, items: Array.from(known, itemOf), unknown };
  }
}
