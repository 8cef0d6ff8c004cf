import assert from "node:assert/strict";
import { passRates } from "../../lib/attempts/views/pass-rates.ts";
import { evaluate, fit, responsesFrom, sweepSkills } from "../../lib/mod.ts";
import { splitResponses } from "../../bench/split.ts";
import { paceFor } from "../../lib/models/test/mltm/joint/pace.ts";
import { pearson } from "../../lib/statistics/comparisons.ts";
import { Random } from "../../lib/statistics/random.ts";
import { sigmoid } from "../../lib/wasm/exact-math.ts";
import { assertClose } from "../support/numbers.ts";
import { fraction, threeSkills } from "./support.ts";

const joint = (responses, options) => fit(responses, { method: "joint", ...options });

/** Every student answers every item, rightly with `chance(student, item)`. */
function answers(students, items, seed, chance) {
  const random = new Random(seed, 7);
  return responsesFrom(Array.from({ length: students * items }, (_, cell) => {
    const [student, item] = [Math.floor(cell / items), cell % items];
    return { student, item, correct: random.uniform() < chance(student, item) };
  }));
}

// One joint fit keeps to one thread. It is in a sweep that its fits go to workers.
Deno.test("fits in workers give the same bits as fits on the caller's thread", async () => {
  const { responses } = threeSkills();
  async function sweep(threads) {
    let workers = 0;
    const onProgress = (progress) => workers = Math.max(workers, progress.workers);
    const options = { method: "joint", candidates: [1, 3], runs: 3, threads, onProgress };
    return { result: await sweepSkills(responses, options), workers };
  }
  const [alone, shared] = [await sweep(1), await sweep(2)];
  assert.ok(alone.workers <= 1 && shared.workers === 2, "the second sweep used workers");
  assert.deepEqual(shared.result, alone.result);
});

Deno.test("it beats item means on real answers, and waits ten epochs after its best", async () => {
  const { kept, heldOut } = splitResponses(await fraction(), 0.2, 1);
  const stages = {};
  const onProgress = ({ stage, loss }) => (stages[stage] ??= []).push(loss);
  const model = await fit(kept, { method: "joint", onProgress });
  const curves = Object.values(stages);
  assert.ok(evaluate(model, heldOut).logLoss < 0.45);
  assert.equal(curves.length, 2, "one for each rate");
  for (const losses of curves) {
    assert.equal(losses.indexOf(Math.min(...losses)), losses.length - 11);
  }
});

Deno.test("a large file is judged by the best epoch of either rate", async () => {
  const losses = [];
  const { responses } = threeSkills(1, { students: 300, items: 100 });
  const model = await joint(responses, { onProgress: ({ loss }) => losses.push(loss) });
  assertClose(model.training.heldOut.logLoss, Math.min(...losses), 1e-5);
});

Deno.test("every fit of a small file is judged on the same answers, which are all of them", async () => {
  const responses = await fraction();
  const judgedOn = async (options) => (await joint(responses, options)).training.judged.answers;
  const first = await judgedOn({ skills: 1 });
  assert.equal(await judgedOn({ skills: 4, batch: 100 }), first);
  assert.equal(await judgedOn({ skills: 1, method: "marginal" }), first);
  assert.equal((await joint(responses, {})).training.heldOut.responses, responses.item.length);
});

Deno.test("`auto` finds one skill in coin flips, and more where there are more", async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const model = await joint(answers(30, 12, seed, () => 0.5), { skills: "auto", seed });
    assert.equal(model.skills.length, 1, `seed ${seed}`);
  }
  const { responses } = threeSkills(1, { students: 500, items: 60 });
  assert.equal((await joint(responses, { skills: "auto" })).skills.length, 3);
});

Deno.test("sampling weights shape the items and the population, and add no evidence", async () => {
  // The odd students are stronger, but for the first item, which they nearly all fail.
  const chance = (student, item) => student % 2 ? (item === 0 ? 0.05 : 0.8) : 0.5;
  const responses = answers(400, 40, 1, chance);
  const weighted = (odd, even) => {
    const samplingWeight = Float32Array.from(responses.studentIds, (id) => id % 2 ? odd : even);
    return joint({ ...responses, samplingWeight }, { skills: 1 });
  };
  const typicalChances = ({ items, population }) =>
    items.difficulty.slice(0, 2).map((difficulty) => sigmoid(population.mean[0] - difficulty));
  const [odd, even] = [await weighted(5, 0), await weighted(0, 5)];
  assertClose(typicalChances(odd), [0.05, 0.8], 0.1);
  assertClose(typicalChances(even), [0.5, 0.5], 0.1);

  const plain = await joint(responses, { skills: 1 });
  assert.deepEqual((await weighted(400, 400)).students, plain.students);
  // Those who stand for nobody are still placed by their own answers.
  const ofEven = (values) => values.filter((_, student) => student % 2 === 0);
  const scores = passRates(responses, "student");
  assert.ok(pearson(ofEven(odd.students.estimate), ofEven(scores)) > 0.3);
});

Deno.test("only students with many answers give them in runs", () => {
  const pace = (students, each, batch) =>
    paceFor({ studentIds: { length: students }, correct: { length: students * each } }, batch);
  assert.deepEqual(pace(5000, 20), { batch: 1000, run: 1, stride: 1 });
  assert.deepEqual(pace(1000, 100, 10), { batch: 10, run: 1, stride: 1 });
  assert.equal(pace(1000, 100).run, 8);
  // Among very many students a batch seldom holds one twice. Among few, it holds them all anyway.
  assertClose(pace(1e6, 100).stride, 8, 0.01);
  assertClose(pace(10, 1e4).stride, 1, 0.01);
});
