import type { Line, Point } from "../bayes/geometry.ts";
import type { Mistake } from "./exercise.ts";
import { significant } from "./format.ts";
import { text } from "./markup.ts";
import { type Dot, isMisplaced, type Scene } from "./plot/scene.ts";

/**
 * A line with `positive` below it and both `negatives` above, where no line through the origin can
 * do that. It runs parallel to the negatives, half-way to the positive. Returns nothing unless the
 * slope is moderate and the vertical gap is at least `leastGap`, so that it can be found by hand.
 */
export function lineNeedingIntercept(
  positive: Point,
  negatives: [Point, Point],
  leastGap: number,
): Line | undefined {
  const [first, second] = negatives;
  const ratios = negatives.map(({ x, y }) => (y / x) / (positive.y / positive.x));
  if (Math.min(...ratios) > 0.9 || Math.max(...ratios) < 1.1) return undefined;

  const slope = significant((second.y - first.y) / (second.x - first.x), 2);
  const offset = ({ x, y }: Point): number => y - slope * x;
  const ceiling = Math.min(offset(first), offset(second));
  if (!(slope >= 0.1 && slope <= 5) || ceiling - offset(positive) < leastGap) return undefined;
  return { slope, intercept: significant((ceiling + offset(positive)) / 2, 3) };
}

export function misplacedDots(scene: Scene, line: Line): Dot[] {
  return scene.dots.filter((dot) => isMisplaced({ ...scene, line }, dot));
}

/** The two ways in which a line can fail to separate a scene's dots, each with an example. */
export function separationMistakes<A extends { m: number; q: number }>(
  scene: Scene,
  solution: Line,
): Mistake<A>[] {
  const misplaces = (kind: Dot["kind"]) => ({ m, q }: A): boolean =>
    misplacedDots(scene, { slope: m, intercept: q }).some((dot) => dot.kind === kind);
  return [{
    id: "no-intercept",
    example: { m: solution.slope, q: 0 } as Partial<A>,
    matches: ({ q }) => q === 0,
    feedback: text`With $q = 0$ only the ratio $y/x$ counts, and the ratio of the $c$ object lies
      between the other two. Move $q$ as well.`,
  }, {
    id: "line-too-low",
    example: { m: solution.slope, q: -100 } as Partial<A>,
    matches: misplaces("positive"),
    feedback: text`The object of class $c$ is not below the boundary. Raise $m$ or $q$.`,
  }, {
    id: "line-too-high",
    example: { m: solution.slope, q: 1 } as Partial<A>,
    matches: misplaces("negative"),
    feedback: text`An object of class $\bar c$ is still below the boundary. Lower $m$ or $q$.`,
  }];
}
