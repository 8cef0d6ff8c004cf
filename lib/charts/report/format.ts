import type { Measure } from "../../analysis/summaries.ts";
import { clamp } from "../../statistics/clamp.ts";
import { decimal as signed } from "../../text/decimal.ts";
import { percent } from "../../text/wording.ts";

const MISSING = "–";
const WHOLE = new Intl.NumberFormat("en");

export function whole(value: number): string {
  return WHOLE.format(value);
}

export function decimal(value: number | null, digits = 2): string {
  return value === null ? MISSING : signed(value, digits);
}

export function share(value: number | null): string {
  return value === null ? MISSING : percent(value);
}

/** `3.1 to 4.5`, or nothing where there is no interval. */
export function interval({ low, high }: Measure, format: (value: number) => string): string {
  return low === null || high === null ? "" : `${format(low)} to ${format(high)}`;
}

export function level(value: number): string {
  return value.toFixed(1);
}

/** A chance, which is never quite certain. */
export function chance(value: number | null): string {
  if (value === null) return MISSING;
  return value > 0.99 ? ">99%" : value < 0.01 ? "<1%" : percent(value);
}

const SUFFIXES = ["th", "st", "nd", "rd"];

/** The share of students below someone, as a percentile: `0.82` is `82nd`. */
export function standing(below?: number): string {
  if (below === undefined) return MISSING;
  const rank = clamp(Math.round(100 * below), 1, 99);
  return rank + (Math.floor(rank / 10) === 1 ? "th" : SUFFIXES[rank % 10] ?? "th");
}
