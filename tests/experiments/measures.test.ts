import assert from "node:assert/strict";
import * as fc from "fast-check";
import { align, qRecovery } from "../../lib/experiments/reproduction/alignment.ts";
import { recovery } from "../../lib/experiments/reproduction/recovery.ts";
import { drawTruth } from "../../lib/experiments/synthetic/truth.ts";
import { agreement, pearson } from "../../lib/statistics/comparisons.ts";
import { correlation, welch } from "../../lib/statistics/t-tests.ts";
import { principalPlane, tsnePlane } from "../../lib/statistics/projection.ts";
import { Random } from "../../lib/statistics/random.ts";
import reference from "../fixtures/experiments/reference.json" with { type: "json" };

function assertNear(actual, expected, tolerance = 1e-6) {
  const near = Math.abs(actual - expected) <= tolerance * Math.abs(expected);
  assert.ok(near, `${actual} is not ${expected}`);
}

function embeddings({ skills, students, items }) {
  return { skills, students: Float32Array.from(students), items: Float32Array.from(items) };
}

/** The truth's skills in another order, each moved up. A skill of -1 is a flat spare one. */
function rearranged(truth, order) {
  const table = (values, spare) =>
    Float32Array.from({ length: values.length / truth.skills * order.length }, (_, at) => {
      const skill = order[at % order.length];
      if (skill === -1) return spare;
      const value = values[Math.floor(at / order.length) * truth.skills + skill];
      return value === 0 ? 0 : value + skill + 1;
    });
  return { skills: order.length, students: table(truth.students, 3), items: table(truth.items, 0) };
}

const GATED = { students: 30, items: 20, skills: 4, active: [1, 2], width: 9, offset: 2 };

Deno.test("accuracy and Cohen's κ match scikit-learn's", () => {
  for (const { first, second, accuracy, kappa } of reference.kappa) {
    const ours = agreement(Uint8Array.from(first), Uint8Array.from(second));
    assertNear(ours.accuracy, accuracy);
    assertNear(ours.kappa, kappa);
  }
});

Deno.test("Welch's test matches SciPy's, down to a tiny p", () => {
  for (const { x, y, ...expected } of reference.welch) {
    for (const [name, value] of Object.entries(welch(x, y))) assertNear(value, expected[name]);
  }
});

Deno.test("Pearson's ρ and its p match SciPy's", () => {
  for (const { x, y, rho, p } of reference.pearson) {
    assertNear(correlation(x, y).rho, rho);
    assertNear(correlation(x, y).p, p);
  }
});

Deno.test("constant and perfect inputs give numbers", () => {
  assert.equal(pearson([1, 1, 1], [1, 2, 3]), 0);
  assert.deepEqual(correlation([1, 2, 3], [2, 4, 6]), { rho: 1, p: 0 });
  assert.deepEqual(agreement(Uint8Array.of(1, 1), Uint8Array.of(1, 1)), { accuracy: 1, kappa: 0 });
});

Deno.test("alignment, and the distances after it, match SciPy's", () => {
  for (const expected of reference.alignment) {
    const truth = embeddings(expected.truth);
    const { match, shift, aligned } = align(embeddings(expected.fitted), truth);
    assert.deepEqual(match, expected.match);
    shift.forEach((by, skill) => assertNear(by, expected.shift[skill], 1e-4));
    const items = recovery(aligned.items, truth.items, truth.skills);
    assertNear(items.error, expected.items.error);
    assertNear(items.components.rho, expected.items.rho, 1e-4);
    assertNear(items.toTarget.mean, expected.items.toTarget);
    assertNear(items.toOthers.mean, expected.items.toOthers);
    assertNear(items.test.t, expected.items.t, 1e-4);
  }
});

Deno.test("alignment undoes any order and shifts, past spare skills, and keeps zeros", async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.nat(2), (seed, spares) => {
      const truth = drawTruth(GATED, seed);
      const order = new Random(seed).shuffle([0, 1, 2, 3, ...Array(spares).fill(-1)]);
      const { match, aligned } = align(rearranged(truth, order), truth);
      assert.deepEqual(match.map((skill) => order[skill]), [0, 1, 2, 3]);
      aligned.items.forEach((value, at) => assertNear(value, truth.items[at], 1e-5));
      aligned.students.forEach((value, at) => assertNear(value, truth.students[at], 1e-5));
    }),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("true skills that a narrow fit lacks are left unmatched", () => {
  const truth = drawTruth(GATED, 1);
  assert.deepEqual(align(rearranged(truth, [3, 1]), truth).match, [-1, 1, -1, 0]);
});

Deno.test("a Q-matrix is scored through the match, and spare links count against it", () => {
  const scores = qRecovery([[1], [0, 2], [1, 2]], [[0], [0, 1], [0]], [1, 0]);
  assert.deepEqual(scores, { precision: 3 / 5, recall: 3 / 4, f1: 2 / 3 });
  assert.deepEqual(qRecovery([[]], [[0]], [0]), { precision: 0, recall: 0, f1: 0 });
});

Deno.test("principal components match scikit-learn's, up to sign", () => {
  for (const { rows, scores } of reference.pca) {
    const points = principalPlane(rows).points;
    for (const axis of [0, 1]) {
      const sign = Math.sign(points[0][axis] * scores[0][axis]);
      points.forEach((point, row) => assertNear(sign * point[axis], scores[row][axis]));
    }
  }
});

Deno.test("t-SNE follows its seed, and keeps clusters together", () => {
  const random = new Random(1);
  const rows = Array.from(
    { length: 30 },
    (_, row) => [0, 1, 2].map((axis) => random.uniform() + (axis === row % 3 ? 10 : 0)),
  );
  const points = tsnePlane(rows, 1);
  assert.deepEqual(tsnePlane(rows, 1), points);
  points.forEach(([x, y], row) => {
    const gaps = points.map((other, at) =>
      at === row ? 1e9 : Math.hypot(other[0] - x, other[1] - y)
    );
    assert.equal(gaps.indexOf(Math.min(...gaps)) % 3, row % 3);
  });
});
