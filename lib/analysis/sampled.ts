// What is said of a large log as a whole rests on a random sample of its students.
import { pickAttempts, positionsIn } from "../attempts/views/records.ts";
import { lazyLevels } from "../models/learning/levels.ts";
import { sequencesOf } from "../models/learning/sequences.ts";
import { newStudent } from "../models/learning/students.ts";
import type { LearningModel, SkillModel } from "../models/model.ts";
import { isLargeLog } from "../models/student-levels.ts";
import { type Notice, notice } from "../notices/notice.ts";
import { counted } from "../text/wording.ts";
import { SAMPLE_LIMITS, sampleStudents } from "./diagnostics/scoresheet.ts";

/** Well under what makes a log large, so that a sample is never sampled again. */
const MOST_LEVELS = 1_000_000;

/** The model itself, or for a large log the same with only a sample of its students and those `named`. */
export function sampled<M extends SkillModel>(model: M, named: readonly string[] = []): M {
  if (!isLargeLog(model)) return model;
  const { responses } = model;
  const mostStudents = Math.min(SAMPLE_LIMITS.mostStudents, MOST_LEVELS / model.skills.length);
  const found = named.length > 0 ? positionsIn(responses.studentIds, named.map(String)) : [];
  const asked = [...found].filter((who) => who >= 0);
  const students = [
    ...new Set([...sampleStudents(model, { ...SAMPLE_LIMITS, mostStudents }), ...asked]),
  ]
    .sort((a, b) => a - b);
  const { first } = sequencesOf(model);
  const positions = Uint32Array.from(
    students.flatMap((who) =>
      Array.from({ length: first[who + 1] - first[who] }, (_, at) => first[who] + at)
    ),
  );
  const picked = pickAttempts(responses, positions);
  const numbers = new Map(students.map((who, at) => [who, at]));
  const { studentNames, group, samplingWeight } = responses;
  const some: LearningModel = {
    ...model,
    responses: {
      ...picked,
      student: picked.student.map((who) => numbers.get(who)!),
      studentIds: students.map((who) => responses.studentIds[who]),
      studentNames: studentNames && students.map((who) => studentNames[who]),
      group: group && Uint16Array.from(students, (who) => group[who]),
      samplingWeight: samplingWeight && Float32Array.from(students, (who) => samplingWeight[who]),
      blanks: undefined,
    },
    students: lazyLevels(() => newStudent(some), () => sequencesOf(some)),
  };
  return some as M;
}

/** What to say of a result that rests on `some`, which `sampled` made of `model`. */
export function aboutSample(model: SkillModel, some: SkillModel): Notice[] {
  const [all, kept] = [model, some].map(({ responses }) => responses.studentIds.length);
  if (kept === all) return [];
  const message = `These figures rest on a random ${kept.toLocaleString("en")} of the ${
    counted(all, "student")
  }. The model was fitted on them all.`;
  return [notice("sampled", "info", message)];
}
