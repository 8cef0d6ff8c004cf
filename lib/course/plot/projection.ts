import type { Point } from "../../bayes/geometry.ts";
import { tidy } from "../format.ts";
import type { Axis, Scene } from "./scene.ts";

/** The side of a plot's square drawing, and of the square of data within it, in SVG units. */
export const SIZE = 420;
export const AREA = { left: 58, top: 14, side: 348 };

export function toScreen({ x, y }: Scene, point: Point): Point {
  return {
    x: AREA.left + AREA.side * (point.x - x.min) / (x.max - x.min),
    y: AREA.top + AREA.side * (y.max - point.y) / (y.max - y.min),
  };
}

export function fromScreen({ x, y }: Scene, point: Point): Point {
  return {
    x: x.min + (x.max - x.min) * (point.x - AREA.left) / AREA.side,
    y: y.max - (y.max - y.min) * (point.y - AREA.top) / AREA.side,
  };
}

/** For the `points` of a polyline or polygon. */
export function svgPoints(scene: Scene, points: Point[]): string {
  return points
    .map((point) => toScreen(scene, point))
    .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
    .join(" ");
}

/** Round values that cut an axis into at most six parts. */
export function ticks({ min, max }: Axis): number[] {
  const power = 10 ** Math.floor(Math.log10((max - min) / 6));
  const step = power * [1, 2, 5, 10].find((multiple) => tidy((max - min) / power) <= 6 * multiple)!;
  const [first, last] = [Math.ceil(tidy(min / step)), Math.floor(tidy(max / step))];
  return Array.from({ length: last - first + 1 }, (_, index) => tidy((first + index) * step));
}
