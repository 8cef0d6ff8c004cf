import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ErrorNotice } from "../../components/Notices.tsx";
import { age, duration, KIND_NAMES } from "../../components/runs/format.ts";
import { StatusBadge } from "../../components/runs/StatusBadge.tsx";
import { usePolling } from "../../components/use-polling.ts";
import { isUnfinished, type Run } from "../../lib/server/runs/types.ts";

export default function RunList(props: { runs: readonly Run[] }): JSX.Element {
  const { value: { runs }, error } = usePolling(
    "/runs",
    props,
    ({ runs }) => runs.some(isUnfinished),
    1000,
  );
  const [ticked, setTicked] = useState(0);
  const comparable = runs.filter(({ summary }) => summary?.model).length >= 2;
  return (
    <form
      class="stack"
      action="/runs/compare"
      onChange={(event) => setTicked(new FormData(event.currentTarget).getAll("run").length)}
    >
      <ErrorNotice message={error} />
      <ul class="card run-list">
        {runs.map((run) => (
          <li key={run.id}>
            {comparable && (
              <input
                type="checkbox"
                name="run"
                value={run.id}
                disabled={!run.summary?.model}
                aria-label={`Compare ${run.name}`}
              />
            )}
            <div>
              <a href={`/runs/${run.id}`}>{run.name}</a>
              <small>{describe(run).join(" · ")}</small>
            </div>
            <StatusBadge status={run.status} />
          </li>
        ))}
      </ul>
      {comparable && (
        <p class="cluster">
          <button type="submit" disabled={ticked < 2}>Compare</button>
          <small>Tick two or more models to see them side by side.</small>
        </p>
      )}
    </form>
  );
}

function describe({ request, summary, seconds, createdAt }: Run): string[] {
  const heldOut = summary?.model?.heldOut;
  return [
    summary?.headline ?? KIND_NAMES[request.kind],
    ...summary?.model ? [summary.model.method] : [],
    ...heldOut ? [`log loss ${heldOut.logLoss.toFixed(3)}`] : [],
    ...seconds === null ? [] : [duration(seconds)],
    age(createdAt),
  ];
}
