import assert from "node:assert/strict";
import { fit, readQMatrix, responsesFrom, score } from "../../lib/mod.ts";
import { Random } from "../../lib/statistics/random.ts";
import { assertClose } from "../support/numbers.ts";
import { fraction, patterns } from "./support.ts";

/** From `din(answers, q)` in R's CDM 8.3.14, with its defaults. */
const DIN = {
  "guess": [
    0.0298,
    0.016,
    0,
    0.2235,
    0.3008,
    0.0897,
    0.0248,
    0.443,
    0.2605,
    0.0287,
    0.0656,
    0.1269,
    0.0129,
    0.0596,
    0.0312,
    0.1069,
    0.0385,
    0.1194,
    0.0224,
    0.0125,
  ],
  "slip": [
    0.0895,
    0.0415,
    0.1341,
    0.1099,
    0.1723,
    0.0437,
    0.1966,
    0.182,
    0.2474,
    0.2135,
    0.0818,
    0.0406,
    0.3347,
    0.0611,
    0.1054,
    0.1112,
    0.138,
    0.138,
    0.2405,
    0.1572,
  ],
};

Deno.test("guess and slip on fraction subtraction agree with CDM's din", async () => {
  const q = await readQMatrix(
    await Deno.readFile(new URL("../../data/fraction-subtraction-q.csv", import.meta.url)),
  );
  const model = await fit(await fraction(), { method: "dina", q });
  assertClose(model.guess, DIN.guess, 0.02);
  assertClose(model.slip, DIN.slip, 0.02);

  const extremes = responsesFrom(
    q.itemIds.flatMap((item) =>
      [0, 1].map((correct) => ({ student: `s${correct}`, item, correct }))
    ),
  );
  const { estimate } = score(model, extremes);
  assert.ok(estimate.subarray(0, 8).every((chance) => chance < 0.5), String(estimate));
  assert.ok(estimate.subarray(8).every((chance) => chance > 0.9), String(estimate));
});

Deno.test("chances of mastery are calibrated, and a reversed item counts against nobody", async () => {
  const random = new Random(3);
  const needs = [[0], [1], [2], [0], [1], [2], [0, 1], [1, 2], [0, 2], [0]];
  const truth = Array.from({ length: 1500 }, () => {
    const share = random.uniform();
    return [0.2, 0, -0.2].map((ease) => random.uniform() < share + ease);
  });
  const responses = patterns(
    ...truth.map((has) =>
      needs.map((skills, item) =>
        Number(random.uniform() < (skills.every((k) => has[k]) !== (item === 9) ? 0.85 : 0.2))
      ).join("")
    ),
  );
  const q = { itemIds: responses.itemIds, skills: ["a", "b", "c"], needs };
  const { students: { estimate }, guess, slip } = await fit(responses, { method: "dina", q });
  assertClose(guess.subarray(0, 9), new Array(9).fill(0.2), 0.06);
  assertClose(guess[9], 1 - slip[9], 1e-6);
  const mastered = truth.flat();
  for (const [from, to] of [[0, 0.05], [0.05, 0.5], [0.5, 0.95], [0.95, 1]]) {
    const cells = [...estimate.keys()].filter((at) => estimate[at] > from && estimate[at] <= to);
    const gap = cells.reduce((total, at) => total + mastered[at] - estimate[at], 0);
    assertClose(gap / cells.length, 0, 0.04);
  }
});

Deno.test("dina says that it needs a Q-matrix, and when that has too many skills", async () => {
  const responses = patterns("10".repeat(20), "01".repeat(20));
  await assert.rejects(fit(responses, { method: "dina" }), /needs a Q-matrix/);
  for (const count of [13, 40]) {
    const { itemIds } = responses;
    const q = {
      itemIds,
      skills: itemIds.slice(0, count),
      needs: itemIds.map((_, at) => [at % count]),
    };
    await assert.rejects(fit(responses, { method: "dina", q }), /too many for the dina method/);
  }
});
