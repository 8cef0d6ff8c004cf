// What the command line, the report and the pages all say, so that they say the same.
import { doubtsAboutFit } from "../models/cautions.ts";
import { describeCloseCall } from "../models/skill-choice.ts";
import { type Notice, notice, ranked } from "../notices/notice.ts";
import { noticesOf } from "../notices/stored.ts";
import { counted, listed } from "../text/wording.ts";
import { undecidedNotices } from "./scores/mastery.ts";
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

/**
 * What to say of a fit above its findings, the most important first. A run has `notices` of its
 * own, which add those about its file to the model's.
 */
export function fitNotices(
  { training, findings, worthALook, skillChoice, skills, mastery }:
    & Checked
    & Pick<Analysis, "training" | "skillChoice" | "skills" | "mastery">,
  notices = noticesOf(training),
): Notice[] {
  const doubts = doubtsAboutFit(training);
  const told = new Set([...doubts, ...findings, ...worthALook].map(({ kind }) => kind));
  const closeCall = describeCloseCall(skills.length, skillChoice);
  return ranked([
    ...doubts,
    ...mastery ? undecidedNotices(mastery) : [],
    ...notices.filter(({ kind }) => !told.has(kind)),
    ...closeCall ? [notice("close-call", "warning", closeCall)] : [],
  ]);
}

/** A sheet counts a student's marks by the key, so any doubt about the key comes first. */
export function beforeHandingOut({ findings }: Pick<Analysis, "findings">): Notice[] {
  const items = findings.flatMap(({ kind, items }) => kind === "wrong-key" ? items : []);
  if (items.length === 0) return [];
  return [
    notice(
      "wrong-key",
      "warning",
      `Check the key of ${listed(items)} before handing out the sheets.`,
      { items },
    ),
  ];
}
