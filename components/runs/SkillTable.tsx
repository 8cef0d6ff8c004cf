import type { JSX } from "preact";
import { marksInWords } from "../../lib/analysis/scores/marks.ts";
import type { Measure, Need, StudentLevel, StudentSummary } from "../../lib/analysis/summaries.ts";
import { chance, decimal, interval, share, standing } from "../../lib/charts/report/format.ts";
import { DataTable, numberColumn } from "../../lib/charts/table.tsx";

type Skills = readonly { name: string; mean: number | null }[];

const CONFIDENCE = numberColumn<Need>(
  "Chance that it needs it",
  ({ confidence = 1 }) => chance(confidence),
);

/** A student in each skill, led by what a teacher can read without knowing the scale. */
export function LevelTable(
  { student: { levels, aboveCut }, skills }: { student: StudentSummary; skills: Skills },
): JSX.Element {
  const above = ({ skill }: StudentLevel): string => chance(aboveCut!.skills[skill]);
  return (
    <DataTable<StudentLevel>
      label="Standing in each skill"
      rows={levels}
      columns={[
        { heading: "Skill", cell: ({ skill }) => skills[skill].name },
        numberColumn("Marks", ({ earned }) => marksInWords(earned)),
        numberColumn("Expected on its items", ({ chance }) =>
          chance && <Ranged {...chance} format={share} />),
        numberColumn("Percentile", (level) =>
          standing(level.standing)),
        ...aboveCut ? [numberColumn<StudentLevel>("Above the cut", above)] : [],
        numberColumn("Level", (level) => <Ranged {...level} format={decimal} />),
      ]}
    />
  );
}

export function DifficultyTable(
  { needs, skills }: { needs: readonly Need[]; skills: Skills },
): JSX.Element {
  return (
    <DataTable<Need>
      label="Difficulty in each skill"
      rows={needs}
      columns={[
        { heading: "Skill", cell: ({ skill }) => skills[skill].name },
        numberColumn("Difficulty", (need) => <Ranged {...need} format={decimal} />),
        ...needs.some(({ confidence }) => confidence !== undefined) ? [CONFIDENCE] : [],
        numberColumn("Average student", ({ skill }) => decimal(skills[skill].mean)),
      ]}
    />
  );
}

function Ranged({ format, ...measure }: Measure & { format(value: number): string }): JSX.Element {
  return (
    <>
      {format(measure.estimate)}{" "}
      {measure.low !== null && <small>({interval(measure, format)})</small>}
    </>
  );
}
