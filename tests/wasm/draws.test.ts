import assert from "node:assert/strict";
import * as fc from "fast-check";
import { meanOfDraws, valuesAtRanks, weightedSum } from "../../lib/wasm/draws.ts";
import { assertClose } from "../support/numbers.ts";

Deno.test("draws of any length are ranked as by a sort, and summed as in float64", () => {
  const rows = fc.float32Array({
    min: 0,
    max: 1,
    noNaN: true,
    minLength: 1,
    maxLength: 600,
    size: "max",
  });
  fc.assert(
    fc.property(rows, (draws) => {
      const sorted = draws.toSorted();
      assert.deepEqual(valuesAtRanks(draws, [...draws.keys()]), [...sorted]);
      assertClose(meanOfDraws(draws), draws.reduce((a, b) => a + b) / draws.length, 1e-12);
      const expected = Array.from(draws, (draw, at) => 0.3 * draw + 2 * sorted[at]);
      assertClose(weightedSum([draws, sorted], [0.3, 2]), expected, 1e-6);
    }),
    { seed: 1, numRuns: 40 },
  );
});
