import type { JSX } from "preact";
import type { RunStatus } from "../../lib/server/runs/types.ts";

const LOOKS: Readonly<Record<RunStatus, [label: string, tone: string]>> = {
  queued: ["Waiting", ""],
  running: ["Running", "info"],
  done: ["Done", "success"],
  failed: ["Failed", "danger"],
  cancelled: ["Cancelled", ""],
  interrupted: ["Cut off", "warning"],
};

export function StatusBadge({ status }: { status: RunStatus }): JSX.Element {
  const [label, tone] = LOOKS[status];
  return <span class={`badge ${tone}`}>{label}</span>;
}
