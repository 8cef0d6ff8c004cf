// A model as its file holds it, and the checks that keep a damaged one away from the kernels.
import * as v from "valibot";
import { checkResponses } from "../../attempts/views/records.ts";
import { MOST_SKILLS } from "../../settings/fitting.ts";
import { checkLearning } from "../learning/apply.ts";
import { lazyLevels } from "../learning/levels.ts";
import { sequencesOf } from "../learning/sequences.ts";
import { newStudent } from "../learning/students.ts";
import { isLearning, METHODS } from "../methods.ts";
import type { SkillModel } from "../model.ts";
import { familyOf } from "../test/families.ts";
import { checkTables } from "./check-tables.ts";
import { packAnswers, unpackAnswers } from "./packed-answers.ts";

export function toStored(model: SkillModel): unknown {
  const { student, item: _item, correct: _correct, ...rest } = model.responses;
  const packed = packAnswers(model.responses);
  // A model of learning works its levels out from its answers, except that an outdated one keeps its own.
  const students = isLearning(model) && !model.training.outdated ? undefined : model.students;
  return { ...model, students, responses: { ...rest, count: student.length, packed } };
}

/** Fields that this release does not know are kept, so that saving again loses none. */
export function fromStored(stored: unknown): SkillModel {
  const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
  const names = v.pipe(v.array(v.string()), v.minLength(1));
  const packed = v.instance(Uint8Array);
  const loss = { responses: count, logLoss: v.number(), itemMeansLogLoss: v.number() };
  const schema = v.object({
    method: v.picklist(METHODS),
    skills: names,
    responses: v.object({ studentIds: v.array(v.string()), itemIds: names, count, packed }),
    training: v.object({
      seed: count,
      epochs: count,
      converged: v.boolean(),
      expertQ: v.boolean(),
      heldOut: v.nullable(v.object(loss)),
      warnings: v.array(v.string()),
      notices: v.optional(
        v.array(v.object({ kind: v.string(), message: v.string(), skills: v.array(v.string()) })),
      ),
    }),
  });
  v.assert(schema, stored);
  const { count: length, packed: bytes, ...rest } = stored.responses;
  const { studentIds, itemIds } = rest;
  const answers = unpackAnswers(bytes, studentIds.length, itemIds.length, length);
  const model = { ...stored, responses: { ...rest, ...answers } } as unknown as SkillModel;

  const skills = model.skills.length;
  checkResponses(model.responses);
  if (model.students || !isLearning(model)) {
    checkTables(model.students, ["estimate", "low", "high"], studentIds.length * skills);
  }
  if (isLearning(model)) {
    checkLearning(model);
    const students = model.students ??
      lazyLevels(() => newStudent(model), () => sequencesOf(model));
    return { ...model, students };
  }
  if (skills > MOST_SKILLS) throw new Error("it has too many skills");
  familyOf(model).check(model);
  return model;
}
