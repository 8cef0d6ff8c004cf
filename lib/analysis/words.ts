// What the command line, the report and the pages all say, so that they say the same.
import { doubtsAboutFit } from "../models/cautions.ts";
import { describeCloseCall } from "../models/skill-choice.ts";
import { counted } from "../text/wording.ts";
import type { Analysis } from "./types.ts";

type Checked = Pick<Analysis, "findings" | "worthALook" | "verdict">;

export const WORTH_A_LOOK = "Worth a look, though each may be chance";

/** How the checks came out. It is never a bare all-clear: it says what they could have missed. */
export function verdictOf({ findings, worthALook, verdict }: Checked): string {
  if (findings.length > 0) return verdict;
  const doubts = worthALook.length > 0
    ? `, but ${counted(worthALook.length, "thing")} ${
      worthALook.length > 1 ? "are" : "is"
    } worth a look`
    : "";
  return `No fault stands out from chance${doubts}. ${verdict}`;
}

/** The fit's own warnings, with any doubt about the fit first, less those that are findings too. */
export function cautionsOf(
  { training, findings, worthALook, skillChoice, skills }:
    & Checked
    & Pick<Analysis, "training" | "skillChoice" | "skills">,
): string[] {
  const found = new Set([...findings, ...worthALook].map(({ message }) => message));
  const closeCall = describeCloseCall(skills.length, skillChoice);
  return [
    ...new Set([
      ...doubtsAboutFit(training),
      ...training.warnings,
      ...closeCall ? [closeCall] : [],
    ]),
  ]
    .filter((warning) => !found.has(warning) && !warning.startsWith("Everyone who answered"));
}
