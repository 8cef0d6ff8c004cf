// The best rule of each kind for a cloud. Every kind is a family of parallel boundaries: a point's
// height says which of them passes through it, and the best threshold on heights picks one.

import type { Merit } from "./confusion.ts";
import { curveHeight, type Point, type SignedLog } from "./geometry.ts";
import { type Cloud, confusionOf, type Rule } from "./rule.ts";
import { bestCut, type Cut, type Frame } from "./threshold.ts";

export interface FittedRule {
  readonly rule: Rule;
  readonly merit: number;
}

/** Slopes are tried as tilts in (−1, 1) from the cloud's own slope, coarsely and then by halves. */
const COARSE_TILTS = [0, -0.3, 0.3, -0.6, 0.6];
const TILT_STEPS = [0.15, 0.075, 0.0375, 0.01875];
/** How many sizes of q are tried for each sign. */
const INTERCEPT_SIZES = 24;
const ONE: SignedLog = { sign: 1, log: 0 };

/** Given a whole rule instead of a kind, this only rates it. */
export function fitRule(cloud: Cloud, kind: Rule["kind"] | Rule, merit: Merit): FittedRule {
  if (typeof kind === "object") return { rule: kind, merit: merit(confusionOf(cloud, kind)) };
  const search = new Search(cloud, merit);
  if (kind === "origin") return search.throughOrigin();
  return kind === "line" ? search.straightLine() : search.curve();
}

/** The first wins a tie, so plainer candidates are listed first. */
export function better<T extends FittedRule>(a: T, b: T): T {
  return b.merit > a.merit ? b : a;
}

class Search {
  readonly #heights: Float64Array;
  readonly #spread: Spread;

  constructor(private readonly cloud: Cloud, private readonly merit: Merit) {
    this.#heights = new Float64Array(cloud.positive.length);
    this.#spread = spreadOf(cloud);
  }

  throughOrigin(): FittedRule {
    const { threshold, merit } = this.#cutAtSlope(1);
    return { rule: { kind: "origin", logSlope: threshold }, merit };
  }

  straightLine(): FittedRule {
    const { slope, width } = this.#spread;
    const atTilt = (tilt: number): FittedRule & { tilt: number } => ({
      ...this.#lineOfSlope(slope + width * 2 * tilt / (1 - tilt * tilt)),
      tilt,
    });
    let best = COARSE_TILTS.map(atTilt).reduce(better);
    for (const step of TILT_STEPS) {
      best = [best, atTilt(best.tilt - step), atTilt(best.tilt + step)].reduce(better);
    }
    return better(this.#lineOfSlope(1), best);
  }

  /** q only matters to documents whose y is about as small as it, so those sizes are tried. */
  curve(): FittedRule {
    const { points, positive } = this.cloud;
    const logYs = Float64Array.from(positive, (_, at) => points[2 * at + 1]).sort();
    const intercepts = [{ sign: 0, log: 0 }];
    for (let step = 0; step < INTERCEPT_SIZES; step++) {
      const log = logYs[Math.floor(logYs.length * (step + 0.5) / INTERCEPT_SIZES)];
      // Just off the document's own y, where the smallest rounding would decide its class.
      intercepts.push({ sign: 1, log: log - 1e-3 }, { sign: -1, log });
    }
    return intercepts.map((intercept) => this.#curveWith(intercept)).reduce(better);
  }

  #lineOfSlope(slope: number): FittedRule {
    const { threshold, merit } = this.#cutAtSlope(slope);
    return { rule: { kind: "line", slope, intercept: threshold }, merit };
  }

  #cutAtSlope(slope: number): Cut {
    const { points } = this.cloud;
    const heights = this.#heights;
    for (let at = 0; at < heights.length; at++) {
      heights[at] = points[2 * at + 1] - slope * points[2 * at];
    }
    return this.#cut(slope);
  }

  /** y < m·x + q exactly when log(y − q) − log x < log m. */
  #curveWith(intercept: SignedLog): FittedRule {
    const { points } = this.cloud;
    const lessQ = { slope: ONE, intercept: { sign: -intercept.sign, log: intercept.log } };
    for (let at = 0; at < this.#heights.length; at++) {
      this.#heights[at] = curveHeight(points[2 * at + 1], lessQ) - points[2 * at];
    }
    const { threshold, merit } = this.#cut(1);
    return { rule: { kind: "curve", slope: { sign: 1, log: threshold }, intercept }, merit };
  }

  #cut(slope: number): Cut {
    const [inside, outside] = this.#spread.means.map(({ x, y }) => y - slope * x);
    const frame: Frame = {
      centre: (inside + outside) / 2,
      reach: Math.abs(outside - inside) / 2 || 1,
    };
    return bestCut(this.#heights, this.cloud.positive, frame, this.merit);
  }
}

interface Spread {
  /** Of the class, and of the rest. */
  readonly means: readonly Point[];
  /** The least-squares slope of log y on log x. */
  readonly slope: number;
  /** The cloud's thickness over its length: how much a slope must change to matter. */
  readonly width: number;
}

function spreadOf({ points, positive }: Cloud): Spread {
  const count = positive.length;
  let members = 0, memberX = 0, memberY = 0, sumX = 0, sumY = 0, xx = 0, xy = 0, yy = 0;
  for (let at = 0; at < count; at++) {
    const x = points[2 * at];
    const y = points[2 * at + 1];
    members += positive[at];
    memberX += positive[at] * x;
    memberY += positive[at] * y;
    sumX += x;
    sumY += y;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  const means = [
    { x: memberX / members, y: memberY / members },
    { x: (sumX - memberX) / (count - members), y: (sumY - memberY) / (count - members) },
  ];
  const varianceX = xx - sumX * sumX / count;
  if (varianceX <= 1e-9 * xx) return { means, slope: 1, width: 0 };
  const slope = (xy - sumX * sumY / count) / varianceX;
  const varianceY = yy - sumY * sumY / count;
  return { means, slope, width: Math.sqrt(Math.max(varianceY / varianceX - slope * slope, 0)) };
}
