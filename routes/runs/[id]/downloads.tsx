import type { JSX } from "preact";
import { DateForm } from "../../../components/runs/DateForm.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { TABLES } from "../../../lib/analysis/tables.ts";
import { beforeHandingOut } from "../../../lib/analysis/words.ts";
import { DataTable } from "../../../lib/charts/table.tsx";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { askModel, dateIn, loadResults, type Results } from "../../../lib/server/runs/results.ts";
import { ResultsFrame } from "../(_components)/ResultsFrame.tsx";

interface Data extends Results {
  readonly date?: string;
  readonly isUsable?: boolean;
  readonly remarks?: readonly string[];
}

export const handler: Handlers<Data> = {
  async GET(ctx) {
    const [results, date] = [await loadResults(ctx, "Downloads"), dateIn(ctx)];
    return { data: { ...results, date, ...date && await askModel(ctx, "date", { date }) } };
  },
};

export default function DownloadsPage({ data }: PageProps<Data>): JSX.Element {
  const api = `/api/runs/${data.run.id}`;
  const date = data.isUsable ? data.date : undefined;
  const link = (path: string, query: Record<string, string> = {}): string =>
    `${api}/${path}?${new URLSearchParams({ ...query, ...date && { date } })}`.replace(/\?$/, "");
  return (
    <ResultsFrame results={data} tab="Downloads">
      {data.analysis.learning?.hasDates && (
        <Panel
          title="Date"
          note="For the report, the sheets, and for the tables student-skills and overall. Without one, they give each student at their last answer."
        >
          <DateForm date={data.date} />
          {data.remarks?.map((remark) => <p key={remark} class="notice">{remark}</p>)}
        </Panel>
      )}
      <div class="grid">
        <Panel
          title="Report"
          note="One page that opens anywhere and prints well. It names students."
        >
          <p class="cluster">
            <a
              class="button primary"
              href={link("report", { download: "" })}
            >
              Download the report
            </a>
            <a class="button" href={link("report")}>Open it</a>
          </p>
        </Panel>
        <Panel
          title="Feedback sheets"
          note="A page for each student, in plain words, that names nobody else."
        >
          {beforeHandingOut(data.analysis).map(({ message }) => (
            <p key={message} class="notice">{message}</p>
          ))}
          <p class="cluster">
            <a class="button" href={link("sheets")}>Open all to print</a>
            <a class="button" href={link("sheets", { format: "zip" })}>Download a file for each</a>
          </p>
        </Panel>
        <Panel
          title="Workbook"
          note="For Excel, with each of the tables below on a sheet. A large one takes a while."
        >
          <p>
            <a class="button" href={link("workbook")}>Download the workbook</a>
          </p>
        </Panel>
        <Panel
          title="Model"
          note="For the command line and the library. The whole model holds the students' ids and answers. The one to share holds neither, and scores the same."
        >
          <p class="cluster">
            <a class="button" href={`${api}/shared-model`}>Download it to share</a>
            <a class="button" href={`${api}/model`}>Download the model</a>
          </p>
        </Panel>
      </div>
      <Panel title="Tables" note="CSV files for a spreadsheet, R or pandas.">
        <DataTable
          label="Tables"
          rows={data.analysis.tables}
          columns={[
            {
              heading: "Table",
              cell: (name) => <a href={link(`tables/${name}`, { format: "excel" })}>{name}.csv</a>,
            },
            { heading: "Holds", cell: (name) => TABLES[name] },
          ]}
        />
      </Panel>
    </ResultsFrame>
  );
}
