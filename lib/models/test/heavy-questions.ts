// A question that carries many of a test's marks, as an essay does, also tests something of its own.
// The skills count it as one answer among many, so alone they can stray far from the marks earned.
import type { AnswerRecords } from "../../attempts/views/records.ts";
import { categoriesAt, expectedCredit } from "../../attempts/views/steps.ts";
import { mean, sum } from "../../statistics/moments.ts";
import { memoised } from "../memoised.ts";
import type { TestModel } from "../model.ts";
import { fullMarksAt } from "./overall.ts";

/** What a student's marks on heavy questions add to their expected share of the marks, and to its variance. */
export interface OwnPart {
  readonly shift: number;
  readonly variance: number;
}

/** A question is heavy from this many times the mean full marks. */
const HEAVY = 2;
/** Of what the skills leave unexplained in the heaviest question, the share that would recur. */
const RECURRING = 0.75;

/** By heavy item: λ = RECURRING · (1 − HEAVY · mean marks / its marks). */
const recurringShares = /* @__PURE__ */ memoised(({ responses: { fullMarks } }: TestModel) => {
  const least = fullMarks ? HEAVY * mean(fullMarks) : Infinity;
  const shares = Array.from(fullMarks ?? [], (marks) => RECURRING * (1 - least / marks));
  return new Map([...shares.entries()].filter(([, share]) => share > 0));
});

/**
 * A true score on such a question is the skills' expectation plus λ times the student's residual
 * (Kelley's formula). One sitting cannot show what recurs, and if nothing does the whole shift is
 * error. At even odds of that, the variance grows by half of the shift's.
 */
export function ownPart(
  model: TestModel,
  { firstResponse, item, correct, credit, weight }: AnswerRecords,
  student: number,
  items: readonly number[],
  stepChancesOf: (item: number) => number[],
): OwnPart {
  const shares = recurringShares(model);
  let [shift, variance] = [0, 0];
  if (shares.size === 0) return { shift, variance };
  const total = sum(items.map((one) => fullMarksAt(model, one)));
  const earned = new Map<number, number>();
  for (let at = firstResponse[student]; at < firstResponse[student + 1]; at++) {
    if (shares.has(item[at]) && weight?.[at] !== 0) earned.set(item[at], (credit ?? correct)[at]);
  }
  for (const heavy of items.filter((one) => earned.has(one))) {
    const [categories, reaches] = [categoriesAt(model.steps, heavy), stepChancesOf(heavy)];
    const squares = categories.map((step) => ({ ...step, earned: step.earned ** 2 }));
    const expected = expectedCredit(categories, reaches);
    const pull = shares.get(heavy)! * fullMarksAt(model, heavy) / total;
    shift += pull * (earned.get(heavy)! - expected);
    variance += pull ** 2 * Math.max(0, expectedCredit(squares, reaches) - expected ** 2) / 2;
  }
  return { shift, variance };
}
