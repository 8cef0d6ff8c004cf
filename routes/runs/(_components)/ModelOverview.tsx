import type { JSX } from "preact";
import { Warnings } from "../../../components/Notices.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { fitNotices, verdictOf } from "../../../lib/analysis/words.ts";
import { FindingList } from "../../../lib/charts/report/findings.tsx";
import { Counts } from "../../../lib/charts/report/report.tsx";
import { noticesOf } from "../../../lib/notices/stored.ts";
import type { Results } from "../../../lib/server/runs/results.ts";
import { ResultsFrame, Sections } from "./ResultsFrame.tsx";

export function ModelOverview({ results }: { results: Results }): JSX.Element {
  const { run, analysis } = results;

  const checks = `/runs/${run.id}/checks`;
  return (
    <ResultsFrame results={results} tab="Overview">
      <Warnings
        warnings={fitNotices(analysis, noticesOf(run.summary!))}
      />
      <section class="card" aria-label="Summary">
        <Counts analysis={analysis} />
      </section>
      {!!analysis.learning?.map.origin.length && (
        <Panel title="Where the skills come from">
          <p>
            {analysis.learning.map.origin.join(" ")}{" "}
            <a href={`/runs/${run.id}/map`}>See the map.</a>
          </p>
        </Panel>
      )}
      <Panel
        title="What to do"
        note={
          <>
            {verdictOf(analysis)} <a href={checks}>See all the checks.</a>
          </>
        }
      >
        <div class="report">
          <FindingList analysis={analysis} isBrief />
        </div>
      </Panel>
      <Sections
        analysis={analysis}
        ids={["decisions", "learning", "q-matrix", "precision", "skills", "maps"]}
      />
    </ResultsFrame>
  );
}
