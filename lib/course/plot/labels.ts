import type { Point } from "../../bayes/geometry.ts";
import { AREA } from "./projection.ts";

// In SVG units, generous enough for the larger type used on phones.
const LETTER_WIDTH = 8;
const HALF_HEIGHT = 7;
const OFFSET = 11;
const CLEARANCE = 7;

/** In order of preference. */
const DIRECTIONS = [[1, -1], [-1, -1], [1, 1], [-1, 1], [1.4, 0], [-1.4, 0], [0, -1.3], [0, 1.3]];

export interface Label {
  text: string;
  at: Point;
}

/**
 * Moves each label from the thing that it names to a free spot beside it, and gives its centre.
 * All positions are on screen.
 */
export function placeLabels(labels: Label[], obstacles: Point[]): Label[] {
  const taken = [...obstacles];
  return labels.map(({ text, at }) => {
    const halfWidth = LETTER_WIDTH * text.length / 2;
    const spots = DIRECTIONS.map(([across, down]) => ({
      x: at.x + across * OFFSET + Math.sign(across) * halfWidth,
      y: at.y + down * OFFSET + Math.sign(down) * HALF_HEIGHT,
    }));
    const room = spots.map((spot) => Math.min(CLEARANCE, roomAround(spot, halfWidth, taken)));
    const spot = spots[room.indexOf(Math.max(...room))];
    taken.push(...[-1, 0, 1].map((side) => ({ x: spot.x + side * halfWidth, y: spot.y })));
    return { text, at: spot };
  });
}

/** The gap between a label's box and the nearest obstacle. Negative if it leaves the plot. */
function roomAround({ x, y }: Point, halfWidth: number, obstacles: Point[]): number {
  const half = AREA.side / 2;
  const isInside = Math.abs(x - AREA.left - half) <= half - halfWidth &&
    Math.abs(y - AREA.top - half) <= half - HALF_HEIGHT;
  if (!isInside) return -Infinity;
  return Math.min(
    ...obstacles.map((other) =>
      Math.max(Math.abs(other.x - x) - halfWidth, Math.abs(other.y - y) - HALF_HEIGHT)
    ),
  );
}
