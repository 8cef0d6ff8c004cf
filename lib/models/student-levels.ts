// One student's levels under any model. A large log has no table of everyone's.
import { writeLevels } from "./learning/levels.ts";
import { studentOf } from "./learning/students.ts";
import { memoised } from "./memoised.ts";
import { isLearning } from "./methods.ts";
import {
  emptyEstimates,
  type LearningModel,
  type SkillEstimates,
  type SkillModel,
} from "./model.ts";

const [MOST_ANSWERS, MOST_LEVELS] = [2_000_000, 5_000_000];

/** Whether following all of its students would take more than seconds. */
export function isLargeLog(model: SkillModel): model is LearningModel {
  const { studentIds, item } = model.responses;
  return isLearning(model) &&
    (item.length > MOST_ANSWERS || studentIds.length * model.skills.length > MOST_LEVELS);
}

const latest = /* @__PURE__ */ memoised((model: SkillModel) => ({
  student: -1,
  levels: emptyEstimates(model.skills.length),
}));

/** In each skill. It is quick to ask about the same student again. */
export function levelsOf(model: SkillModel, student: number): SkillEstimates {
  const known = latest(model);
  if (known.student === student) return known.levels;
  const width = model.skills.length;
  if (isLargeLog(model)) {
    writeLevels(studentOf(model, student), known.levels = emptyEstimates(width), 0, width);
  } else {
    const { estimate, low, high } = model.students;
    const own = (all: Float32Array): Float32Array =>
      all.subarray(student * width, (student + 1) * width);
    known.levels = { estimate: own(estimate), low: own(low), high: own(high) };
  }
  known.student = student;
  return known.levels;
}
