import type { JSX } from "preact";
import ResultChart from "../../../islands/runs/ResultChart.tsx";
import { PaperResults } from "../../../lib/charts/reproduction-page.tsx";
import { PROJECTION_NAMES } from "../../../lib/charts/target-figure.ts";
import { paperTables } from "../../../lib/experiments/reproduction/paper-tables.ts";
import type { Reproduction } from "../../../lib/experiments/reproduction/reproduce.ts";
import { sweepRows, sweepVerdict } from "../../../lib/experiments/sweep/sweep-summary.ts";
import type { Sweep } from "../../../lib/experiments/sweep/sweep.ts";
import { noticesOf } from "../../../lib/notices/stored.ts";
import type { Run } from "../../../lib/server/runs/types.ts";
import { counted } from "../../../lib/text/wording.ts";
import { Warnings } from "../../../components/Notices.tsx";
import { TextTable } from "../../../lib/charts/table.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";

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
      <Panel
        title="The candidates"
        note="Each fit predicts answers that were hidden from it. A lower log loss is better."
      >
        <SweepCharts sweep={sweep} />
        <TextTable label="Held-out results for each number of skills" cells={sweepRows(sweep)} />
      </Panel>
    </>
  );
}

export function ReproductionResults(
  { run, result }: { run: Run; result: Reproduction },
): JSX.Element {
  return (
    <>
      <Panel
        title="Recovery of the true probabilities"
        note="Further right is better. The report explains each table and figure."
      >
        <Warnings
          warnings={result.quick
            ? ["This was a first look, with shortened fits. Run it in full for figures to cite."]
            : []}
        />
        <ResultChart figure="rho" args={[{ ...result, figures: [], sweeps: [] }]} />
        <p class="cluster">
          <Downloads run={run} />
        </p>
      </Panel>
      {paperTables(result).map((table) => (
        <Panel key={table.title} title={table.title} note={table.note}>
          <PaperResults table={table} />
        </Panel>
      ))}
      {result.figures.map(({ figure, set, method, pictures }) => (
        <Panel
          key={`${figure} ${method}`}
          title={`Figure ${figure}: set ${set}, ${method}`}
          note="A line joins each embedding to its target."
        >
          <div class="grid halves">
            {pictures.map((picture, at) => (
              <div key={at}>
                <h3>The {picture.table}, by {PROJECTION_NAMES[picture.projection]}</h3>
                <ResultChart figure="target" args={[picture]} />
              </div>
            ))}
          </div>
        </Panel>
      ))}
      {result.sweeps.map((sweep) => (
        <Panel
          key={sweep.method}
          title={`Figure 6: set 5a, ${sweep.method}`}
          note={`The set has 5 skills, and the sweep picks ${sweep.recommended}.`}
        >
          <SweepCharts sweep={sweep} />
        </Panel>
      ))}
    </>
  );
}

function SweepCharts({ sweep }: { sweep: Sweep }): JSX.Element {
  return (
    <div class="grid halves">
      <ResultChart figure="sweep" args={[sweep, "logLoss"]} />
      <ResultChart figure="sweep" args={[sweep, "accuracy"]} />
    </div>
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
