import type { JSX } from "preact";
import { Id } from "../../lib/charts/report/links.tsx";
import type { Named } from "../../lib/server/runs/search.ts";

export function Links(
  props: { label: string; kind: "student" | "item"; of: readonly Named[] },
): JSX.Element | null {
  if (props.of.length === 0) return null;
  return (
    <p class="cluster links">
      <small>{props.label}</small>
      {props.of.map(({ id, name }) => <Id key={id} kind={props.kind} id={id} text={name || id} />)}
    </p>
  );
}
