// One student's answers, as the sessions take them.
import type { Attempts } from "../attempts/types.ts";
import { positionsIn } from "../attempts/views/records.ts";
import type { SkillModel, TestModel } from "../models/model.ts";
import { fullMarksAt } from "../models/test/overall.ts";
import { InputError } from "../text/errors.ts";
import { listed, quoted } from "../text/wording.ts";

export interface Answer {
  readonly item: string;
  readonly correct: boolean | number;
  /** How much the answer counts; 1 where absent. */
  readonly weight?: number;
}

export interface MarkedAnswer extends Omit<Answer, "correct"> {
  /** From 0 to the item's full marks in the model. */
  readonly mark: number;
}

export function outcomeOf(correct: boolean | number): number {
  if (typeof correct === "boolean" || correct === 0 || correct === 1) return Number(correct);
  throw new InputError(`An answer is true, false, 1 or 0, not ${JSON.stringify(correct)}.`);
}

/** A model of learning also takes a share of the marks. */
export function creditOf(correct: boolean | number): number {
  if (typeof correct === "boolean" || typeof correct === "number" && correct >= 0 && correct <= 1) {
    return Number(correct);
  }
  throw new InputError(
    `An answer is true, false, or a share of the marks from 0 to 1, not ${
      JSON.stringify(correct)
    }.`,
  );
}

export function findGroup({ responses: { groupIds = [] } }: SkillModel, name: string): number {
  if (groupIds.includes(name)) return groupIds.indexOf(name);
  const known = groupIds.length > 0 ? listed(groupIds) : "none";
  throw new InputError(`The model has no group ${quoted(name)}. It has ${known}.`);
}

/** Their answers to the items that the model knows, with the marks that it would have given. */
export function marksOf(model: TestModel, attempts: Attempts, student: number): MarkedAnswer[] {
  const { itemIds, item, correct, credit, weight } = attempts;
  const known = positionsIn(model.responses.itemIds, itemIds);
  const own: number[] = [];
  attempts.student.forEach((who, at) => who === student && known[item[at]] >= 0 && own.push(at));
  return own.map((at) => ({
    item: itemIds[item[at]],
    mark: (credit?.[at] ?? correct[at]) * fullMarksAt(model, known[item[at]]),
    weight: weight?.[at],
  }));
}
