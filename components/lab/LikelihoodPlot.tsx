import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Point } from "../../lib/bayes/geometry.ts";
import { AREA, DRAWING, handlesOf, inArea, Plane, RIGHT } from "../../lib/bayes/lab/plane.ts";
import type { Inspection, Picked } from "../../lib/bayes/lab/workbench.ts";
import { describeRule } from "../../lib/bayes/rule-text.ts";
import { type Cloud, pointAt, type Rule } from "../../lib/bayes/rule.ts";
import { boundaryPath } from "../../lib/bayes/view.ts";
import { clamp } from "../../lib/statistics/clamp.ts";
import { shortened } from "../../lib/text/wording.ts";
import { Axes } from "./Axes.tsx";
import { Dots } from "./Dots.tsx";
import { LineHandle, placeOf } from "./LineHandle.tsx";
import type { LabState } from "./state.ts";

export interface PlotProps {
  readonly lab: LabState;
  readonly plot: Picked["plot"];
  readonly cloud: Cloud;
}

const BOX = { x: AREA.left, y: AREA.top, width: AREA.width, height: AREA.height };
const PICKING_REACH = 16;
/** How far outside the area a line is followed; browsers misdraw one that goes on for ever. */
const OVERSHOOT = 1e6;

/** Texts in likelihood space, with a line to drag and points to pick. */
export function LikelihoodPlot({ lab, plot, cloud }: PlotProps): JSX.Element {
  const { ranges } = lab.scored.value!;
  const clip = useId();
  const flat = lab.flat.value;
  const rule = lab.rule.value;
  const plane = useMemo(() => new Plane(ranges, flat), [ranges, flat]);
  const axes = useMemo(() => <Axes plane={plane} />, [plane]);
  const boundary = pathOf(rule, plane);
  const candidate = lab.tunerResults.value?.line.choices.rule;
  const inspection = lab.inspection.value;
  const pickedAt = cloud.rows.indexOf(lab.picked.value?.row ?? -1);
  const ring = pickedAt >= 0 && inArea(plane.toDrawing(pointAt(cloud.points, pickedAt)));

  function pick(event: MouseEvent): void {
    const row = plane.nearest(cloud, placeOf(event), PICKING_REACH);
    if (row !== undefined) lab.picked.value = { row, plot };
  }

  return (
    <div class="lab-plane">
      {axes}
      <Dots cloud={cloud} plane={plane} />
      <svg
        viewBox={`0 0 ${DRAWING.width} ${DRAWING.height}`}
        role="group"
        aria-label={`The ${plot} texts, and the rule ${describeRule(rule)}`}
      >
        <clipPath id={clip}>
          <rect {...BOX} />
        </clipPath>
        <g clip-path={`url(#${clip})`}>
          <polygon
            class="side"
            points={`${boundary} ${RIGHT},${OVERSHOOT} ${AREA.left},${OVERSHOOT}`}
          />
          {candidate && <polyline class="boundary tuned" points={pathOf(candidate, plane)} />}
          <polyline class="boundary" points={boundary} />
        </g>
        <rect class="area" {...BOX} onClick={pick} />
        {ring && <circle class="ring" cx={ring.x} cy={ring.y} r="6" />}
        {ring && inspection?.plot === plot && <Callout at={ring} inspection={inspection} />}
        {plot !== "test" &&
          handlesOf(rule, plane.across).map((handle) => (
            <LineHandle
              key={handle.label}
              handle={handle}
              plane={plane}
              plot={plot}
              onMove={(next) => lab.rule.value = next}
            />
          ))}
      </svg>
    </div>
  );
}

/** The picked text's strongest terms, since the full account may be out of sight below. */
function Callout({ at, inspection }: { at: Point; inspection: Inspection }): JSX.Element {
  const onRight = at.x > AREA.left + AREA.width / 2;
  const terms = inspection.terms.slice(0, 3).map(({ term }) => term).join(", ");
  return (
    <text
      class="callout"
      x={at.x + (onRight ? -10 : 10)}
      y={at.y + 4}
      text-anchor={onRight ? "end" : "start"}
    >
      {shortened(terms, 26)}
    </text>
  );
}

function pathOf(rule: Rule, plane: Plane): string {
  return boundaryPath(rule, plane.across)
    .map((point) => plane.toDrawing(point))
    .map(({ x, y }) => `${x.toFixed(1)},${clamp(y, -OVERSHOOT, OVERSHOOT).toFixed(1)}`)
    .join(" ");
}
