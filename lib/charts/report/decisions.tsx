import type { VNode } from "preact";
import { type Classification, describeMastery } from "../../analysis/scores/mastery.ts";
import type { Analysis } from "../../analysis/types.ts";
import { percent } from "../../text/wording.ts";
import { type Column, DataTable, numberColumn } from "../table.tsx";
import { share, whole } from "./format.ts";
import { Id } from "./links.tsx";

/** More than these are left to the table of students. */
const MOST_NAMED = 40;

const COLUMNS: Column<Classification & { name: string }>[] = [
  { heading: "Cut on", cell: ({ name }) => name },
  numberColumn("Surely above", ({ above }) => percent(above)),
  numberColumn("Too close to call", ({ tooClose }) => percent(tooClose)),
  numberColumn("Surely below", ({ below }) => percent(below)),
  numberColumn("Expected accuracy", ({ accuracy }) => share(accuracy)),
];

export function Decisions(
  { analysis: { mastery, skills, students } }: { analysis: Analysis },
): VNode {
  const { overall, anchor, skills: bySkill } = mastery!;
  const rows = [
    ...anchor ? [{ name: "The anchor test", ...anchor }] : [],
    { name: "The whole test", ...overall },
    ...skills.flatMap(({ name }, k) =>
      skills.length > 1 && bySkill[k] ? { name, ...bySkill[k] } : []
    ),
  ];
  const close = students.filter(({ aboveCut }) =>
    aboveCut && aboveCut.decision === "too close to call"
  );
  return (
    <>
      <p>{describeMastery(mastery!)}</p>

      {rows.length > 1 && <DataTable label="Decisions" rows={rows} columns={COLUMNS} />}
      {close.length > 0 && close.length <= MOST_NAMED && (
        <p>
          <strong>Too close to call:</strong> {close.map(({ id, name }, at) => (
            <>
              {at > 0 && "; "}
              <Id key={id} kind="student" id={id} text={name} />
            </>
          ))}.
        </p>
      )}
      <p class="muted">
        The cut is on the score that a student would average over many sittings. Surely means a
        chance of 95% or more{anchor ? "" : ", and never goes against the marks earned"}. The table
        of students has each one's chance
        {close.length > MOST_NAMED && `, and marks the ${whole(close.length)} who are too close`}.
      </p>
    </>
  );
}
