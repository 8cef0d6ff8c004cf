import jStat from "jstat";
import { covariance, pearson } from "./comparisons.ts";
import { mean } from "./moments.ts";

type Values = ArrayLike<number>;

export interface Correlation {
  readonly rho: number;
  /** Two-sided, against no correlation. */
  readonly p: number;
}

export interface TTest {
  readonly t: number;
  readonly df: number;
  /** Two-sided. */
  readonly p: number;
}

export function correlation(x: Values, y: Values): Correlation {
  const rho = pearson(x, y);
  const df = x.length - 2;
  return { rho, p: df < 1 ? 1 : twoSidedP(rho * Math.sqrt(df / (1 - rho * rho)), df) };
}

/** Welch's test for a difference in means, which does not assume equal variances. */
export function welch(x: Values, y: Values): TTest {
  const errorX = covariance(x, x) / x.length;
  const errorY = covariance(y, y) / y.length;
  const t = (mean(x) - mean(y)) / Math.sqrt(errorX + errorY);
  const df = (errorX + errorY) ** 2 / (errorX ** 2 / (x.length - 1) + errorY ** 2 / (y.length - 1));
  return { t, df, p: twoSidedP(t, df) };
}

/** Straight from the incomplete beta function, as 1 − cdf would lose a small p altogether. */
function twoSidedP(t: number, df: number): number {
  return jStat.ibeta(df / (df + t * t), df / 2, 0.5);
}
