import assert from "node:assert/strict";
import { normal, twoParameterTest } from "../../bench/simulated.ts";
import { evaluate, fit, pairsFrom, predict, responsesFrom, score } from "../../lib/mod.ts";
import { itemAt } from "../../lib/models/test/mltm/links.ts";
import { spreadOf } from "../../lib/models/test/mltm/population.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import { assertClose } from "../support/numbers.ts";
import { rowsOf, threeSkills } from "./support.ts";

/** A Rasch test, on which student `who` has the level `levelOf(who, z)` for a standard normal z. */
function testOf(students, items, levelOf, seed = 1) {
  const random = new Random(seed);
  const levels = Array.from({ length: students }, (_, who) => levelOf(who, normal(random)));
  const rows = levels.flatMap((level, who) =>
    Array.from({ length: items }, (_, item) => ({
      student: `s${who}`,
      item: `i${item}`,
      correct: Number(random.uniform() < 1 / (1 + Math.exp(3 * item / items - 1.5 - level))),
    }))
  );
  return { responses: responsesFrom(rows), levels };
}

Deno.test("groups have their own means and spreads, which no student's level uses", async () => {
  for (const items of [10, 100]) {
    const { responses, levels } = testOf(
      2000,
      items,
      (who, z) => who % 2 ? 0.4 + z : z - 0.4,
      items,
    );
    const group = Uint16Array.from(levels, (_, who) => who % 2);
    const grouped = { ...responses, group, groupIds: ["west", "east"] };
    const model = await fit(grouped, { skills: 1 });
    const [west, east] = model.population.groups;
    const gapOf = (values) =>
      mean(values.filter((_, at) => group[at])) - mean(values.filter((_, at) => !group[at]));
    const spread = (spreadOf(west, 0) + spreadOf(east, 0)) / 2;
    assertClose((east.mean[0] - west.mean[0]) / spread, gapOf(levels), 0.1);

    assertClose(spreadOf(model.population, 0) / spread, Math.hypot(1, 0.4), 0.04);
    assert.deepEqual(score(model, responses).estimate, model.students.estimate);
  }
  const { responses, levels } = testOf(2000, 30, (who, z) => who < 1000 ? 0.7 * z : 1.4 * z);
  const group = Uint16Array.from(levels, (_, who) => who < 1000 ? 0 : who < 1900 ? 1 : 0xffff);
  const { groups } =
    (await fit({ ...responses, group, groupIds: ["a", "b"] }, { skills: 1 })).population;
  assert.equal(groups.length, 2);
  assertClose(spreadOf(groups[1], 0) / spreadOf(groups[0], 0), 2, 0.12);
});

Deno.test("sampling weights shape the population, and narrow nobody's interval", async () => {
  const { responses, levels } = testOf(1500, 20, (who, z) => who % 2 ? z + 1 : z - 1);
  const samplingWeight = Float32Array.from(levels, (_, who) => who % 2 ? 900 : 100);
  const model = await fit({ ...responses, samplingWeight }, { skills: 1 });
  const stranger = pairsFrom(responses.itemIds.map((item) => ({ student: "new", item })));
  const weighted = responses.correct.reduce(
    (total, right, at) => total + right * samplingWeight[responses.student[at]],
    0,
  );
  assertClose(
    mean(predict(model, stranger).probabilities),
    weighted / (500 * responses.correct.length),
    0.01,
  );
  assert.deepEqual(score(model, responses).low, model.students.low);
  const width = ({ students, population }) =>
    mean(students.high.map((high, at) => high - students.low[at])) / spreadOf(population, 0);
  assertClose(width(model) / width(await fit(responses, { skills: 1 })), 1.1, 0.15);
});

Deno.test("one student with 50,000 answers makes no skill, and hardly moves the items", async () => {
  const responses = twoParameterTest(1, 300, 20);
  const random = new Random(2);
  const flood = Array.from({ length: 50_000 }, (_, at) => ({
    student: "robot",
    item: responses.itemIds[at % 20],
    correct: Number(random.uniform() < (at % 2 ? 0.95 : 0.05)),
  }));
  const flooded = await fit(responsesFrom([...rowsOf(responses), ...flood]));
  assert.equal(flooded.skills.length, 1);
  const plain = await fit(responses, { skills: 1 });
  const [a, b] = [flooded, plain].map((model) => predict(model, responses).probabilities);
  assert.ok(mean(a.map((chance, at) => Math.abs(chance - b[at]))) < 0.02);
  assert.equal((await fit(responsesFrom(flood))).skills.length, 1);
});

Deno.test("the steps of a question share their gates", async () => {
  // Each pair of items becomes one question that is worth two marks.
  const { responses } = threeSkills();
  const first = (_, at) => at % 2 === 0;
  const credit = Float32Array.from(
    responses.correct.filter(first),
    (right, at) => (right + responses.correct[2 * at + 1]) / 2,
  );
  const { steps } = await fit({
    ...responses,
    itemIds: responses.itemIds.filter(first),
    student: responses.student.filter(first),
    item: responses.item.filter(first).map((item) => item / 2),
    correct: Uint8Array.from(credit, Math.floor),
    credit,
    fullMarks: new Float32Array(15).fill(2),
  }, { skills: 3 });
  const gates = (step) =>
    itemAt(steps.items, step).links.map(({ skill, gate, confidence }) => [skill, gate, confidence]);
  for (let step = 0; step < 30; step += 2) assert.deepEqual(gates(step + 1), gates(step));
  assert.ok(Math.min(...steps.items.gate) < 0.2 && Math.max(...steps.items.gate) > 0.8);
});

Deno.test("students who simply have a skill or lack it do not make the population run away", async () => {
  const random = new Random(1);
  const blank = twoParameterTest(1, 500, 15);
  const has = blank.studentIds.map(() => [0, 1, 2].map(() => random.below(2)));
  const needs = blank.itemIds.map((_, item) => [item % 3]);
  const sitting = () => ({
    ...blank,
    correct: blank.item.reduce((correct, item, at) => {
      correct[at] = has[blank.student[at]][item % 3] ^ Number(random.uniform() < 0.05);
      return correct;
    }, blank.correct.slice()),
  });
  const q = { itemIds: blank.itemIds, skills: ["a", "b", "c"], needs };
  for (const options of [{ q }, { skills: 3 }]) {
    // Knowing the truth gives 0.199.
    assert.ok(evaluate(await fit(sitting(), options), sitting()).logLoss < 0.23);
  }
});

Deno.test("a drift between one skill's general and specific parts does not keep a fit going", async () => {
  for (const seed of [1, 2, 3]) {
    const responses = twoParameterTest(seed, 1600, 12);
    const group = Uint16Array.from(responses.studentIds, (_, who) => who % 2);
    const { training } = await fit({ ...responses, group, groupIds: ["a", "b"] }, { skills: 1 });
    assert.ok(training.converged && training.epochs < 600);
  }
});
