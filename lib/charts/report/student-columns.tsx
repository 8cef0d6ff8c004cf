import { decidingChance } from "../../analysis/cut.ts";
import { isFarFromMarks, marksInWords } from "../../analysis/scores/marks.ts";
import {
  type Measure,
  MOST_PROFILE_SKILLS,
  type StudentLevel,
  type StudentSummary,
} from "../../analysis/summaries.ts";
import type { Analysis } from "../../analysis/types.ts";
import { chanceInWords } from "../../models/learning/progress.ts";
import { percent, shortened } from "../../text/wording.ts";
import { type Column, numberColumn } from "../table.tsx";
import { chance, interval, level, standing, whole } from "./format.ts";
import { Id } from "./links.tsx";

/** Scores that a teacher can read lead. What does not apply has no column. */
export function studentColumns(analysis: Analysis): Column<StudentSummary>[] {
  return [...scoreColumns(analysis), ...skillColumns(analysis)];
}

function scoreColumns(
  { students, findings, fullMarks, skills }: Analysis,
): Column<StudentSummary>[] {
  const misfits = new Set(findings.flatMap(({ students }) => students));
  const has = (part: keyof StudentSummary): boolean => students.some((student) => student[part]);
  const score = (
    heading: string,
    part: "anchorScore" | "marks" | "overall",
    full = 1,
    format = percent,
  ): Column<StudentSummary> => ({
    heading,
    cell: (student) => (
      <>
        {format(student[part]!.estimate)}
        {part === "marks" && isFarFromMarks(student.overall, student.earned) && (
          <small class="flag">far from marks</small>
        )}
      </>
    ),
    attributes: (student) => ({
      class: skills.length === 1 ? contrast(student.levels[0], skills[0].mean) : "plain",
      ...bar(student[part]!, full, format),
    }),
  });
  const columns: (Column<StudentSummary> | false)[] = [
    {
      heading: "Student",
      cell: ({ id, name }) => (
        <>
          <Id kind="student" id={id} /> {name}{" "}
          {misfits.has(id) && <small class="flag">misfit</small>}
        </>
      ),
    },
    has("group") && { heading: "Group", cell: ({ group }) => group },
    numberColumn("Marks", ({ earned }) => (
      <>
        {marksInWords(earned)}
        {earned.blank > 0 && <small>{` (${earned.blank} blank)`}</small>}
        {earned.unsure > 0 && <small>{` (and ${earned.unsure} empty)`}</small>}
      </>
    )),
    has("aboveCut") && {
      heading: "Decision",
      cell: ({ aboveCut }) => aboveCut!.decision,
      attributes: ({ aboveCut }) =>
        ["above", "below"].includes(aboveCut!.decision) ? {} : { class: "flag" },
    },
    has("anchorScore") && score("Anchor score", "anchorScore"),
    fullMarks ? score("Expected marks", "marks", fullMarks, level) : score("Overall", "overall"),
    has("aboveCut") &&
    numberColumn("Chance above the cut", ({ aboveCut }) => chance(decidingChance(aboveCut!))),
    skills.length === 1 && numberColumn("Percentile", ({ levels }) => standing(levels[0].standing)),
    numberColumn("Answers", ({ answers }) => whole(answers)),
  ];
  return columns.filter((column) => column !== false);
}

function skillColumns({ skills, learning }: Analysis): Column<StudentSummary>[] {
  const inWords = learning ? chanceInWords : percent;
  if (skills.length === 1) return [];
  const isExtremes = skills.length > MOST_PROFILE_SKILLS;
  const headings = isExtremes
    ? ["Weakest", "Second weakest", "Second strongest", "Strongest"]
    : skills.map(({ name }) => name);
  return headings.map((heading, at) => {
    const levelOf = ({ levels }: StudentSummary): StudentLevel | undefined =>
      (isExtremes ? atBothEnds(levels, headings.length) : levels)[at];
    return {
      heading,
      cell(student) {
        const own = levelOf(student);
        return own && (
          <>
            {isExtremes && `${shortened(skills[own.skill].name, 20)} `}
            {own.chance ? inWords(own.chance.estimate) : level(own.estimate)}
            {own.standing !== undefined && <small>{` ${standing(own.standing)}`}</small>}
            <small class="earned">{` ${marksInWords(own.earned)}`}</small>
          </>
        );
      },
      attributes(student) {
        const own = levelOf(student);
        if (!own?.chance) return {};
        return { class: contrast(own, skills[own.skill].mean), ...bar(own.chance, 1, inWords) };
      },
    };
  });
}

function bar(
  measure: Measure,
  full: number,
  format: (value: number) => string,
): { style: string; title?: string } {
  const { estimate, low, high } = measure;
  const at = (value: number): number => Math.round((100 * value) / full);
  const band = low === null || high === null ? "" : `;--l:${at(low)};--h:${at(high)}`;
  return { style: `--e:${at(estimate)}${band}`, title: interval(measure, format) || undefined };
}

function contrast({ low, high }: Measure, average: number | null): string | undefined {
  if (low === null || high === null || average === null) return undefined;
  return high < average ? "weak" : low > average ? "strong" : undefined;
}

/** Fewer values than places leave the gap in the middle. */
function atBothEnds<T>(values: readonly T[], places: number): (T | undefined)[] {
  const half = Math.ceil(values.length / 2);
  const gap = Array.from({ length: places - values.length }, () => undefined);
  return [...values.slice(0, half), ...gap, ...values.slice(half)];
}
