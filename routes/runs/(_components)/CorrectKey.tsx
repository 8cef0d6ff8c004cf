import type { JSX } from "preact";
import { RunAgain } from "../../../islands/runs/RunActions.tsx";
import type { Finding } from "../../../lib/analysis/diagnostics/finding.ts";
import type { Results } from "../../../lib/server/runs/results.ts";
import type { Key } from "../../../lib/settings/reading.ts";
import { quoted } from "../../../lib/text/wording.ts";

/** A button that fits the same file again, with the key that a finding suggests. */
export function CorrectKey(
  { results: { run, analysis }, finding }: { results: Results; finding: Finding },
): JSX.Element | null {
  const { request } = run;
  if (finding.kind !== "wrong-key" || request.kind !== "fit" || !("upload" in request.data)) {
    return null;
  }
  const [[id], { reading }] = [finding.items, request.data];
  const given = reading?.key;
  const hasMarksOnly = !analysis.fullMarks && !analysis.items.some(({ options }) => options);
  const swapped = (given as Record<string, string>)?.[id] === "0" ? "1" : "0";
  const right = finding.options?.[0] ?? (hasMarksOnly ? swapped : undefined);
  const key = right && corrected(given, analysis.items.map(({ id }) => id), id, right);
  if (!key) return null;
  return (
    <RunAgain
      id={run.id}
      label={hasMarksOnly
        ? "If it has just two answers, swap right and wrong"
        : `Change the key to ${quoted(right)}`}
      changes={{ data: { ...request.data, reading: { ...reading, key } } }}
    />
  );
}

function corrected(given: Key = {}, ids: string[], id: string, right: string): Key | undefined {
  if (!Array.isArray(given)) return { ...given, [id]: right };
  return given.length === ids.length ? given.with(ids.indexOf(id), right) : undefined;
}
