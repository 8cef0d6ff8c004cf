/** The length and learning rates of one run of training. Its functions take the share done, and give a multiplier. */
export interface Schedule {
  /** Steps for the items. A large log has many of them in a pass. */
  readonly steps: number;
  readonly fewestPasses: number;
  readonly mostPasses: number;
  rate(done: number): number;
  spreadRate?(done: number): number;
}

/** The schedule that takes a start to a rough fit. */
export function openingSchedule(mostPasses: number): Schedule {
  return {
    steps: 120,
    fewestPasses: 24,
    mostPasses,
    rate: (done) => 2 * (1 - 0.9 * ramp(done, 0.6, 1)),
    // Spreads that are learned at once collapse the skills into one.
    spreadRate: (done) => Number(done >= 0.4),
  };
}

/** The same for plentiful answers whose gates are given, so that there are no skills to tease apart. */
export function briefOpeningSchedule(mostPasses: number): Schedule {
  return {
    steps: 50,
    fewestPasses: 12,
    mostPasses,
    rate: (done) => 3 * (1 - 0.95 * ramp(done, 0.3, 1)),
  };
}

/** A later round, which rises to its `peak` rate and then slows to a crawl. */
export function roundSchedule(peak: number, steps: number, mostPasses: number): Schedule {
  return {
    steps,
    fewestPasses: 4,
    mostPasses,
    rate: (done) => peak * ramp(done, -0.02, 0.1) * (1 - 0.95 * ramp(done, 0.3, 1)),
  };
}

/** Rises from 0 to 1 as `done` goes from `from` to `to`. */
export function ramp(done: number, from: number, to: number): number {
  return Math.max(0, Math.min(1, (done - from) / (to - from)));
}
