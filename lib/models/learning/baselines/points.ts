// No baseline knows how sure it is, so each of their intervals is a point.
import { clamp } from "../../../statistics/clamp.ts";
import { type Bounded, EVEN_LEVEL } from "../types.ts";

export function exactly(value: number): Bounded {
  return { estimate: value, low: value, high: value };
}

export function levelAt(logOdds: number): Bounded {
  return exactly(EVEN_LEVEL + clamp(logOdds, -EVEN_LEVEL, EVEN_LEVEL));
}
