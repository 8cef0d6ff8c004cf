import assert from "node:assert/strict";

/** Each value must be within `tolerance` of the expected one, relative where that exceeds 1. */
export function assertClose(actual, expected, tolerance) {
  const [values, targets] = [actual, expected].map((side) =>
    typeof side === "number" ? [side] : side
  );
  assert.equal(values.length, targets.length);
  for (let at = 0; at < targets.length; at++) {
    const gap = Math.abs(values[at] - targets[at]) / Math.max(1, Math.abs(targets[at]));
    assert.ok(gap <= tolerance, `value ${at} is ${values[at]}, not ${targets[at]}`);
  }
}

/** The slope of `measure` by each of `values`, from central differences. */
export function finiteDifferences(values, measure, step = 1e-6) {
  return Array.from(values, (value, at) => {
    values[at] = value + step;
    const above = measure();
    values[at] = value - step;
    const below = measure();
    values[at] = value;
    return (above - below) / (2 * step);
  });
}
