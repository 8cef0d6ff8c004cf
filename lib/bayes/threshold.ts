// Where to cut a list of heights so that those below are called positive. A histogram takes the
// place of a sort, and the merit is smoothed so that a chance gap between two texts does not win.

import type { Merit } from "./confusion.ts";

/** Where the classes meet, and about how far each class's middle is from there. */
export interface Frame {
  readonly centre: number;
  readonly reach: number;
}

export interface Cut {
  readonly threshold: number;
  /** The merit around the threshold, which predicts new texts better than the merit at it. */
  readonly merit: number;
}

const BINS = 512;
/** The merit is averaged over a number of neighbours equal to this share of the smaller class. */
const SMOOTHING = 0.04;
/** Stands in for an infinite height. */
const FAR = 1e9;

const positivesIn = new Int32Array(BINS);
const negativesIn = new Int32Array(BINS);
const merits = new Float64Array(BINS);

export function bestCut(
  heights: Float64Array,
  positive: Uint8Array,
  frame: Frame,
  merit: Merit,
): Cut {
  const positives = fillBins(heights, positive, frame);
  const negatives = heights.length - positives;
  for (let bin = 0, tp = 0, fp = 0; bin < BINS; bin++) {
    tp += positivesIn[bin];
    fp += negativesIn[bin];
    merits[bin] = merit({ tp, fp, fn: positives - tp, tn: negatives - fp });
  }
  smoothMerits(SMOOTHING * Math.min(positives, negatives));

  // The last bin has no upper edge to cut at.
  let first = 0;
  for (let bin = 1; bin < BINS - 1; bin++) if (merits[bin] > merits[first]) first = bin;
  let last = first;
  while (last + 1 < BINS - 1 && merits[last + 1] === merits[first]) last++;
  return { threshold: upperEdge((first + last) / 2, frame), merit: merits[first] };
}

/** u / (1 + |u|) maps every height to a bin, with the finest bins where the classes meet. */
function fillBins(heights: Float64Array, positive: Uint8Array, { centre, reach }: Frame): number {
  positivesIn.fill(0);
  negativesIn.fill(0);
  const far = FAR * reach;
  let positives = 0;
  for (let at = 0; at < heights.length; at++) {
    let offset = heights[at] - centre;
    if (offset < -far) offset = -far;
    if (offset > far) offset = far;
    const bin = (offset / (reach + Math.abs(offset)) + 1) * (BINS / 2) | 0;
    if (positive[at]) {
      positivesIn[bin]++;
      positives++;
    } else negativesIn[bin]++;
  }
  return positives;
}

function upperEdge(bin: number, { centre, reach }: Frame): number {
  const squashed = (bin + 1) / (BINS / 2) - 1;
  return centre + reach * squashed / (1 - Math.abs(squashed));
}

/** Exponential smoothing in both directions, which decays by documents passed and not by distance. */
function smoothMerits(neighbours: number): void {
  const blend = (into: number, from: number, crossed: number): void => {
    const documents = positivesIn[crossed] + negativesIn[crossed];
    const fresh = documents / (neighbours + documents);
    merits[into] = merits[from] + fresh * (merits[into] - merits[from]);
  };
  for (let bin = 1; bin < BINS; bin++) blend(bin, bin - 1, bin);
  for (let bin = BINS - 2; bin >= 0; bin--) blend(bin, bin + 1, bin + 1);
}
