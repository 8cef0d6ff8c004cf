import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { callApi } from "../../components/api.ts";
import { ErrorNotice } from "../../components/Notices.tsx";
import { LiveChart } from "../../components/runs/LiveChart.tsx";
import { lossFigure } from "../../components/runs/loss-figure.ts";
import { useAction } from "../../components/use-action.ts";
import { usePolling } from "../../components/use-polling.ts";
import { isUnfinished, type LiveRun } from "../../lib/server/runs/types.ts";

/** Follows a run, and reloads the page when it has ended. */
export default function RunProgress(props: { run: LiveRun }): JSX.Element {
  const path = `/runs/${props.run.id}`;
  const { value: run, error } = usePolling(path, props.run, isUnfinished, 300);
  const cancelling = useAction();
  useEffect(() => {
    if (!isUnfinished(run)) location.reload();
  }, [run.status]);

  const fraction = isUnfinished(run) ? run.progress?.fraction ?? 0 : 1;
  return (
    <section class="card stack">
      <div class="cluster spread">
        <h2 class="stage">{stageOf(run)}</h2>
        <button
          type="button"
          disabled={cancelling.busy}
          onClick={() => cancelling.attempt(() => callApi("POST", `${path}/cancel`))}
        >
          Cancel
        </button>
      </div>
      <progress value={fraction} aria-label="Progress" />
      <ErrorNotice message={error ?? cancelling.error} />
      {run.curve.length > 1 && <LiveChart figure={lossFigure(run.curve)} />}
      <small>You can leave this page. The run goes on without it.</small>
    </section>
  );
}

function stageOf({ status, progress }: LiveRun): string {
  if (status === "queued") return "Waiting for earlier runs";
  return status === "running" ? progress?.stage ?? "Starting" : "Ended";
}
