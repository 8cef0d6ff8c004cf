import type { JSX } from "preact";
import { formatNumber } from "../../lib/course/format.ts";
import { AREA, SIZE, ticks, toScreen } from "../../lib/course/plot/projection.ts";
import type { Axis, Scene } from "../../lib/course/plot/scene.ts";
import { PlotText } from "./PlotText.tsx";

const { left, top, side } = AREA;

/** A `small` plot numbers only the ends of its axes. */
export function PlotAxes({ scene, small }: { scene: Scene; small?: boolean }): JSX.Element {
  const ticksOf = (axis: Axis): number[] => small ? [axis.min, axis.max] : ticks(axis);
  return (
    <g class="plot-axes">
      {ticksOf(scene.x).map((value) => {
        const { x } = toScreen(scene, { x: value, y: 0 });
        return (
          <g key={value}>
            <line x1={x} x2={x} y1={top} y2={top + side} />
            <text x={x} y={top + side + 21} text-anchor="middle">{formatNumber(value)}</text>
          </g>
        );
      })}
      {ticksOf(scene.y).map((value) => {
        const { y } = toScreen(scene, { x: 0, y: value });
        return (
          <g key={value}>
            <line x1={left} x2={left + side} y1={y} y2={y} />
            <text x={left - 7} y={y} dy="0.33em" text-anchor="end">{formatNumber(value)}</text>
          </g>
        );
      })}
      <rect x={left} y={top} width={side} height={side} />
      <PlotText class="plot-title" x={left + side / 2} y={SIZE - 9} text={scene.x.label} />
      <PlotText
        class="plot-title"
        transform={`translate(12 ${top + side / 2}) rotate(-90)`}
        text={scene.y.label}
      />
    </g>
  );
}
