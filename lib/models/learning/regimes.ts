// The doubt that every model of learning starts with: a student may not be as it has them. Where
// everyone in a log learned, a fit finds no reason for that doubt, so it is not fitted.

/**
 * The first regime is the model's own. In the others a student is stuck, steady or fluent, and
 * practice teaches nothing. assembly/tracing/regimes.ts has the formulas.
 */
export const REGIMES = {
  /** The log-odds of a right answer to a usual item, before any answer. */
  level: [0, -1.9, 0.3, 6],
  /** An answer moves it by this times the answer less its chance. */
  rate: [0, 0.5, 0.3, 0],
  /** What it loses for each unit of log(1 + days without practice), and of the item's difficulty. */
  fading: [0, 0, 0, 1.2],
  steepness: [0, 0.5, 0.9, 1.1],
  /** The weights before any answer. Each answer moves them the share `DRIFT` of the way to `drift`. */
  start: [0.951, 0.004, 0.025, 0.02],
  drift: [0.665, 0.015, 0.14, 0.18],
} as const;
export const DRIFT = 0.015;

/** As the `Regimes` of assembly/tracing/layout.ts. */
export function packedRegimes(): Float32Array {
  const { level, rate, fading, steepness, start, drift } = REGIMES;
  const [kept, inflow] = [drift.map(() => 1 - DRIFT), drift.map((weight) => DRIFT * weight)];
  return Float32Array.from([level, rate, fading, steepness, start, kept, inflow].flat());
}
