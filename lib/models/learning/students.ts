// Live students of any model of learning, and their saved states.
import CRC32 from "crc-32";
import * as v from "valibot";
import { InputError } from "../../text/errors.ts";
import { memoised } from "../memoised.ts";
import { isLearning } from "../methods.ts";
import type { LearningModel, SkillModel } from "../model.ts";
import { masteryOf } from "./mastery.ts";
import { Progress } from "./progress.ts";
import { replay, sequencesOf } from "./sequences.ts";
import { tracerOf } from "./tracers.ts";
import type { LiveStudent, Question } from "./types.ts";

const STATE_VERSION = 2;

/** Plain JSON. It grows with the skills and items that the student has met, not with their answers. */
export interface SavedStudent {
  readonly version: number;
  /** Checksums of the model's parameters, and of `numbers`. */
  readonly model: number;
  readonly check: number;
  readonly numbers: readonly number[];
}

/** For what only a model of learning can do. */
export function asLearning(model: SkillModel): LearningModel {
  if (isLearning(model)) return model;
  throw new InputError(
    `A ${model.method} model takes each student to stay the same. To follow learning, fit with the tracing method.`,
  );
}

/** One of the model's items, with its usual skills. */
export function questionOf({ responses, usualSet }: LearningModel, item: number): Question {
  return { item, skills: responses.skillSets![usualSet[item]] };
}

/** A student who has answered nothing. */
export function newStudent(model: LearningModel): LiveStudent {
  return tracerOf(model).student(model.learned);
}

/** The same, with a record of what they are asked and what they master. */
export function newProgress(model: LearningModel, student = newStudent(model)): Progress {
  return new Progress(student, masteryOf(model));
}

/** One of the model's own students, by position, after all their answers. */
export function studentOf(model: LearningModel, who: number): LiveStudent {
  return replay(newStudent(model), sequencesOf(model), who);
}

export function saveStudent(model: LearningModel, student: LiveStudent): SavedStudent {
  const numbers = student.save();
  return {
    version: STATE_VERSION,
    model: fingerprint(model.learned),
    check: checksum(numbers),
    numbers,
  };
}

/** Whether a saved state claims to be under the model's parameters. It may still be damaged. */
export function isSavedUnder(model: LearningModel, saved: unknown): boolean {
  return (Object(saved).model ?? fingerprint(model.learned)) === fingerprint(model.learned);
}

export function restoreStudent(model: LearningModel, saved: unknown): LiveStudent {
  const tracer = tracerOf(model);
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(STATE_VERSION)) }), saved)) {
    throw new InputError(
      `The saved state has version ${saved.version}, which needs a newer Skillspace.`,
    );
  }
  const schema = v.object({
    version: v.number(),
    model: v.number(),
    check: v.number(),
    numbers: v.array(v.number()),
  });
  if (!v.is(schema, saved) || saved.check !== checksum(saved.numbers)) {
    throw new InputError("This is not a student's saved state, or it is damaged.");
  }
  if (saved.model !== fingerprint(model.learned)) {
    throw new InputError(
      "The state was saved under another model. After a new fit, give the student's answers again.",
    );
  }
  const upgraded = saved.version === 1 && tracer.fromVersion1?.(model.learned, saved.numbers);
  return tracer.student(model.learned, upgraded || saved.numbers);
}

/** It is taken of the text, in which 0 and −0 are alike. */
function checksum(numbers: readonly number[]): number {
  return CRC32.bstr(numbers.join()) >>> 0;
}

export const fingerprint: (learned: object) => number = /* @__PURE__ */ memoised((learned) =>
  (learned as { formerFingerprint?: number }).formerFingerprint ??
    Object.entries(learned).sort(([a], [b]) => a < b ? -1 : 1).reduce(
        (crc, [, part]) =>
          ArrayBuffer.isView(part)
            ? CRC32.buf(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), crc)
            : CRC32.str(JSON.stringify(part), crc),
        0,
      ) >>> 0
);
