import type { JSX } from "preact";
import { useId, useMemo, useRef } from "preact/hooks";
import type { Point } from "../../lib/bayes/geometry.ts";
import { describeRule } from "../../lib/bayes/rule-text.ts";
import { type Cloud, pointAt, type Rule } from "../../lib/bayes/rule.ts";
import { boundaryPath } from "../../lib/bayes/view.ts";
import { formatNumber } from "../../lib/course/format.ts";
import { ticks } from "../../lib/course/plot/projection.ts";
import { AREA, DRAWING, type Handle, handlesOf, Plane } from "../../lib/lab/plane.ts";
import type { Picked, Ranges } from "../../lib/lab/workbench.ts";
import { Dots } from "./Dots.tsx";
import type { LabState } from "./state.ts";

interface PlotProps {
  readonly lab: LabState;
  readonly plot: Picked["plot"];
  readonly cloud: Cloud;
  readonly ranges: Ranges;
}

const RIGHT = AREA.left + AREA.width;
const BOTTOM = AREA.top + AREA.height;
const PICKING_REACH = 16;
/** How far outside the area a line is followed; browsers misdraw one that goes on for ever. */
const OVERSHOOT = 1e6;
const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
};

/** Texts in likelihood space, with a line to drag and points to pick. */
export function LikelihoodPlot({ lab, plot, cloud, ranges }: PlotProps): JSX.Element {
  const clip = useId();
  const flat = lab.flat.value;
  const rule = lab.rule.value;
  const plane = useMemo(() => new Plane(ranges, flat), [ranges, flat]);
  const axes = useMemo(() => <Axes plane={plane} />, [plane]);
  const boundary = pathOf(rule, plane);
  const rival = lab.rivals.value?.line.choices.rule;
  const pickedAt = cloud.rows.indexOf(lab.picked.value?.row ?? -1);
  const ring = pickedAt >= 0 && inArea(plane.toDrawing(pointAt(cloud.points, pickedAt)));

  function pick(event: MouseEvent): void {
    const row = plane.nearest(cloud, placeOf(event), PICKING_REACH);
    if (row !== undefined) lab.picked.value = { row, plot };
  }

  return (
    <div class="lab-plane">
      <Dots cloud={cloud} plane={plane} />
      <svg
        viewBox={`0 0 ${DRAWING.width} ${DRAWING.height}`}
        role="group"
        aria-label={`The ${plot} texts, and the rule ${describeRule(rule)}`}
      >
        {axes}
        <clipPath id={clip}>
          <rect x={AREA.left} y={AREA.top} width={AREA.width} height={AREA.height} />
        </clipPath>
        <g clip-path={`url(#${clip})`}>
          <polygon
            class="side"
            points={`${boundary} ${RIGHT},${OVERSHOOT} ${AREA.left},${OVERSHOOT}`}
          />
          {rival && <polyline class="boundary rival" points={pathOf(rival, plane)} />}
          <polyline class="boundary" points={boundary} />
        </g>
        <rect
          class="area"
          x={AREA.left}
          y={AREA.top}
          width={AREA.width}
          height={AREA.height}
          onClick={pick}
        />
        {ring && <circle class="ring" cx={ring.x} cy={ring.y} r="6" />}
        {plot !== "test" &&
          handlesOf(rule, plane.across).map((handle) => (
            <Grip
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

interface GripProps {
  readonly handle: Handle;
  readonly plane: Plane;
  readonly plot: string;
  readonly onMove: (rule: Rule) => void;
}

/** A handle whose line has left the plot waits at the edge, so that it can be pulled back. */
function Grip({ handle, plane, plot, onMove }: GripProps): JSX.Element {
  const place = inArea(plane.toDrawing(handle.point));
  /** The handle as it was grabbed, so that the line's other end holds still, and where. */
  const grabbed = useRef<{ handle: Handle; offset: number } | undefined>(undefined);
  const { axis } = handle;
  const moveTo = (held: Handle, position: number): void =>
    onMove(held.moveTo(plane.fromDrawing(inArea({ ...place, [axis]: position }))));

  function press(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(handle, place[axis] + step * (event.shiftKey ? 10 : 1) * (axis === "y" ? -1 : 1));
  }

  const share = axis === "y"
    ? (BOTTOM - place.y) / AREA.height
    : (place.x - AREA.left) / AREA.width;
  return (
    <g
      class={`grip along-${axis}`}
      transform={`translate(${place.x} ${place.y})`}
      role="slider"
      tabindex={0}
      aria-label={`${handle.label}, on the ${plot} plot`}
      aria-orientation={axis === "y" ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(100 * share)}
      onKeyDown={press}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grabbed.current = { handle, offset: place[axis] - placeOf(event)[axis] };
      }}
      onPointerMove={(event) => {
        const held = grabbed.current;
        if (held) moveTo(held.handle, placeOf(event)[axis] + held.offset);
      }}
      onLostPointerCapture={() => grabbed.current = undefined}
      // Chromium ignores `touch-action` inside an SVG, and would scroll the page instead.
      onTouchStart={(event) => event.preventDefault()}
    >
      <circle class="reach" r="20" />
      <circle class="knob" r="8" />
      <path
        d="M-3 -1.5l3 -3l3 3M-3 1.5l3 3l3 -3"
        transform={axis === "x" ? "rotate(90)" : undefined}
      />
    </g>
  );
}

function Axes({ plane }: { plane: Plane }): JSX.Element {
  const middle = AREA.top + AREA.height / 2;
  const across = { ...plane.across, label: "log x: how well the class explains the text" };
  const up = {
    ...plane.up,
    label: plane.flat
      ? "log y − log x: how much better the rest do"
      : "log y: how well the rest explain it",
  };
  return (
    <g class="axes" aria-hidden="true">
      {ticks(across).map((x) => (
        <g key={x} transform={`translate(${plane.left(x)} ${BOTTOM})`}>
          <line y2={-AREA.height} />
          <text y="15" text-anchor="middle">{formatNumber(x)}</text>
        </g>
      ))}
      {ticks(up).map((height) => (
        <g key={height} transform={`translate(${AREA.left} ${plane.top(height)})`}>
          <line x2={AREA.width} />
          <text x="-5" y="4" text-anchor="end">{formatNumber(height)}</text>
        </g>
      ))}
      <text x={AREA.left + AREA.width / 2} y={DRAWING.height - 7} text-anchor="middle">
        {across.label}
      </text>
      <text transform={`translate(10 ${middle}) rotate(-90)`} text-anchor="middle">
        {up.label}
      </text>
    </g>
  );
}

function pathOf(rule: Rule, plane: Plane): string {
  return boundaryPath(rule, plane.across)
    .map((point) => plane.toDrawing(point))
    .map(({ x, y }) => `${x.toFixed(1)},${clamp(y, -OVERSHOOT, OVERSHOOT).toFixed(1)}`)
    .join(" ");
}

function placeOf({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const drawing = (currentTarget as SVGElement).ownerSVGElement!;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    drawing.getScreenCTM()!.inverse(),
  );
  return { x, y };
}

function inArea({ x, y }: Point): Point {
  return { x: clamp(x, AREA.left, RIGHT), y: clamp(y, AREA.top, BOTTOM) };
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
