import type { VNode } from "preact";
import { type Finding, groupFindings } from "../../analysis/diagnostics/finding.ts";
import type { Analysis } from "../../analysis/types.ts";
import { verdictOf, WORTH_A_LOOK } from "../../analysis/words.ts";
import { inFields } from "../../settings/fields.ts";
import { whole } from "./format.ts";
import { type ChartKind, ItemGrid } from "./item.tsx";
import { Message } from "./links.tsx";

const [OPEN, BRIEF] = [5, 2];
const MOST_LISTED = 200;
const MOST_CHARTS = 3;

/** What to do, most urgent first; then what is only worth a look, and what could not be seen. */
export function Findings({ analysis }: { analysis: Analysis }): VNode {
  const notes = analysis.notices.filter(({ kind }) => kind !== "group-limit").map(inFields);
  return (
    <>
      <FindingList analysis={analysis} />
      <p>{verdictOf(analysis)}</p>
      {notes.length > 0 && <ul class="muted">{notes.map((note) => <li key={note}>{note}</li>)}</ul>}
    </>
  );
}

interface ListProps {
  readonly analysis: Analysis;
  /** Only the findings about one student or item, whose page has its own charts. */
  readonly keep?: (finding: Finding) => boolean;
  /** With fewer of each kind open, and no charts or advice. */
  readonly isBrief?: boolean;
}

export function FindingList({ analysis, keep, isBrief }: ListProps): VNode {
  const [findings, worthALook] = [analysis.findings, analysis.worthALook].map((all) =>
    keep ? all.filter(keep) : all
  );
  const open = isBrief ? BRIEF : OPEN;
  return (
    <>
      {groupFindings(findings).map(({ kind, title, action, advice, findings }) => (
        <div key={kind} class="finding">
          <h3>
            {action} <small>{title}</small>
          </h3>
          <Messages findings={findings} open={open} table="findings" />
          {!isBrief && !keep && <Evidence analysis={analysis} findings={findings} />}
          {!isBrief && <p class="muted">{advice}</p>}
        </div>
      ))}
      {worthALook.length > 0 && (
        <div class="finding doubt">
          <h3>{WORTH_A_LOOK}</h3>
          <Messages findings={worthALook} open={open} table="worth-a-look" />
        </div>
      )}
    </>
  );
}

function Messages(
  { findings, open, table }: { findings: readonly Finding[]; open: number; table: string },
): VNode {
  const list = (from: number, to: number): VNode => (
    <ul>
      {findings.slice(from, to).map((finding) => (
        <li key={finding.message}>
          <Message finding={finding} />
        </li>
      ))}
    </ul>
  );
  if (findings.length <= open + 1) return list(0, open + 1);
  return (
    <>
      {list(0, open)}
      <details>
        <summary>{whole(findings.length - open)} more</summary>
        {list(open, MOST_LISTED)}
        {findings.length > MOST_LISTED && (
          <p>
            The exported table <code>{table}</code> has the rest.
          </p>
        )}
      </details>
    </>
  );
}

function Evidence(
  { analysis, findings }: { analysis: Analysis; findings: readonly Finding[] },
): VNode | null {
  const items = findings.slice(0, MOST_CHARTS)
    .flatMap(({ items: [id] }) => analysis.items.find((item) => item.id === id) ?? []);
  const charts: Partial<Record<Finding["kind"], ChartKind>> = {
    "wrong-key": items.every(({ options }) => options) ? "options" : "curve",
    "item-misfit": "curve",
    "drifted-item": "curve",
  };
  const chart = charts[findings[0].kind];
  return chart ? <ItemGrid items={items} chart={chart} /> : null;
}
