import type { VNode } from "preact";
import type { Analysis, SkillSummary } from "../../analysis/types.ts";
import type { Interval } from "../../models/model.ts";
import { ABOUT_RECURRENCE, describeRecurrence } from "../../models/skill-choice.ts";
import { counted } from "../../text/wording.ts";
import { NamedChart } from "../chart.tsx";
import { qMatrixExcerpt } from "../model/q-matrix.ts";
import { type Column, DataTable, numberColumn, TextTable } from "../table.tsx";
import { decimal, whole } from "./format.ts";

const WORTH = { "yes": "Yes", "with the total": "Only as its level", "no": "No" };

const COLUMNS: Column<SkillSummary>[] = [
  { heading: "Skill", cell: ({ name }) => name, attributes: ({ name }) => ({ title: name }) },
  numberColumn("Items", ({ items }) => whole(items)),
  numberColumn("Students", ({ students }) => whole(students)),
  numberColumn("Mean level", ({ mean }) => decimal(mean, 1)),
  numberColumn("SD", ({ deviation }) => decimal(deviation, 1)),
  numberColumn("Reliability", ({ reliability }) => decimal(reliability)),
];

const RECURRENCE_COLUMN: Column<SkillSummary> = {
  heading: "Recurrence",
  cell: ({ recurrence = 0 }) => (
    <>
      {describeRecurrence(recurrence)} <small>{decimal(recurrence)}</small>
    </>
  ),
};

const SUBSCORE_COLUMNS: Column<SkillSummary>[] = [
  numberColumn("From its items (α)", ({ subscore }) => decimal(subscore?.alpha ?? null)),
  numberColumn("From the total", ({ subscore }) => decimal(subscore?.fromTotal ?? null)),
  numberColumn("From both", ({ subscore }) => decimal(subscore?.fromBoth ?? null)),
  {
    heading: "Worth reporting",
    cell: ({ subscore }) =>
      subscore?.worthReporting ? WORTH[subscore.worthReporting] : "Too little data",
    attributes: ({ subscore }) => subscore?.worthReporting === "no" ? { class: "flag" } : {},
  },
];

export function Skills(
  { analysis: { skills, correlations, correlationIntervals } }: { analysis: Analysis },
): VNode {
  const hasSubscores = skills.some(({ subscore }) => subscore);
  const hasRecurrence = skills.some(({ recurrence }) => recurrence !== undefined);
  const columns = [
    ...COLUMNS,
    ...hasRecurrence ? [RECURRENCE_COLUMN] : [],
    ...hasSubscores ? SUBSCORE_COLUMNS : [],
  ];
  const names = skills.map(({ name }) => name);
  return (
    <>
      {hasRecurrence && <p>{ABOUT_RECURRENCE}</p>}
      <DataTable label="Skills" class="long" rows={skills} columns={columns} />
      <p class="muted">
        Reliability is the share of the differences between students that the answers reveal. It
        includes what a skill borrows from those that it goes with.
        {hasSubscores && " So a skill is worth reporting only if its own items reveal more of it " +
            "than the total score does (Haberman's rule). Where only both together beat the total, " +
            "report its level, which uses both, and not its raw score."}
      </p>
      {correlations && (
        <>
          <h3>Correlations of the skills{correlationIntervals && ", with 90% intervals"}</h3>
          <TextTable
            label="Correlations of the skills"
            cells={[
              ["Skill", ...names.slice(0, -1)],
              ...correlations.map((row, k) => [
                names[k],
                ...row.slice(0, -1).map((r, other) =>
                  other < k ? decimal(r) + reachOf(correlationIntervals?.[k][other]) : ""
                ),
              ]).slice(1),
            ]}
          />
        </>
      )}
    </>
  );
}

function reachOf(interval?: Interval): string {
  return interval ? ` (${decimal(interval.low)} to ${decimal(interval.high)})` : "";
}

export function QMatrix({ analysis }: { analysis: Analysis }): VNode {
  const { skills, items, findings, counts, training } = analysis;
  const excerpt = qMatrixExcerpt(analysis);
  const isPart = excerpt.items.length < counts.items || excerpt.skills.length < skills.length;
  return (
    <>
      <p>
        {training.expertQ
          ? "The Q-matrix that was given, with the difficulty that the answers give each entry."
          : "Which skills each item needs, as learned from the answers. Name a skill after what " +
            "its items share, with Rename in the web app or the rename command."}{" "}
        A stronger colour is a harder demand.
      </p>
      <NamedChart figure="qMatrix" args={[{ skills, items, findings }]} width={970}>
        {isPart &&
          `An excerpt: ${excerpt.items.length} of ${
            counted(counts.items, "item")
          }, and ${excerpt.skills.length} of ${counted(skills.length, "skill")}.`}
      </NamedChart>
    </>
  );
}
