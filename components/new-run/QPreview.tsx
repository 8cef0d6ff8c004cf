import type { JSX } from "preact";
import { counted } from "../../lib/text/wording.ts";
import { ErrorNotice, Warnings } from "../Notices.tsx";
import { DataTable } from "../../lib/charts/table.tsx";
import type { Inspecting } from "./use-inspection.ts";

const MOST_SKILLS_SHOWN = 12;

/** Why the Q-matrix cannot be used with the answers, if it cannot. */
export function qRefusal(
  { error, inspection }: Pick<Inspecting, "error" | "inspection">,
): string | undefined {
  const cause = error ?? inspection?.qMatrix?.error;
  return cause && `This file cannot be the Q-matrix. ${cause}`;
}

/** A Q-matrix as a fit would take it: matched to the answers' items. */
export function QPreview(inspecting: Inspecting): JSX.Element {
  if (inspecting.busy) return <p role="status" class="muted">Matching it to the answers…</p>;
  const { skills = [], notices = [] } = inspecting.inspection?.qMatrix ?? {};
  const more = skills.length - MOST_SKILLS_SHOWN;
  if (skills.length === 0) return <ErrorNotice message={qRefusal(inspecting)} />;
  return (
    <>
      <p role="status">
        It gives the answers' {counted(inspecting.inspection!.items, "item")}{" "}
        {counted(skills.length, "skill")}.{more > 0 && ` These are the first ${MOST_SKILLS_SHOWN}.`}
      </p>
      <Warnings warnings={notices} />
      <DataTable
        label="The Q-matrix"
        rows={skills.slice(0, MOST_SKILLS_SHOWN)}
        columns={[
          { heading: "Skill", cell: ({ name }) => name },
          { heading: "Items", numeric: true, cell: ({ items }) => items },
          { heading: "Needed by", cell: ({ itemList }) => itemList },
        ]}
      />
    </>
  );
}
