import { dot, lineY, ruleX } from "@observablehq/plot";
import type { Sweep } from "../experiments/sweep/sweep.ts";
import type { HeldOutScore } from "../models/held-out/skill-count.ts";
import type { Figure } from "./figure.ts";
import { COLOURS } from "./palette.ts";

const LABELS = { logLoss: "Held-out log loss", accuracy: "Held-out accuracy" };

/** A held-out measure against the number of skills: each run, their mean, and the choice. */
export function sweepFigure(sweep: Sweep, measure: keyof HeldOutScore = "logLoss"): Figure {
  const { candidates, recommended } = sweep;
  const means = candidates.map((candidate) => [candidate.skills, candidate[measure].mean]);
  const runs = candidates.flatMap(({ skills, runs }) => runs.map((run) => [skills, run[measure]]));
  const counts = candidates.map(({ skills }) => skills);
  return {
    ariaLabel: `${LABELS[measure]} of the ${sweep.method} estimator with ${counts[0]} to ` +
      `${counts.at(-1)} skills. The sweep recommends ${recommended}.`,
    key: [
      { label: "One run", colour: COLOURS.grey, shape: "ring" },
      { label: "Mean", colour: COLOURS.blue, shape: "line" },
      { label: "Recommended", colour: COLOURS.orange, shape: "dashes" },
    ],
    height: 280,
    marginTop: 28,
    marginLeft: 48,
    marginBottom: 36,
    x: { label: "Skills", ticks: spacedTicks(counts), tickFormat: "d", inset: 14 },
    y: { label: LABELS[measure], grid: true, nice: true, ticks: 6 },
    marks: [
      ruleX([recommended], { stroke: COLOURS.orange, strokeWidth: 1.5, strokeDasharray: "4 3" }),
      dot(runs, { x: "0", y: "1", r: 2.5, stroke: COLOURS.grey, strokeWidth: 1 }),
      lineY(means, {
        x: "0",
        y: "1",
        stroke: COLOURS.blue,
        strokeWidth: 2,
        marker: "dot",
        tip: true,
      }),
    ],
  };
}

/** The candidates themselves, but for those whose labels would collide. */
function spacedTicks(counts: readonly number[]): number[] {
  const room = (counts.at(-1)! - counts[0]) / 16;
  const ticks = [counts[0]];
  for (const count of counts) if (count - ticks.at(-1)! >= room) ticks.push(count);
  return ticks;
}
