import type { JSX } from "preact";
import ResultChart from "../../../islands/runs/ResultChart.tsx";
import { Warnings } from "../../../components/Notices.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { DrawLive } from "../../../lib/charts/chart.tsx";
import { ReproductionParts } from "../../../lib/charts/reproduction-page.tsx";
import { Candidates } from "../../../lib/charts/sweep-page.tsx";
import type { Reproduction } from "../../../lib/experiments/reproduction/reproduce.ts";
import { sweepVerdict } from "../../../lib/experiments/sweep/sweep-summary.ts";
import type { Sweep } from "../../../lib/experiments/sweep/sweep.ts";
import { noticesOf } from "../../../lib/notices/stored.ts";
import type { Run } from "../../../lib/server/runs/types.ts";
import { counted } from "../../../lib/text/wording.ts";

export function SweepResults({ run, sweep }: { run: Run; sweep: Sweep }): JSX.Element {
  return (
    <>
      <Panel title="How many skills?" note={sweepVerdict(sweep)}>
        <Warnings warnings={noticesOf(run.summary!)} />
        <p class="cluster">
          <a
            class="button primary"
            href={`/runs/new?from=${run.id}&skills=${sweep.recommended}&method=${sweep.method}`}
          >
            Fit {counted(sweep.recommended, "skill")}
          </a>
          <Downloads run={run} />
        </p>
      </Panel>
      <Panel title="The candidates">
        <Live>
          <Candidates sweep={sweep} />
        </Live>
      </Panel>
    </>
  );
}

export function ReproductionResults(
  { run, result }: { run: Run; result: Reproduction },
): JSX.Element {
  return (
    <Panel title="Results">
      <p class="cluster">
        <Downloads run={run} />
      </p>
      <Live>
        <ReproductionParts reproduction={result} />
      </Live>
    </Panel>
  );
}

/** A part of a report, with its charts drawn in the browser. */
function Live({ children }: { children: JSX.Element }): JSX.Element {
  return (
    <DrawLive.Provider value={(named) => <ResultChart {...named} />}>
      <div class="report">{children}</div>
    </DrawLive.Provider>
  );
}

function Downloads({ run }: { run: Run }): JSX.Element {
  return (
    <>
      <a class="button" href={`/api/runs/${run.id}/report?download`}>
        Download the report
      </a>
      <a class="button" href={`/api/runs/${run.id}/result`}>Download the JSON</a>
    </>
  );
}
