import assert from "node:assert/strict";
import { packItems } from "../../lib/models/test/mltm/links.ts";
import { Random } from "../../lib/statistics/random.ts";
import { withBatchSampler } from "../../lib/wasm/batch-sampler.ts";
import { FULL_STEPS, Sampler } from "../../lib/wasm/sampler.ts";
import { StoredRecords } from "../../lib/wasm/stored-records.ts";
import { Threads } from "../../lib/wasm/threads.ts";
import { assertClose } from "../support/numbers.ts";
import { chance, logLikelihoodOf, randomItems, recordsOf } from "./marginal-support.ts";

const population = { mean: [0, 0], general: [1, 1], specific: [1.2, 1.2] };

/** The posterior mean of any measure, by a fine sum in float64 over two correlated skills. */
function expectations(items, answers) {
  const [variance, covariance] = [1 + 1.2 ** 2, 1];
  const grid = [];
  for (let x = -8; x <= 8; x += 0.2) for (let y = -8; y <= 8; y += 0.2) grid.push([x, y]);
  const logPrior = ([x, y]) =>
    -(variance * (x * x + y * y) - 2 * covariance * x * y) /
    (2 * (variance ** 2 - covariance ** 2));
  const mass = grid.map((theta) =>
    Math.exp(logPrior(theta) + logLikelihoodOf(answers, items, theta))
  );
  const total = mass.reduce((a, b) => a + b);
  return (measure) => mass.reduce((sum, share, at) => sum + share * measure(grid[at]), 0) / total;
}

function randomCase(seed) {
  const random = new Random(seed);
  const items = randomItems(16, 2, random);
  const truth = [random.uniform(-2, 2), random.uniform(-2, 2)];
  const sheet = items.slice(0, 15).map((item, at) => ({
    item: at,
    correct: Number(random.uniform() < chance(item, truth)),
  }));
  return { items, sheet };
}

for (const [way, gridAnswers, tolerance] of [["chains", undefined, 0.08], ["grid", 15, 0.002]]) {
  Deno.test(`the posterior from the ${way} agrees with a fine sum in float64`, () => {
    for (const seed of [1, 2, 3, 4, 5, 6]) {
      const { items, sheet } = randomCase(seed);
      const expected = expectations(items, sheet);
      const sampler = new Sampler(packItems(items), { ...population, gridAnswers });
      sampler.draw(recordsOf([sheet]), 0);
      const moments = sampler.moments();
      for (const k of [0, 1]) {
        const mean = expected((theta) => theta[k]);
        const spread = Math.sqrt(expected((theta) => (theta[k] - mean) ** 2));
        assertClose((moments[4 * k] - mean) / spread, 0, tolerance);
        assertClose(Math.sqrt(moments[4 * k + 1]) / spread, 1, tolerance);
      }
      assertClose(sampler.chance(15), expected((theta) => chance(items[15], theta)), tolerance / 4);
      assertClose(
        sampler.leftOutChance(0, sheet[0].correct),
        expectations(items, sheet.slice(1))((theta) => chance(items[0], theta)),
        tolerance * 0.375,
      );
    }
  });
}

Deno.test("draws, and a record too long for the grid, come from the chains", () => {
  const { items, sheet } = randomCase(1);
  const [plain, gridded] = [undefined, 15].map((gridAnswers) =>
    new Sampler(packItems(items), { ...population, gridAnswers })
  );
  for (const sampler of [plain, gridded]) sampler.draw(recordsOf([sheet]), 0);
  assert.notDeepEqual(gridded.moments(), plain.moments());
  assert.deepEqual(gridded.skillDraws(1), plain.skillDraws(1));
  const long = recordsOf([sheet.map((answer) => ({ ...answer, weight: 4 }))]);
  for (const sampler of [plain, gridded]) sampler.draw(long, 0);
  assert.deepEqual(gridded.moments(), plain.moments());
});

Deno.test("each student has their group's population, alone or in a batch", async () => {
  const items = packItems(randomCase(1).items);
  const groups = [-1, 2].map((mean) => ({ ...population, mean: [mean, mean] }));
  const records = { ...recordsOf([[], [], []]), group: Uint16Array.of(1, 0, 0xffff) };
  for (const gridAnswers of [undefined, 15]) {
    const everyone = { ...population, groups, gridAnswers };
    const sampler = new Sampler(items, everyone);
    const alone = [0, 1, 2].flatMap((who) => (sampler.draw(records, who), [...sampler.moments()]));
    assertClose([alone[0], alone[8], alone[16]], [2, -1, 0], 0.01);
    const batch = {
      records: new StoredRecords(records, items.slope.length),
      items,
      population: everyone,
      group: records.group,
      steps: FULL_STEPS,
      threads: new Threads(1),
    };
    const together = await withBatchSampler(batch, (own) => own.moments(Uint32Array.of(0, 1, 2)));
    assert.deepEqual([...together], alone);
  }
});

Deno.test("a record taken in parts, on more items than keep their chances, has the right draws", () => {
  const { items: few, sheet } = randomCase(2);
  const items = Array.from({ length: 1500 }, (_, at) => few[at % 15]);
  const sampler = new Sampler(packItems(items), population);
  sampler.draw(recordsOf([sheet.map((answer) => ({ ...answer, weight: 80 }))]), 0);
  const weighted = sampler.skillDraws(0);
  const long = Array.from({ length: 1200 }, (_, item) => ({ ...sheet[item % 15], item }));
  sampler.draw(recordsOf([long]), 0);
  const levels = [0, 1].map((skill) => sampler.skillDraws(skill));
  assertClose(levels[0], weighted.subarray(0, levels[0].length), 1e-3);
  const asked = [3, 1027, 3, 500, 1400];
  const expected = Array.from(
    levels[0],
    (first, draw) =>
      asked.reduce((total, at) => total + chance(items[at], [first, levels[1][draw]]) / 5, 0),
  );
  assertClose(sampler.chanceSum(asked, asked.map(() => 0.2)), expected, 1e-5);
});

Deno.test("a record without weights has the posterior that it has with weights of 1", () => {
  for (const seed of [1, 2, 3]) {
    const { items, sheet } = randomCase(seed);
    const flat = items.map((item) => ({ ...item, slope: 0.2 }));
    const cases = [
      [items, sheet],
      [items, sheet.slice(9)],
      [items, [...sheet.slice(3), sheet[4], { ...sheet[5], correct: 1 - sheet[5].correct }]],
      [flat, Array(80).fill(sheet).flat()],
    ];
    for (const [bank, answers] of cases) {
      const sampler = new Sampler(packItems(bank), { ...population, gridAnswers: answers.length });
      const [weighted, plain] = [{}, { weight: undefined }].map((change) => {
        sampler.draw({ ...recordsOf([answers]), ...change }, 0);
        return [...sampler.moments(), sampler.chance(15), sampler.leftOutChance(14, 1)];
      });
      assertClose(plain, weighted, 1e-4);
    }
  }
});
