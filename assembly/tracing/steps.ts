// The filter's steps, compiled twice. Most fits keep to four shared factors, and where that size is
// a constant, a step has no loops over them.
import { back } from "./backward";
import { Belief } from "./belief";
import { ask, take } from "./filter";
import { Answer, Model, Step } from "./layout";
import { Sums } from "./question";

const NARROW: usize = 16;

/** Asks a question. If it `isAnswered`, the student then takes the answer in. */
@inline
export function stepForwards(
  model: Model,
  student: Belief,
  answer: Answer,
  step: Step,
  isAnswered: bool,
): void {
  if (model.bytes == NARROW) narrowForwards(model, student, answer, step, isAnswered);
  else wideForwards(model, student, answer, step, isAnswered);
}


@inline
export function stepBackwards(model: Model, step: Step, by: usize, sums: Sums): void {
  if (model.bytes == NARROW) narrowBackwards(model, step, by, sums);
  else wideBackwards(model, step, by, sums);
}

function narrowForwards(
  model: Model,
  student: Belief,
  answer: Answer,
  step: Step,
  isAnswered: bool,
): void {
  ask(model, student, answer, step, NARROW);
  if (isAnswered) take(model, student, step, NARROW);
}

function wideForwards(
  model: Model,
  student: Belief,
  answer: Answer,
  step: Step,
  isAnswered: bool,
): void {
  ask(model, student, answer, step, model.bytes);
  if (isAnswered) take(model, student, step, model.bytes);
}

function narrowBackwards(model: Model, step: Step, by: usize, sums: Sums): void {
  back(model, step, by, sums, NARROW);
}

function wideBackwards(model: Model, step: Step, by: usize, sums: Sums): void {
  back(model, step, by, sums, model.bytes);
}
