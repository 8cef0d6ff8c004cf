import assert from "node:assert/strict";
import { nthSmallest } from "../../lib/statistics/order.ts";
import { Random } from "../../lib/statistics/random.ts";

Deno.test("the value at each rank is the one that a sort puts there", () => {
  const random = new Random(1);
  for (const [length, kinds] of [[1, 1], [2, 2], [7, 1], [30, 3], [101, 1000]]) {
    const values = new Float32Array(length).map(() => random.below(kinds));
    assert.deepEqual(values.map((_, rank) => nthSmallest(values, rank)), values.toSorted());
  }
});
