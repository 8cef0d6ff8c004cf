import * as Plot from "@observablehq/plot";
import { points } from "../../analysis/learning/gain.ts";
import type { Journey, SkillJourney } from "../../analysis/learning/journey.ts";
import type { SkillLearning } from "../../analysis/learning/types.ts";
import { percent } from "../../text/wording.ts";
import type { Figure, KeyEntry } from "../figure.ts";
import { COLOURS, INK } from "../palette.ts";

const FRAME = {
  height: 170,
  marginTop: 8,
  marginRight: 18,
  marginBottom: 36,
  marginLeft: 44,
  y: { domain: [0, 1], tickFormat: percent, ticks: 2, grid: true, label: null },
};
const DASHES = { strokeDasharray: "4 3" };
const AXIS_LABELS = { date: null, day: "Days from the first answer", answer: "Answers" };
/** Left to itself, a narrow axis over some weeks gets one tick. */
const DATE_TICKS = [0, 0.5, 1];

export const CURVE_KEY: readonly KeyEntry[] = [
  { label: "Right, with a 90% interval", colour: COLOURS.orange },
  { label: "Fitted", colour: COLOURS.blue, shape: "line" },
  { label: "All who began, with those who stopped", colour: COLOURS.green, shape: "dashes" },
];

/** One skill's share right at each try. Its key is `CURVE_KEY`. */
export function learningCurveFigure({ name, curve }: SkillLearning): Figure {
  const x = (_: unknown, done: number): number => done + 1;
  return {
    ariaLabel: `The share right at each try of ${name}, observed and fitted`,
    ...FRAME,
    x: {
      label: "Try",
      labelArrow: false,
      ticks: Math.min(5, curve.length - 1),
      tickFormat: "d",
      inset: 6,
    },
    marks: [
      Plot.ruleX(curve, { x, y1: "low", y2: "high", stroke: COLOURS.orange, strokeOpacity: 0.5 }),
      Plot.line(curve, { x, y: "everyone", stroke: COLOURS.green, ...DASHES }),
      Plot.line(curve, { x, y: "fitted", stroke: COLOURS.blue }),
      Plot.dot(curve, { x, y: "observed", r: 2.25, fill: COLOURS.orange }),
    ],
  };
}

function leadInWords(lead: number): string {
  return lead === 0 ? "Class" : points(lead);
}

const OUTCOME_KEY: readonly KeyEntry[] = [
  { label: "Right", colour: COLOURS.green },
  { label: "Wrong", colour: COLOURS.orange, shape: "ring" },
];

export const LEAD_KEY: readonly KeyEntry[] = [
  {
    label: "Points above the class so far, on the same items",
    colour: COLOURS.blue,
    shape: "line",
  },
  ...OUTCOME_KEY,
];

export function journeyKey({ skills, ahead, mastery }: Journey): KeyEntry[] {
  const label = skills[0]?.chance.low === null ? "Chance" : "Chance, with a 90% interval";
  return [
    { label, colour: COLOURS.blue, shape: "line" },
    ...OUTCOME_KEY,
    ...ahead?.at === undefined
      ? []
      : [{ label: "Without more practice", colour: COLOURS.purple, shape: "dashes" } as const],
    { label: `Mastery, ${percent(mastery)}`, colour: COLOURS.grey, shape: "dashes" },
  ];
}

/** One student's chance in one skill through time, or their lead, on the axis that their skills share. */
export function journeyFigure(
  { id, axis, skills, ahead, mastery }: Journey,
  own: SkillJourney,
): Figure {
  const placed = (at: number): number | Date => axis === "date" ? new Date(1000 * at) : at;
  const x = ({ at }: { at: number }): number | Date => placed(at);
  const { lead, kept } = own;
  const path = lead ?? own.path;
  const start = Math.min(...skills.map(({ path }) => path[0].at));
  const end = ahead?.at ?? own.path.at(-1)!.at;
  const future = kept && !lead && ahead?.at !== undefined
    ? [path.at(-1)!, { at: ahead.at, ...kept.chance }]
    : [];
  const band = (part: typeof path, fill: string): Plot.Markish =>
    own.chance.low === null || lead
      ? null
      : Plot.areaY(part, { x, y1: "low", y2: "high", fill, fillOpacity: 0.16 });
  const tries = (correct: number): typeof path => path.filter((point) => point.correct === correct);
  return {
    ariaLabel: `The ${
      lead ? "lead over the class" : "chance"
    } of ${id} in ${own.skill} through time`,
    ...FRAME,
    ...lead && { y: { ...FRAME.y, domain: [-1, 1], ticks: [-1, 0, 1], tickFormat: leadInWords } },
    x: {
      domain: [start, end].map(placed),
      label: AXIS_LABELS[axis],
      labelArrow: false,
      ...axis === "date"
        ? {
          ticks: DATE_TICKS.map((part) => placed(start + part * (end - start))),
          tickFormat: "%-d %b\n%Y",
        }
        : { ticks: Math.min(4, end - start) },
      inset: 4,
    },
    marks: [
      Plot.ruleY([lead ? 0 : mastery], { stroke: INK, strokeOpacity: 0.4, ...DASHES }),
      band(path, COLOURS.blue),
      band(future, COLOURS.purple),
      Plot.line(path, { x, y: "estimate", stroke: COLOURS.blue }),
      Plot.line(future, { x, y: "estimate", stroke: COLOURS.purple, ...DASHES }),
      Plot.dot(tries(1), { x, y: "estimate", r: 2.25, fill: COLOURS.green }),
      Plot.dot(tries(0), { x, y: "estimate", r: 2.25, stroke: COLOURS.orange }),
    ],
  };
}
