import assert from "node:assert/strict";
import { chooseUnits } from "../../lib/analysis/short-form/selection.ts";
import { fit, shorten } from "../../lib/mod.ts";
import { pearson } from "../../lib/statistics/comparisons.ts";
import { score } from "../../lib/models/score.ts";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import { Random } from "../../lib/statistics/random.ts";
import { normal, sit, spreadItems } from "../models/tests.ts";

const items = [
  ...spreadItems(4, { prefix: "easy", from: -3.2, to: -2.8 }),
  ...spreadItems(4, { prefix: "mid", from: -0.3, to: 0.3 }),
  ...spreadItems(4, { prefix: "hard", from: 2.8, to: 3.2 }),
];
const options = { skills: 1, pure: true, threads: 1 };
const model = await fit(sit(items).responses, options);

Deno.test("a short form keeps the items that are precise where it matters", () => {
  const form = shorten(model, { items: 4 });
  assert.ok(form.items.filter((id) => id.startsWith("mid")).length >= 3, String(form.items));
  const high = shorten(model, { items: 4, cut: 0.8 });
  assert.ok(high.items.filter((id) => id.startsWith("hard")).length >= 3, String(high.items));
  assert.ok(high.cut.accuracy.short < high.cut.accuracy.full);
});

Deno.test("the reliability that a form is said to have is what new students show", () => {
  const form = shorten(model, { items: 4 });
  const { responses, levels, chancesOf } = sit(items, { students: 1000, seed: 2 });
  const truth = levels.map((_, who) =>
    items.reduce((all, _, item) => all + chancesOf(who, item)[1], 0)
  );
  const asked = selectResponses(
    responses,
    (at) => form.items.includes(items[responses.item[at]].id),
  );
  const shown = pearson(score(model, asked).overall, truth) ** 2;
  assert.ok(Math.abs(shown - form.overall.reliability.short) < 0.05, `${shown}`);
});

Deno.test("bundles are taken whole, and each skill keeps an item", async () => {
  const { responses } = sit(items, { students: 100 });
  const bundles = Object.fromEntries(items.map(({ id }) => [id, id.slice(0, -1)]));
  const form = shorten(await fit(responses, { ...options, bundles, epochs: 10 }), { items: 6 });
  assert.deepEqual([form.items, form.notices.at(-1).kind], [
    ["mid0", "mid1", "mid2", "mid3"],
    "fewer-items",
  ]);

  const q = {
    itemIds: responses.itemIds,
    skills: ["a", "b", "c"],
    needs: items.map((_, at) => [at >> 2]),
  };
  const spread = shorten(await fit(responses, { q, method: "dina" }), {
    items: 3,
    eachSkill: true,
  });
  assert.deepEqual(spread.skills.map(({ items }) => items.short), [1, 1, 1]);
  assert.throws(() => shorten(model, { items: 12 }), /from 1 to 11, not 12/);
});

Deno.test("units of several sizes add up to exactly the count", () => {
  const random = new Random(1);
  const expected = Float64Array.from({ length: 50 }, () => normal(random));
  const drawn = Array.from({ length: 7 }, (_, item) => ({ expected, noise: item < 3 ? 0.1 : 2 }));
  // The best unit would leave room for one item, and no unit has one.
  const chosen = chooseUnits(drawn, [{ expected }], [[0, 1, 2], [3, 4], [5, 6]], 4);
  assert.deepEqual(chosen.flat().sort(), [3, 4, 5, 6]);
});
