// How clouds are laid out, for the saved plot and the lab alike.

import type { Point } from "./geometry.ts";
import { boundaryAt, type Cloud, pointAt, type Rule } from "./rule.ts";

export interface Range {
  readonly min: number;
  readonly max: number;
}

/** A few very long texts would squeeze the rest into a corner. */
export const TRIMMED_SHARE = 0.01;
/** Enough of a side to find its range; sorting all of it would be most of a redraw. */
const SAMPLE_SIZE = 800;
const CURVE_STEPS = 400;
/** Stands for the −∞ to which a curve drops where m·x + q reaches 0. */
const FAR_BELOW = -1e5;

/** The span of a coordinate, less a share at either end of each side, so that a rare class shows. */
export function rangeOf(
  clouds: readonly Cloud[],
  coordinate: (point: Point) => number,
  trim: number,
): Range {
  let min = Infinity;
  let max = -Infinity;
  for (const { points, positive } of clouds) {
    for (const sample of sampleOfEachSide(positive).filter(({ length }) => length > 0)) {
      const sorted = new Float64Array(sample.map((at) => coordinate(pointAt(points, at)))).sort();
      const skipped = Math.floor(trim * sorted.length);
      min = Math.min(min, sorted[skipped]);
      max = Math.max(max, sorted[sorted.length - 1 - skipped]);
    }
  }
  const room = (max - min) / 20 || 1;
  return { min: min - room, max: max + room };
}

/** Evenly spaced places in a cloud: at most `size` of the rest, then as many of the class. */
export function sampleOfEachSide(positive: Uint8Array, size = SAMPLE_SIZE): number[][] {
  const sides: number[][] = [[], []];
  for (let at = 0; at < positive.length; at++) sides[positive[at]].push(at);
  return sides.map((side) => {
    const stride = Math.ceil(side.length / size);
    return side.filter((_, at) => at % stride === 0);
  });
}

/** The rule's boundary, from one end of a range of log x to the other. */
export function boundaryPath(rule: Rule, { min, max }: Range): Point[] {
  const steps = rule.kind === "curve" ? CURVE_STEPS : 1;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const x = min + (max - min) * step / steps;
    const y = boundaryAt(x, rule);
    return { x, y: y === -Infinity ? x + FAR_BELOW : y };
  });
}
