// Releases up to 0.2.0 stored a fit's warnings as messages alone.
import { type Notice, notice, ranked, type Severity } from "./notice.ts";

/** The kinds that code asks about, by how those releases began them. */
const EARLIER_KINDS: readonly (readonly [opening: string, kind: string, severity: Severity])[] = [
  ["This fit predicts held-out", "poor-fit", "critical"],
  ["The fit had not converged", "not-converged", "critical"],
  ["An earlier release", "outdated", "critical"],
  ["Every answer ", "constant-item", "critical"],
  ["The students fall into", "unlinked-groups", "critical"],
  ["Everyone who answered", "constant-item", "warning"],
];

export interface StoredNotices {
  /** It is absent from what an earlier release stored. */
  readonly notices?: readonly Notice[];
  readonly warnings: readonly string[];
}

export function noticesOf({ notices, warnings }: StoredNotices): readonly Notice[] {
  return notices ?? ranked(warnings.map((message) => {
    const known = EARLIER_KINDS.find(([opening]) => message.startsWith(opening));
    return notice(known?.[1] ?? "other", known?.[2] ?? "warning", message);
  }));
}
