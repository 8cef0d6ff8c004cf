export type Values = ArrayLike<number> & Iterable<number>;

export function mean(values: Values): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / values.length;
}

/** The sample covariance, with n − 1 below the line. */
export function covariance(x: Values, y: Values): number {
  const meanX = mean(x);
  const meanY = mean(y);
  let sum = 0;
  for (let at = 0; at < x.length; at++) sum += (x[at] - meanX) * (y[at] - meanY);
  return sum / Math.max(x.length - 1, 1);
}

/** Pearson's ρ, or 0 where either side is constant. */
export function pearson(x: Values, y: Values): number {
  const scale = Math.sqrt(covariance(x, x) * covariance(y, y));
  return scale === 0 ? 0 : Math.max(-1, Math.min(1, covariance(x, y) / scale));
}
