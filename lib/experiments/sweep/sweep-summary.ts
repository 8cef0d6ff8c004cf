import { describeRange } from "../../models/skill-choice.ts";
import type { Spread } from "../../statistics/comparisons.ts";
import { counted } from "../../text/wording.ts";
import type { Sweep } from "./sweep.ts";

/** The recommendation and its reason, in a sentence or two. */
export function sweepVerdict({ recommended, skillsRange }: Sweep): string {
  const advice = `Use ${counted(recommended, "skill")}.`;
  return skillsRange ? `${advice} ${describeRange(recommended, skillsRange)}` : advice;
}

/** A row of headings, then each candidate's means and deviations over its runs. */
export function sweepRows({ candidates }: Sweep): string[][] {
  const rows = candidates.map(({ skills, logLoss, accuracy, runs }) => {
    const format = ({ mean, sd }: Spread): string =>
      mean.toFixed(4) + (runs.length > 1 ? ` ± ${sd.toFixed(4)}` : "");
    return [String(skills), format(logLoss), format(accuracy)];
  });
  return [["Skills", "Log loss", "Accuracy"], ...rows];
}
