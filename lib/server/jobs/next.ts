import { momentOf } from "../../analysis/learning/dates.ts";
import { doubtsAboutFit } from "../../models/cautions.ts";
import { findStudent } from "../../models/lookup.ts";
import { isLearning } from "../../models/methods.ts";
import type { SkillModel } from "../../models/model.ts";
import { type Noticed, noticed } from "../../notices/notice.ts";
import type { Answer, MarkedAnswer } from "../../practice/answers.ts";
import { LearningSession } from "../../practice/learning-session.ts";
import { nextItems } from "../../practice/next.ts";
import { AdaptiveSession } from "../../practice/session.ts";
import type { NextOptions, Suggestion } from "../../practice/suggestion.ts";
import { InputError } from "../../text/errors.ts";
import { validate } from "../http.ts";
import { ASKING } from "../runs/request.ts";

type Given = readonly (Answer | MarkedAnswer)[];

interface Question extends NextOptions {
  readonly model: SkillModel;
  /** One of the model's students, for whom `date` may stand for `time`. */
  readonly student?: string;
  readonly date?: string;
  /** Or else someone's answers so far, and their group. */
  readonly answers?: Given;
  readonly group?: string;
}

export function suggestItems(
  question: Question,
): { items: Suggestion[] } & Noticed {
  const { model, student, date, answers = [], group, ...options } = question;
  const doubts = doubtsAboutFit(model.training);
  if (student === undefined) {
    return { items: sessionAfter(model, answers, group).next(options), ...noticed(doubts) };
  }
  const who = findStudent(model, student);
  const moment = date === undefined ? undefined : momentOf(model, date, [who]);
  const time = moment?.timeFor(who) ?? options.time;
  return {
    items: nextItems(model, student, { ...options, time }),
    ...noticed([...doubts, ...moment?.notices ?? []]),
  };
}

function sessionAfter(
  model: SkillModel,
  answers: Given,
  group?: string,
): AdaptiveSession | LearningSession {
  if (!isLearning(model)) return new AdaptiveSession(model, answers, { group });
  const session = new LearningSession(model);
  for (const answer of answers) {
    if (!("correct" in answer)) {
      throw new InputError('A model of learning takes "correct", not "mark".');
    }
    session.answer(answer.item, answer.correct, validate(ASKING, answer));
  }
  return session;
}
