import type { JSX } from "preact";
import { type BankExercise, OTHER_MISTAKE } from "../../lib/banks/bank.ts";
import { underMendedKey } from "../../lib/classroom/history.ts";
import type { Banks } from "../../lib/server/banks/banks.ts";
import { type AttemptVerdict, verdictOf } from "../../lib/server/classroom/export.ts";
import type { AttemptRecord } from "../../lib/server/store/attempts.ts";
import { DataTable, numberColumn } from "../../lib/charts/table.tsx";
import { shortened } from "../../lib/text/wording.ts";
import { age } from "../runs/format.ts";

const LONGEST_WORDING = 60;
const TONES: Record<AttemptVerdict, string> = {
  "right": "success",
  "wrong": "danger",
  "gave up": "warning",
  "after the solution": "",
};

export function AttemptTable(
  { attempts, now, banks }: { attempts: readonly AttemptRecord[]; now: number; banks: Banks },
): JSX.Element {
  return (
    <DataTable<AttemptRecord>
      label="Attempts"
      class="scroll attempts"
      rows={attempts}
      columns={[
        {
          heading: "Exercise",
          cell: (attempt) => asked(attempt, banks.exercise(attempt.exercise)),
        },
        {
          heading: "Result",
          cell: (attempt) => (
            <Result attempt={attempt} exercise={banks.exercise(attempt.exercise)} />
          ),
        },
        {
          heading: "Answer",
          cell: ({ exercise, version, answer }) => (
            <span class="answer">
              {answer && (banks.exercise(exercise)?.fixed?.describe(version, answer) ??
                Object.values(JSON.parse(answer)).join("; "))}
            </span>
          ),
        },
        { heading: "When", cell: ({ at }) => age(at, now) },
        numberColumn("Try", ({ number }) => number),
        numberColumn("Hints", ({ hints }) => hints),
        numberColumn("Seconds", ({ seconds }) => Math.round(seconds)),
      ]}
    />
  );
}

/** The question as it was then. */
function asked({ exercise: id, version }: AttemptRecord, exercise?: BankExercise): string {
  const wording = exercise?.fixed?.wording(version);
  if (wording === undefined) return exercise?.title ?? id;
  return shortened(wording, LONGEST_WORDING).toWellFormed() +
    (version < exercise!.version ? ` (version ${version})` : "");
}

function Result(
  { attempt, exercise }: { attempt: AttemptRecord; exercise?: BankExercise },
): JSX.Element {
  const [verdict, original] = [underMendedKey(attempt, exercise), attempt].map(verdictOf);
  const mistake = exercise?.varies && attempt.mistake && attempt.mistake !== OTHER_MISTAKE &&
    exercise.nameMistake(attempt.mistake);
  return (
    <>
      <span class={`badge ${TONES[verdict]}`}>{verdict}</span> {mistake}
      {verdict !== original && <small>marked {original} before the key was mended</small>}
    </>
  );
}
