import assert from "node:assert/strict";
import { twoParameterTest } from "../../bench/simulated.ts";
import { fit, predict } from "../../lib/mod.ts";
import { spreadOf } from "../../lib/models/test/mltm/population.ts";
import { pearson } from "../../lib/statistics/comparisons.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";

Deno.test("quadrature and chains fit one skill alike", async () => {
  for (const pure of [false, true]) {
    const responses = twoParameterTest(3, 1500, 22);
    // Weights, even of 1, are for the chains.
    const weighted = { ...responses, weight: new Float32Array(responses.item.length).fill(1) };
    const grid = await fit(responses, { skills: 1, pure });
    const chains = await fit(weighted, { skills: 1, pure });
    assert.ok(grid.training.epochs < chains.training.epochs / 2);
    const [ours, theirs] = [grid, chains].map((model) => predict(model, responses).probabilities);
    assert.ok(mean(ours.map((chance, at) => Math.abs(chance - theirs[at]))) < 0.006);
    assert.ok(pearson(grid.students.estimate, chains.students.estimate) > 0.999);
    assert.equal(grid.items.guess.every((guess) => guess === 0), pure);
  }
});

Deno.test("one skill converges on coin flips, a perfect scale and items keyed backwards", async () => {
  const random = new Random(1);
  const responses = twoParameterTest(1, 3000, 12);
  const { student, item, correct } = responses;
  const spreadWith = async (outcome) => {
    const model = await fit({ ...responses, correct: correct.map(outcome) }, { skills: 1 });
    assert.ok(model.training.converged);
    assert.ok(model.students.estimate.every(Number.isFinite));
    return spreadOf(model.population, 0);
  };
  assert.ok(await spreadWith(() => random.below(2)) < 0.3);
  assert.ok(await spreadWith((_, at) => Number(student[at] % 13 > item[at])) > 5);
  assert.ok(await spreadWith((right, at) => item[at] < 2 ? 1 - right : right) > 0.5);
});
