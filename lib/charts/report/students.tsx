import type { VNode } from "preact";
import { FAR_FROM_MARKS, isFarFromMarks } from "../../analysis/scores/marks.ts";
import { MOST_PROFILE_SKILLS, type StudentSummary } from "../../analysis/summaries.ts";
import type { Analysis } from "../../analysis/types.ts";
import { can } from "../../models/methods.ts";
import { Chart } from "../chart.tsx";
import { Key } from "../key.tsx";
import { profileFigure } from "../model/profile.ts";
import { COLOURS } from "../palette.ts";
import { DataTable } from "../table.tsx";
import { studentColumns } from "./student-columns.tsx";

/** So few students each get a chart as well as a row. */
const MOST_CHARTS = 12;
/** Further rows are folded away in pages, which a browser lays out only when they are opened. */
const PAGE_LENGTH = 300;

export function Students({ analysis }: { analysis: Analysis }): VNode {
  const { students, skills } = analysis;
  const columns = studentColumns(analysis);
  const kind = skills.length > MOST_PROFILE_SKILLS ? "long extremes" : "long";
  const table = (page: readonly StudentSummary[]): VNode => (
    <DataTable label={`Students from ${page[0]?.id}`} class={kind} rows={page} columns={columns} />
  );
  const pages = Array.from(
    { length: Math.ceil(students.length / PAGE_LENGTH) },
    (_, page) => students.slice(page * PAGE_LENGTH, (page + 1) * PAGE_LENGTH),
  );
  return (
    <>
      <StudentsKey analysis={analysis} />
      {table(pages[0] ?? [])}
      {pages.slice(1).map((page) => (
        <details key={page[0].id}>
          <summary>{page[0].id} to {page.at(-1)!.id}</summary>
          {table(page)}
        </details>
      ))}
      {students.length <= MOST_CHARTS && skills.length > 1 && (
        <div class="grid">
          {students.map((student) => (
            <Chart
              key={student.id}
              figure={profileFigure(student, skills)}
              width={400}
              title={student.name ?? student.id}
            />
          ))}
        </div>
      )}
    </>
  );
}

/** How to read `studentColumns`. */
export function StudentsKey({ analysis }: { analysis: Analysis }): VNode {
  return (
    <>
      <p>{describeScores(analysis)}</p>
      {can(analysis, "giveIntervals") && (
        <Key
          entries={[
            { label: "Surely below average", colour: COLOURS.orange, shape: "square" },
            { label: "May be average", colour: COLOURS.blue, shape: "square" },
            { label: "Surely above", colour: COLOURS.green, shape: "square" },
          ]}
        />
      )}
    </>
  );
}

function describeScores(analysis: Analysis): string {
  const { students: [first], skills, fullMarks } = analysis;
  return [
    first?.anchorScore &&
    "The anchor score is the share of the earlier test's marks that a student is " +
      "expected to earn: use it to compare students who sat different forms.",
    fullMarks
      ? `Expected marks are what a student would average on all items, out of ${+fullMarks.toFixed(
        2,
      )}.`
      : "Overall is the share of all items that a student is expected to get right.",
    fullMarks && analysis.students.some(({ overall, earned }) => isFarFromMarks(overall, earned)) &&
    FAR_FROM_MARKS,
    skills.length > 1 && first?.levels[0]?.chance &&
    "Under each skill is their expected score on its items, their percentile in it (the 80th is ahead of 80% of these students), " +
      "and the marks that they earned there.",
    skills.length > MOST_PROFILE_SKILLS && "Only their weakest and strongest skills are shown.",
    can(analysis, "giveIntervals") && "A band is a 90% interval: a wide one means little evidence.",
  ].filter(Boolean).join(" ");
}
