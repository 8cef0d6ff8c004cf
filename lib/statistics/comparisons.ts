import { mean } from "./moments.ts";

type Values = ArrayLike<number>;

/** A mean, and the sample standard deviation around it. */
export interface Spread {
  readonly mean: number;
  readonly sd: number;
}

export interface Agreement {
  readonly accuracy: number;
  readonly kappa: number;
}

/** The sample covariance, with n − 1 below the line. */
export function covariance(x: Values, y: Values): number {
  const meanX = mean(x);
  const meanY = mean(y);
  let sum = 0;
  for (let at = 0; at < x.length; at++) sum += (x[at] - meanX) * (y[at] - meanY);
  return sum / Math.max(x.length - 1, 1);
}

/** ρ = cov(X, Y) / (sd(X) · sd(Y)) (Moore et al., equation 7), or 0 where either side is constant. */
export function pearson(x: Values, y: Values): number {
  const scale = Math.sqrt(covariance(x, x) * covariance(y, y));
  return scale === 0 ? 0 : Math.max(-1, Math.min(1, covariance(x, y) / scale));
}

export function spread(values: Values): Spread {
  return { mean: mean(values), sd: Math.sqrt(covariance(values, values)) };
}

/**
 * The share p_o of two lists of answers that agree, and Cohen's κ = (p_o − p_e) / (1 − p_e), where
 * p_e would agree by chance (Moore et al., equation 8).
 */
export function agreement(first: Uint8Array, second: Uint8Array): Agreement {
  const accuracy = mean(first.map((answer, at) => Number(answer === second[at])));
  const [firstRate, secondRate] = [mean(first), mean(second)];
  const byChance = firstRate * secondRate + (1 - firstRate) * (1 - secondRate);
  return { accuracy, kappa: byChance === 1 ? 0 : (accuracy - byChance) / (1 - byChance) };
}
