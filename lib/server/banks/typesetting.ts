// The server's side of typesetting: it asks a job for the work, and reads what was stored.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import katex from "katex";
import { BANK_LIMITS, hasFormulas, type Question } from "../../banks/question.ts";
import { NOT_TYPESET, type Typeset } from "../../banks/text/display.ts";
import { InputError } from "../../text/errors.ts";
import { readBody, Refusal } from "../http.ts";
import type { JobQueue } from "../jobs/queue.ts";
import type { BankStore, QuestionRecord, TypesetRecord } from "../store/banks.ts";
import { type BodyKind, type Prepared, prepareQuestions } from "./prepare.ts";

/** Raise the last number when `text/typeset.ts` gives other HTML, and all is typeset again. */
export const TYPESETTER = `KaTeX ${katex.version} 2`;

/** JSON spells out every field, so it is longer than the file that it came from. */
const BODY_BYTES = 1.2 * BANK_LIMITS.fileBytes;
/** A body this short, with no sign of a formula, is not worth a process. */
const SHORT_BODY = 20_000;
const JOB_SECONDS = 300;
const QUESTIONS_A_JOB = 200;

export async function readQuestions(
  request: Request,
  kind: BodyKind,
  queue: JobQueue,
): Promise<Prepared> {
  const input = { kind, body: await readBody(request, BODY_BYTES) };
  const isPlain = input.body.length < SHORT_BODY && !/[$\\]/.test(strFromU8(input.body));
  if (isPlain) return prepareQuestions(input);
  return await inTime((signal) => queue.run("prepareQuestions", () => input, { signal }));
}

export async function inTime<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(1000 * JOB_SECONDS);
  try {
    return await job(signal);
  } catch (cause) {
    if (!signal.aborted) throw cause;
    throw new InputError(`The questions took over ${JOB_SECONDS} s to read. Send them in parts.`);
  }
}

/** `load` is not called until a formula is shown. */
export function typesetFrom(
  load: <Part extends keyof TypesetRecord>(part: Part) => TypesetRecord[Part] | undefined,
): Typeset {
  let loaded: Omit<Typeset, "html"> | undefined;
  const summary = (): Omit<Typeset, "html"> =>
    loaded ??= JSON.parse(load("summary") ?? "null") ?? NOT_TYPESET;
  return {
    html(): ReturnType<Typeset["html"]> {
      const packed = load("html");
      return packed ? JSON.parse(strFromU8(inflateSync(packed))) : {};
    },
    get lines(): Typeset["lines"] {
      return summary().lines;
    },
    get notes(): Typeset["notes"] {
      return summary().notes;
    },
  };
}

/**
 * Typesets what an earlier release stored, and gives the ids of those questions, some at a time. A
 * question that kills its job stays as text, and is not tried again.
 */
export async function* typesetMissing(
  records: Iterable<QuestionRecord>,
  store: BankStore,
  queue: JobQueue,
): AsyncGenerator<string[]> {
  const missing = [...records].flatMap(({ id, bank, versions }) =>
    versions.map((question, at) => ({ id, version: at + 1, question }))
      .filter(({ version, question }) =>
        bank !== null && store.typeset(id, version, "summary") === undefined &&
        hasFormulas(question)
      )
  );
  for (let at = 0; at < missing.length; at += QUESTIONS_A_JOB) {
    const some = missing.slice(at, at + QUESTIONS_A_JOB);
    const made = await typesetOrSplit(some.map(({ question }) => question), queue);
    some.forEach(({ id, version }, at) => store.saveTypeset(id, version, made[at]!));
    yield some.map(({ id }) => id);
  }
}

async function typesetOrSplit(
  questions: Question[],
  queue: JobQueue,
): Promise<(TypesetRecord | undefined)[]> {
  try {
    return await inTime((signal) => queue.run("typeset", () => questions, { signal }));
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof Refusal) throw error;
    if (questions.length === 1) {
      const notes = ["Its formulas could not be typeset, and are shown as typed."];
      return [{ summary: JSON.stringify({ lines: {}, notes }), html: deflateSync(strToU8("{}")) }];
    }
    const later = questions.splice(questions.length >> 1);
    return [...await typesetOrSplit(questions, queue), ...await typesetOrSplit(later, queue)];
  }
}
