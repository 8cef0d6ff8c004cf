import assert from "node:assert/strict";
import { dot } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import { pairSums } from "../../lib/wasm/pair-sums.ts";
import { ResidualMatrix } from "../../lib/wasm/residual-matrix.ts";
import { StoredRecords } from "../../lib/wasm/stored-records.ts";
import { assertClose } from "../support/numbers.ts";
import { recordsOf } from "./marginal-support.ts";

const ITEMS = 19;
const sum = (values) => values.reduce((a, b) => a + b, 0);
const eachItem = (of) => Array.from({ length: ITEMS }, (_, item) => of(item));

/** Gaps, repeats, weights, held-out answers, a student with no answers, and students left out. */
function randomTest(seed) {
  const random = new Random(seed);
  const sheets = Array.from(
    { length: 30 },
    (_, who) =>
      eachItem((item) =>
        Array.from({ length: who === 3 ? 0 : random.below(3) }, () => ({
          item,
          correct: random.below(2),
          weight: random.uniform(0.2, 2),
          skip: Number(random.uniform() < 0.2),
        }))
      ).flat(),
  );
  const part = {
    students: random.shuffle(Uint32Array.from(sheets.keys())).subarray(4),
    skip: Uint8Array.from(sheets.flat(), ({ skip }) => skip),
    samplingWeight: Float32Array.from(sheets, () => random.uniform(0.3, 3)),
  };
  return { random, sheets, part, records: new StoredRecords(recordsOf(sheets), ITEMS) };
}

Deno.test("tallies follow the items' new numbers, and each part's own held-out answers", () => {
  for (const seed of [1, 2, 3]) {
    const { random, sheets, part, records } = randomTest(seed);
    const ranks = random.shuffle(Uint32Array.from(eachItem(Number)));
    const { distinct } = records.renumber(ranks);
    assert.deepEqual([...distinct], sheets.map((own) => new Set(own.map((a) => a.item)).size));
    for (const flip of [0, undefined, 1]) {
      const expected = new Array(4 * ITEMS).fill(0);
      for (const who of part.students) {
        for (const { item, correct, weight, skip } of sheets[who]) {
          const isHeldOut = flip === undefined ? 0 : skip ^ flip;
          expected[4 * ranks[item] + 2 * isHeldOut + correct] += weight * part.samplingWeight[who];
        }
      }
      const skip = flip === undefined ? undefined : part.skip.map((mark) => mark ^ flip);
      assertClose([...records.tallies({ ...part, skip })], expected, 1e-5);
    }
  }
});

Deno.test("products with the residuals' cross products are those of plain float64", () => {
  const { random, sheets, part, records } = randomTest(4);
  const rates = Float64Array.from(eachItem(() => random.uniform()));
  const columns = eachItem((item) => {
    const entries = Array.from(
      part.students,
      (who) =>
        sheets[who].filter((own) => own.item === item && !own.skip).map(({ correct, weight }) =>
          (correct - rates[item]) * Math.min(1, part.samplingWeight[who]) * Math.sqrt(weight)
        ),
    );
    const length = Math.sqrt(0.5 + dot(entries.flat(), entries.flat()));
    return entries.map((own) => sum(own) / length);
  });
  const vectors = Array.from({ length: 6 }, () => rates.map(() => random.uniform(-1, 1)));
  new ResidualMatrix(records, part, rates).products(vectors).forEach((product, k) =>
    assertClose(
      [...product],
      columns.map((own) => dot(columns.map((other) => dot(own, other)), vectors[k])),
      1e-5,
    )
  );
});

Deno.test("sums over pairs of neighbours are those of plain float64", () => {
  const { random, sheets, part: { students }, records } = randomTest(5);
  // Two items are steps of the first question.
  const places = random.shuffle(eachItem((item) => Math.max(0, item - 1)));
  const links = places.map((place) => (
    { place, skill: place % 2, steepness: random.uniform(0.5, 2), guess: 0.1, ceiling: 0.95 }
  ));
  const moments = new Float32Array(8 * students.length).map(() => random.uniform(0.1, 1));
  const chances = [];
  const rows = Array.from(students, (who, at) => {
    const row = eachItem(() => ({ residual: 0, doubt: 0 }));
    for (const { item, correct, weight } of sheets[who]) {
      const { place, skill, steepness } = links[item];
      const chance = chances[chances.push(random.uniform(0.1, 0.95)) - 1];
      const rise = steepness * (chance - 0.1) * (0.95 - chance);
      const variance = moments[8 * at + 4 * skill + 1];
      row[place].residual += Math.min(1, weight) * (correct - chance);
      row[place].doubt += Math.min(1, weight) * rise * Math.sqrt(variance) /
        (1 + steepness * rise * variance);
    }
    return row;
  });
  const sums = pairSums(records, students, { moments, chances }, links, ITEMS - 1);
  for (let later = 0; later < ITEMS - 1; later++) {
    assertClose(sums.squares(later), sum(rows.map((row) => row[later].residual ** 2)), 1e-4);
    for (let earlier = Math.max(0, later - 16); earlier < later; earlier++) {
      const products = rows.map(({ [earlier]: a, [later]: b }) =>
        a.residual * b.residual + ((later - earlier) % 2 ? 0 : a.doubt * b.doubt)
      );
      assertClose(sums.products(earlier, later), sum(products), 1e-4);
      assertClose(sums.squaredProducts(earlier, later), dot(products, products), 1e-4);
    }
  }
});
