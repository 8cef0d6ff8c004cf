import { dot, line } from "@observablehq/plot";
import { describeRule } from "../bayes/rule-text.ts";
import { type Cloud, pointAt, type Rule } from "../bayes/rule.ts";
import { boundaryPath, rangeOf, sampleOfEachSide, TRIMMED_SHARE } from "../bayes/view.ts";
import type { Figure } from "./figure.ts";
import { COLOURS, INK } from "./palette.ts";

/** More dots than this only make the file large. */
const MOST_DOTS_A_SIDE = 3000;

/** One class against the rest in likelihood space, with the rule that parts them. */
export function likelihoodFigure(
  name: string,
  cloud: Cloud,
  rule: Rule,
): (width: number) => Figure {
  const { points, positive } = cloud;
  const xRange = rangeOf([cloud], ({ x }) => x, TRIMMED_SHARE);
  const yRange = rangeOf([cloud], ({ y }) => y, TRIMMED_SHARE);
  const [rest, members] = sampleOfEachSide(positive, MOST_DOTS_A_SIDE).map((side) =>
    side.map((at) => pointAt(points, at))
  );
  const place = { x: "x", y: "y", clip: true };
  const r = positive.length > 300 ? 1.5 : 3;
  return (width) => ({
    ariaLabel: `Texts in likelihood space. Those below ${describeRule(rule)} are given "${name}".`,
    height: width,
    marginLeft: 48,
    marginBottom: 36,
    x: { domain: [xRange.min, xRange.max], label: "log x, for the class", ticks: 5 },
    y: { domain: [yRange.min, yRange.max], label: "log y, for the rest", ticks: 5 },
    marks: [
      dot(rest, { ...place, r, fill: COLOURS.orange, fillOpacity: 0.45 }),
      dot(members, { ...place, r, fill: COLOURS.blue, fillOpacity: 0.7 }),
      line(boundaryPath(rule, xRange), { ...place, stroke: INK, strokeWidth: 1.25 }),
    ],
    key: [
      { label: name, colour: COLOURS.blue },
      { label: "the rest", colour: COLOURS.orange },
      { label: describeRule(rule), colour: INK, shape: "line" },
    ],
  });
}
