import type { JSX } from "preact";
import { studentColumns } from "../../../lib/charts/report/student-columns.tsx";
import { StudentsKey } from "../../../lib/charts/report/students.tsx";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { type Listing, loadListing } from "../../../lib/server/runs/results.ts";
import { Directory } from "../(_components)/Directory.tsx";
import { ResultsFrame } from "../(_components)/ResultsFrame.tsx";

export const handler: Handlers<Listing> = {
  GET: async (ctx) => ({ data: await loadListing(ctx, "student") }),
};

export default function StudentsPage({ data, url }: PageProps<Listing>): JSX.Element {
  const { analysis } = data;
  return (
    <ResultsFrame results={data} tab="Students">
      <Directory
        results={data}
        kind="student"
        url={url}
        rows={analysis.students}
        columns={studentColumns(analysis)}
      >
        <StudentsKey analysis={analysis} />
      </Directory>
    </ResultsFrame>
  );
}
