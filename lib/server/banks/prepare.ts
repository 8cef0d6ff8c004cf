// Checks and typesets questions before they are stored. It is a job, since either can take seconds.

import { deflateSync, strToU8 } from "fflate";
import * as v from "valibot";
import { checkCount, checkQuestion, QUESTION } from "../../banks/check.ts";
import { type Pictures, pictureTaker } from "../../banks/pictures.ts";
import { BANK_LIMITS, hasFormulas, type Question } from "../../banks/question.ts";
import { typesetQuestion } from "../../banks/text/typeset.ts";
import { InputError } from "../../text/errors.ts";
import { parseJson } from "../http.ts";
import type { TypesetRecord } from "../store/banks.ts";

const QUESTIONS = v.array(QUESTION);

/** The requests that carry questions. */
const BODIES = {
  bank: v.strictObject({ name: v.string(), questions: v.optional(QUESTIONS, []) }),
  questions: v.strictObject({ questions: QUESTIONS }),
  edit: v.pipe(
    v.strictObject({ question: QUESTION, version: v.optional(v.number()) }),
    v.transform(({ question, version }) => ({ questions: [question], version })),
  ),
  question: v.pipe(QUESTION, v.transform((question) => ({ questions: [question] }))),
};

export type BodyKind = keyof typeof BODIES;

export interface PreparedQuestion {
  readonly question: Question;
  /** Absent where it has no formula. */
  readonly typeset?: TypesetRecord;
}

export interface Prepared {
  readonly questions: readonly PreparedQuestion[];
  readonly pictures: Pictures;
  readonly name?: string;
  readonly version?: number;
}

export function prepareQuestions({ kind, body }: { kind: BodyKind; body: Uint8Array }): Prepared {
  const { questions: drafts, ...rest } = parseJson(body, BODIES[kind]);
  checkCount(drafts.length, "question", BANK_LIMITS.questions, "The request has");
  const pictures: Pictures = new Map();
  const takePictures = pictureTaker(pictures);
  const checked = drafts.map((draft, at) => {
    try {
      return checkQuestion(takePictures(draft));
    } catch (cause) {
      if (drafts.length === 1 || !(cause instanceof InputError)) throw cause;
      throw new InputError(`Question ${at + 1}: ${cause.message}`, { cause });
    }
  });
  const records = typesetRecords(checked);
  const questions = checked.map((question, at) => ({ question, typeset: records[at] }));
  return { ...rest, questions, pictures };
}

export function typesetRecords(questions: readonly Question[]): (TypesetRecord | undefined)[] {
  return questions.map((question) => {
    if (!hasFormulas(question)) return undefined;
    const { html, ...summary } = typesetQuestion(question);
    const packed = deflateSync(strToU8(JSON.stringify(html())), { level: 1 });
    return { summary: JSON.stringify(summary), html: packed };
  });
}
