// Whether a model of learning's chances and its word "mastered" follow the answers.
import type { Attempts } from "../../lib/attempts/types.ts";
import { MASTERY } from "../../lib/models/learning/mastery.ts";
import { replay, sequencesFor } from "../../lib/models/learning/sequences.ts";
import { newStudent, questionOf } from "../../lib/models/learning/students.ts";
import type { Question } from "../../lib/models/learning/types.ts";
import type { LearningModel } from "../../lib/models/model.ts";

const [MINUTE, DAY] = [60, 86_400];
const LONG_RUN = 4;

/** The worst over the model's skills, for new learners who take a skill's items in turn. */
export function extremeLearners(model: LearningModel) {
  const all = model.responses.itemIds.map((_, item) => questionOf(model, item));
  const worst = { tenWrong: 0, nextAnswer: 0, threeWrong: 0, twentyRight: 1, fall: 0 };
  for (const skill of model.skills.keys()) {
    const own = all.filter(({ skills }) => skills.includes(skill));
    for (const gap of own.length > 0 ? [MINUTE, DAY] : []) {
      const turn = (at: number): [Question, number] => [own[at % own.length], 1e9 + gap * at];
      const [failing, passing] = [newStudent(model), newStudent(model)];
      for (let at = 0; at < 10; at++) {
        failing.answer(turn(at)[0], 0, turn(at)[1]);
        const { estimate } = failing.skillChance(skill);
        if (at >= 2) worst.threeWrong = Math.max(worst.threeWrong, estimate);
      }
      worst.tenWrong = Math.max(worst.tenWrong, failing.skillChance(skill).estimate);
      worst.nextAnswer = Math.max(worst.nextAnswer, failing.chance(...turn(10)));
      for (let at = 0; at < 20; at++) {
        const before = passing.skillChance(skill, turn(at)[1]).estimate;
        passing.answer(turn(at)[0], 1, turn(at)[1]);
        worst.fall = Math.max(worst.fall, before - passing.skillChance(skill).estimate);
      }
      worst.twentyRight = Math.min(worst.twentyRight, passing.skillChance(skill).estimate);
    }
  }
  return worst;
}

/** On other students: the answers in mastered skills, and those after a long run of wrong ones. */
export function laterAnswers(model: LearningModel, attempts: Attempts) {
  const log = sequencesFor(model, attempts);
  let [mastered, right, afterRun, excess] = [0, 0, 0, 0];
  for (const who of attempts.studentIds.keys()) {
    const student = newStudent(model);
    const runs = new Map<number, number>();
    replay(student, log, who, (at, question) => {
      const [skills, time, correct] = [question.skills, log.time?.[at], log.correct[at]];
      for (const skill of skills.filter((skill) => runs.has(skill))) {
        if (student.skillChance(skill, time).estimate < MASTERY) continue;
        mastered++;
        right += correct;
      }
      if (skills.some((skill) => runs.get(skill)! >= LONG_RUN)) {
        afterRun++;
        excess += student.chance(question, time) - correct;
      }
      for (const skill of skills) runs.set(skill, correct ? 0 : (runs.get(skill) ?? 0) + 1);
    });
  }
  return { mastered, rightIfMastered: right / mastered, afterRun, tooHopefulBy: excess / afterRun };
}
