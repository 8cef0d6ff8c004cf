import type { JSX } from "preact";
import { DeleteRun, RenameRun, SetCut, SetMastery } from "../../../islands/runs/RunActions.tsx";
import type { Analysis } from "../../../lib/analysis/analyse.ts";
import { whyNoCut } from "../../../lib/analysis/scores/mastery.ts";
import { isSimulated } from "../../../lib/server/runs/inputs.ts";
import type { Run } from "../../../lib/server/runs/types.ts";
import { takes } from "../../../lib/settings/fitting.ts";
import { age, duration, KIND_NAMES } from "../../../components/runs/format.ts";
import { StatusBadge } from "../../../components/runs/StatusBadge.tsx";

export function RunHeader({ run, analysis }: { run: Run; analysis?: Analysis }): JSX.Element {
  const { id, name, status, request, seconds, createdAt } = run;
  const took = seconds === null ? [] : [`took ${duration(seconds)}`];
  const isOwnData = request.kind === "fit" && "upload" in request.data;
  return (
    <header class="page-header">
      <div>
        <p class="eyebrow">{KIND_NAMES[request.kind]}</p>
        <h1>{name}</h1>
        <p class="cluster">
          <StatusBadge status={status} />
          {isSimulated(request) && <span class="badge warning">Simulated data</span>}
          <small>{[`Started ${age(createdAt)}`, ...took].join(" · ")}</small>
        </p>
      </div>
      <div class="cluster">
        <a class="button small" href={`/runs/new?from=${id}`}>Run again with changes</a>
        {isOwnData && (
          <a class="button small" href={`/runs/new?from=${id}&add`}>Add this week's file</a>
        )}
        {isOwnData && run.summary?.model && takes(run.summary.model, "anchor") && (
          <a class="button small" href={`/runs/new?from=${id}&next-class`}>Start a new class</a>
        )}
        {analysis && !whyNoCut(analysis) && <SetCut id={id} cut={analysis.mastery?.cut} />}
        {analysis?.learning && <SetMastery id={id} mastery={analysis.learning.mastery} />}
        <RenameRun id={id} name={name} skills={analysis?.skills.map(({ name }) => name)} />
        <DeleteRun id={id} name={name} />
      </div>
    </header>
  );
}
