export function mean(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total / values.length;
}

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at] * second[at];
  return total;
}

export function meanProduct(first: ArrayLike<number>, second: ArrayLike<number>): number {
  return dot(first, second) / first.length;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
