import type { Attempts } from "../attempts/types.ts";
import { pickAttempts } from "../attempts/views/records.ts";
import { noticed } from "../notices/notice.ts";
import { summarised } from "./answer-summary.ts";
import { doubtsAboutFit } from "./cautions.ts";
import { emptyEstimates, type SkillModel } from "./model.ts";

/** Anything else that a file said might be about a student, so it is left out. */
const KEPT = [
  ...["student", "item", "correct", "credit", "time", "skillSet", "quiz"] as const,
  ...["itemIds", "fullMarks", "skillIds", "skillSets", "groupIds", "quizIds"] as const,
] satisfies (keyof Attempts)[];

/**
 * The model with no student's id, name, level or answer, to send to a browser or a colleague. It
 * scores, traces and suggests exactly as the full one, and its size does not grow with the students.
 */
export function withoutStudents<M extends SkillModel>(model: M): M {
  const none = pickAttempts(model.responses, new Uint32Array());
  const kept = KEPT.flatMap((name) => none[name] ? [[name, none[name]]] : []);
  const { seed, epochs, converged, expertQ, heldOut, outdated } = model.training;
  const training = { seed, epochs, converged, expertQ, heldOut, ...outdated && { outdated } };
  return {
    ...model,
    responses: { studentIds: [], ...Object.fromEntries(kept) },
    students: emptyEstimates(0),
    training: { ...training, ...noticed(doubtsAboutFit(training)) },
    shared: {
      passRates: summarised(model, "passRates"),
      courses: summarised(model, "courses"),
      groupSkills: summarised(model, "groupSkills"),
      longestGap: summarised(model, "longestGap"),
    },
  };
}
