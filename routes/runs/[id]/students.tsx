import type { JSX } from "preact";
import { type Decision, DECISIONS } from "../../../lib/analysis/cut.ts";
import type { StudentSummary } from "../../../lib/analysis/summaries.ts";
import { studentColumns } from "../../../lib/charts/report/student-columns.tsx";
import { StudentsKey } from "../../../lib/charts/report/students.tsx";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { type Listing, loadListing } from "../../../lib/server/runs/results.ts";
import { grouped } from "../../../lib/statistics/grouped.ts";
import { Directory } from "../(_components)/Directory.tsx";
import { ResultsFrame } from "../(_components)/ResultsFrame.tsx";

export const handler: Handlers<Listing> = {
  GET: async (ctx) => ({ data: await loadListing(ctx, "student") }),
};

export default function StudentsPage({ data, url }: PageProps<Listing>): JSX.Element {
  const { analysis } = data;
  const wanted = analysis.mastery &&
    DECISIONS.find((one) => one === url.searchParams.get("decision"));
  return (
    <ResultsFrame results={data} tab="Students">
      <Directory
        results={data}
        kind="student"
        url={url}
        rows={analysis.students}
        columns={studentColumns(analysis)}
        keep={({ aboveCut }) => !wanted || aboveCut?.decision === wanted}
        filter={analysis.mastery && <DecisionFilter students={analysis.students} wanted={wanted} />}
      >
        <StudentsKey analysis={analysis} />
      </Directory>
    </ResultsFrame>
  );
}

function DecisionFilter(
  { students, wanted }: { students: readonly StudentSummary[]; wanted?: Decision },
): JSX.Element {
  const byDecision = grouped(students, ({ aboveCut }) => aboveCut!.decision);
  return (
    <select name="decision" aria-label="Decision">
      <option value="">Any decision</option>
      {DECISIONS.filter((decision) => byDecision.has(decision) || decision === wanted).map((
        decision,
      ) => (
        <option key={decision} value={decision} selected={decision === wanted}>
          {decision} ({byDecision.get(decision)?.length ?? 0})
        </option>
      ))}
    </select>
  );
}
