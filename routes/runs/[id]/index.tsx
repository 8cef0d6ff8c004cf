import type { JSX } from "preact";
import { ReproductionResults, SweepResults } from "../(_components)/Experiments.tsx";
import { ModelOverview } from "../(_components)/ModelOverview.tsx";
import { RunHeader } from "../(_components)/RunHeader.tsx";
import { RunAgain } from "../../../islands/runs/RunActions.tsx";
import RunProgress from "../../../islands/runs/RunProgress.tsx";
import { PageAddress } from "../../../lib/charts/sorting.ts";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { loadResults, type Results } from "../../../lib/server/runs/results.ts";
import { isUnfinished, type LiveRun, parseFile } from "../../../lib/server/runs/types.ts";

interface Data {
  readonly run: LiveRun;
  /** Of a finished fit. */
  readonly results?: Results;
  /** A finished experiment's result. */
  readonly json?: Uint8Array;
}

export const handler: Handlers<Data> = {
  async GET(ctx) {
    const { runs } = ctx.state.services;
    const run = runs.get(ctx.params.id);
    ctx.state.title = run.name;
    if (run.status !== "done") return { data: { run } };
    if (run.request.kind === "fit") return { data: { run, results: await loadResults(ctx) } };
    return { data: { run, json: runs.store.file(run.id, "result") } };
  },
};

export default function RunPage({ data, url }: PageProps<Data>): JSX.Element {
  if (data.results) {
    return (
      <PageAddress.Provider value={url}>
        <ModelOverview results={data.results} />
      </PageAddress.Provider>
    );
  }
  return (
    <>
      <RunHeader run={data.run} />
      <Outcome {...data} />
    </>
  );
}

function Outcome({ run, json }: Data): JSX.Element {
  if (isUnfinished(run)) return <RunProgress run={run} />;
  if (json === undefined) return <Stopped run={run} />;
  return run.request.kind === "dimensions"
    ? <SweepResults run={run} sweep={parseFile(json)} />
    : <ReproductionResults run={run} result={parseFile(json)} />;
}

const STOPS = {
  failed: "This run failed",
  cancelled: "This run was cancelled",
  interrupted: "This run was cut off",
} as Record<string, string>;

function Stopped({ run }: { run: LiveRun }): JSX.Element {
  return (
    <section class="card stack">
      <h2>{STOPS[run.status]}</h2>
      {run.error && <p>{run.error}</p>}
      <p class="muted">Its data and settings are kept.</p>
      <RunAgain id={run.id} />
    </section>
  );
}
