// One student's answers, as the sessions take them.
import type { Attempts } from "../attempts/types.ts";
import { positionsIn } from "../attempts/views/records.ts";
import type { SkillModel } from "../models/model.ts";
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

export function fullMarksOf({ responses }: SkillModel, item: number): number {
  return responses.fullMarks?.[item] ?? 1;
}

export function findGroup({ responses: { groupIds = [] } }: SkillModel, name: string): number {
  if (groupIds.includes(name)) return groupIds.indexOf(name);
  const known = groupIds.length > 0 ? listed(groupIds) : "none";
  throw new InputError(`The model has no group ${quoted(name)}. It has ${known}.`);
}

export function answersOf(responses: Attempts, student: number): Answer[] {
  const { itemIds, item, correct, weight } = responses;
  return positionsOf(responses, student)
    .map((at) => ({ item: itemIds[item[at]], correct: correct[at], weight: weight?.[at] }));
}

/** Their answers to the items that the model knows, with the marks that it would have given. */
export function marksOf(model: SkillModel, attempts: Attempts, student: number): MarkedAnswer[] {
  const { itemIds, item, correct, credit, weight } = attempts;
  const known = positionsIn(model.responses.itemIds, itemIds);
  return positionsOf(attempts, student).filter((at) => known[item[at]] >= 0).map((at) => ({
    item: itemIds[item[at]],
    mark: (credit?.[at] ?? correct[at]) * fullMarksOf(model, known[item[at]]),
    weight: weight?.[at],
  }));
}

function positionsOf({ student }: Attempts, wanted: number): number[] {
  const positions = [];
  for (let at = 0; at < student.length; at++) if (student[at] === wanted) positions.push(at);
  return positions;
}
