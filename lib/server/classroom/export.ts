// A class's attempts as a table that the readers understand, and as a run.

import type { BankExercise } from "../../banks/bank.ts";
import type { Curriculum } from "../../classroom/curriculum.ts";
import { responseOf, underMendedKey } from "../../classroom/history.ts";
import { weightsOf } from "../../classroom/weights.ts";
import { pause } from "../../tables/bytes.ts";
import { type CsvCell, toCsv } from "../../tables/csv-writer.ts";
import type { Banks } from "../banks/banks.ts";
import { Refusal } from "../http.ts";
import type { LiveRun } from "../runs/types.ts";
import type { Services } from "../services.ts";
import type { AttemptRecord } from "../store/attempts.ts";
import type { Classroom } from "./classroom.ts";
import type { Class } from "./roster.ts";

/** `recency` is not called `weight`, which the readers would apply to first attempts alone. */
const HEADINGS = [
  ...["student", "item", "correct", "recency", "skills", "attempt", "variant", "retry", "verdict"],
  ...["typed", "mistake", "hints", "seconds", "time", "version", "wording"],
  "original_verdict",
];

export type AttemptVerdict = "right" | "wrong" | "gave up" | "after the solution";

export function verdictOf({ answer, afterSolution, correct }: AttemptRecord): AttemptVerdict {
  if (answer === null) return "gave up";
  if (afterSolution) return "after the solution";
  return correct ? "right" : "wrong";
}

/** A row for every attempt. `correct` and `recency` are blank where it is not a response. */
export function attemptsCsv(
  { attempts, banks }: Classroom,
  group: Class,
): ReadableStream<Uint8Array> {
  const learners = group.learners.values();
  const encoder = new TextEncoder();
  return new ReadableStream({
    start: (stream) => stream.enqueue(encoder.encode(toCsv([HEADINGS], { byteOrderMark: true }))),
    async pull(stream): Promise<void> {
      await pause();
      const { value: learner } = learners.next();
      if (!learner) return stream.close();
      const rows = rowsOf(learner.name, attempts.ofLearner(learner.id), banks);
      stream.enqueue(encoder.encode(toCsv(rows)));
    },
  });
}

/** Fits a tracing model to the responses that the profiles rest on. */
export async function openAsRun(services: Services, group: Class): Promise<LiveRun> {
  const { classroom, uploads, runs, queues } = services;
  const learners = [...group.learners.values()];
  const names = new WeakMap<Curriculum, string[]>();
  const headings = ["student", "item", "correct", "skills", "time"];
  const parts = await group.mapLearners(({ name, history: { evidence, curriculum } }) => {
    if (!names.has(curriculum)) names.set(curriculum, distinctTitles(curriculum.exercises));
    const rows = evidence.map(({ item, right, at }) => [
      name,
      names.get(curriculum)![item],
      Number(right),
      skillsCell(curriculum.needs[item].map((skill) => curriculum.skills[skill])),
      new Date(at).toISOString(),
    ]);
    return new Blob([toCsv(rows)]);
  });
  const content = await new Blob([toCsv([headings], { byteOrderMark: true }), ...parts]).bytes();
  if (learners.some(({ id }) => !group.learners.has(id))) {
    throw new Refusal(409, "A learner was deleted just now. Try again.");
  }
  if (!learners.some(({ history }) => history.responses.length > 0)) {
    throw new Refusal(409, "Nobody in this class has answered yet, so there is nothing to fit.");
  }
  queues.runs.checkRoom();
  const { id, name, simulated } = group.record;
  const upload = uploads.add({ name: `${name}.csv`, content }).id;
  classroom.store.noteUpload(id, upload);
  const title = simulated ? `${name} (simulated learners)` : name;
  return runs.start({ kind: "fit", method: "tracing", data: { upload } }, title);
}

function rowsOf(student: string, attempts: AttemptRecord[], banks: Banks): CsvCell[][] {
  const skillsOf = ({ exercise }: AttemptRecord): readonly string[] =>
    banks.exercise(exercise)?.skills ?? [];
  const responses = attempts.filter((attempt) => responseOf(attempt) !== undefined);
  const weights = weightsOf(responses.map(skillsOf)).values();
  return attempts.map((original, at) => {
    const exercise = banks.exercise(original.exercise);
    const attempt = underMendedKey(original, exercise);
    const right = responseOf(attempt);
    return [
      student,
      attempt.exercise,
      ...right === undefined
        ? [null, null]
        : [Number(right), Number(weights.next().value!.toPrecision(4))],
      skillsCell(skillsOf(attempt)),
      at + 1,
      attempt.variant,
      attempt.number - 1,
      verdictOf(attempt),
      attempt.answer && exercise?.fixed
        ? JSON.stringify({ answer: exercise.fixed.describe(attempt.version, attempt.answer) })
        : attempt.answer,
      attempt.mistake,
      attempt.hints,
      attempt.seconds,
      new Date(attempt.at).toISOString(),
      attempt.version,
      exercise?.fixed?.wording(attempt.version) ?? exercise?.title,
      verdictOf(original),
    ];
  });
}

/** Without a bar in it, the readers would split a cell at its commas. */
function skillsCell(skills: readonly string[]): string {
  return skills.join("|") + (skills.length === 1 && skills[0].includes(",") ? "|" : "");
}

function distinctTitles(exercises: readonly BankExercise[]): string[] {
  const byTitle = Map.groupBy(exercises, ({ title }) => title);
  return exercises.map(({ id, title }) =>
    byTitle.get(title)!.length > 1 ? `${title} (${id})` : title
  );
}
