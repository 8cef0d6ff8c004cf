import { lineY } from "@observablehq/plot";
import type { Figure } from "../../lib/charts/figure.ts";
import { SERIES } from "../../lib/charts/palette.ts";
import type { CurvePoint } from "../../lib/server/runs/types.ts";

/** A fit's loss by epoch. Each stage is a line of its own, since each starts afresh. */
export function lossFigure(curve: readonly CurvePoint[]): Figure {
  const stages = [...new Set(curve.map(({ stage }) => stage))];
  const colours = stages.map((_, at) => SERIES[at % SERIES.length]);
  const last = curve.at(-1);
  return {
    ariaLabel: `Log loss by epoch${
      last ? `, ending at ${last.loss.toFixed(3)} after ${last.epoch}` : ""
    }.`,
    key: stages.length < 2
      ? []
      : stages.map((label, at) => ({ label, colour: colours[at], shape: "line" })),
    height: 260,
    marginTop: 28,
    marginLeft: 44,
    marginBottom: 36,
    x: { label: "Epoch", ticks: 6 },
    y: { label: "Log loss", grid: true, nice: true, ticks: 5 },
    color: { domain: stages, range: colours },
    marks: [lineY(curve, { x: "epoch", y: "loss", stroke: "stage", strokeWidth: 1.75, tip: true })],
  };
}
