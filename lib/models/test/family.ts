// What a family of test models supplies. Scores, findings, tables and the next item are written once
// on top of it.
import type { AnswerRecords } from "../../attempts/views/records.ts";
import type { Interval, ItemDescription, SkillEstimates, TestModel } from "../model.ts";
import type { Posterior } from "./posterior.ts";

/** The marginal log likelihood of a model's own answers, with each step of marks as an item. */
export type FamilyLikelihood<M extends TestModel> = (
  model: M,
  answers: AnswerRecords,
) => { logLikelihood: number; variance: number; parameters: number };

export interface TestFamily<M extends TestModel = TestModel> {
  /** The model's one posterior. Its last draw is shared, so use it without awaiting in between. */
  posterior(model: M): Posterior;
  /** One student's level in each skill, from their posterior's `moments`. */
  levels(model: M, moments: Float32Array): SkillEstimates;
  items(model: M): ItemDescription[];
  /** A skill's true levels among all students, or in one group. */
  population(model: M, skill: number, group?: number): { mean: number; spread: number };
  /** Of two different skills' true levels. */
  correlation(model: M, first: number, second: number): number;
  /** The share of all students who fail an item for lack of one skill that it needs. */
  shareStopped(model: M, item: number, skill: number): number;
  /** Throws the cause if parameters from a file cannot be used. */
  check(model: M): void;

  /** A level's posterior variance. The default takes its interval to be a normal one. */
  levelVariance?(level: Interval): number;
  /** For an anchored model, the anchor test's items, as the posterior numbers them. */
  anchorItems?(model: M): number[] | undefined;
  /** P(correct) for one of the model's students, or -1 for a stranger. The default is the posterior's. */
  chances?(model: M, student: number, items: readonly number[]): number[];
  /** The same for passing each of an item's steps and all before it. */
  stepChances?(model: M, student: number, items: readonly number[]): number[][];
}
