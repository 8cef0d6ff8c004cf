// One student, one question at a time.
import { Belief } from "./belief";
import { skillViewOf, viewOf } from "./filter";
import { Answer, Model, Need, Step } from "./layout";
import { stepForwards } from "./steps";

/** Where the caller lays a student and a question, and reads the results. */
@unmanaged
export class Live {
  model: usize;
  student: usize; // Belief
  answer: usize; // Answer
  step: usize; // Step
  /** θ − β for the question's first skill, and its variance from that skill's factors and the shared. */
  margin: f32;
  ownVariance: f32;
  sharedVariance: f32;
  /** How many questions have been added since `finishSkill`, which leaves its results below. */
  added: f32;
  /** Over those questions, the sums of each regime's chance, and of the filter's at [low, middle, high] θ. */
  chances: v128;
  ends: v128;
  estimate: f32;
  low: f32;
  high: f32;
  /** A second `Step`, for `noteItem`. */
  spareStep: usize;
}

/** Returns the question's chance. If it `isAnswered`, the student then takes the answer in. */
export function askLive(live: Live, isAnswered: bool): f32 {
  const model = changetype<Model>(live.model);
  const student = changetype<Belief>(live.student);
  const step = changetype<Step>(live.step);
  stepForwards(model, student, changetype<Answer>(live.answer), step, isAnswered);
  const need = changetype<Need>(step.needs);
  live.margin = need.margin;
  live.ownVariance = skillViewOf(need).variance;
  live.sharedVariance = viewOf(step).variance;
  return step.prediction;
}
