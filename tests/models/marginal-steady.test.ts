import assert from "node:assert/strict";
import { bestMatchRecovery } from "../../bench/q-recovery.ts";
import { sparseLog, twoParameterTest } from "../../bench/simulated.ts";
import { fit, itemEmbeddings, qMatrix, responsesFrom, score } from "../../lib/mod.ts";
import { itemAt } from "../../lib/models/test/mltm/links.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import { assertClose } from "../support/numbers.ts";
import { fraction, rowsOf, threeSkills } from "./support.ts";

const someOfFraction = async (students) => {
  const all = await fraction();
  return rowsOf(all).filter((_, at) => all.student[at] < students);
};

Deno.test("the order of the rows changes no item, and neither names nor the seed change the choice", async () => {
  const rows = await someOfFraction(120);
  const shuffled = new Random(1).shuffle([...rows]);
  const renamed = shuffled.map((row) => ({
    ...row,
    student: `${row.student}!`,
    item: `new ${row.item}`,
  }));
  const [first, second] = [await fit(responsesFrom(rows)), await fit(responsesFrom(shuffled))];
  const gates = (model, id) =>
    itemAt(model.items, model.responses.itemIds.indexOf(id)).links.map((link) => link.gate);
  for (const id of first.responses.itemIds) assert.deepEqual(gates(second, id), gates(first, id));
  assertClose(second.training.heldOut.logLoss, first.training.heldOut.logLoss, 1e-5);
  assert.deepEqual((await fit(responsesFrom(renamed), { seed: 9 })).skillChoice, first.skillChoice);
});

Deno.test("true skills recur, and skills that are forced on one dimension do not", async () => {
  const real = await fit(threeSkills().responses, { skills: 3 });
  assert.ok(Math.min(...real.recurrence) > 0.9, `${real.recurrence}`);
  const forced = await fit(twoParameterTest(1, 400, 30), { skills: 3 });
  assert.ok(mean(forced.recurrence) < 0.3, `${forced.recurrence}`);
});

Deno.test("a count is a close call on a few real students, and not on plainly one skill", async () => {
  const clear = await fit(twoParameterTest(1, 1500, 20));
  assert.deepEqual([clear.skills.length, clear.skillChoice.range], [1, [1, 1]]);
  const [low, high] = (await fit(responsesFrom(await someOfFraction(200)))).skillChoice.range;
  assert.ok(low < high);
});

Deno.test("on a sparse log the Q-matrix is clean, and confident links are true", async () => {
  const { responses, needs } = sparseLog(1, { students: 1000, items: 600, each: 120, skills: 6 });
  const model = await fit(responses, { skills: 6 });
  const { f1, match } = bestMatchRecovery(qMatrix(model).needs, needs);
  assert.ok(f1 > 0.85, `${f1}`);
  const links = needs.flatMap((needed, item) =>
    itemAt(model.items, item).links.map((link) => ({
      ...link,
      isTrue: needed.some((k) => match[k] === link.skill),
    }))
  );
  for (const [low, high] of [[0, 0.3], [0.3, 0.8], [0.8, 1]]) {
    const band = links.filter(({ confidence }) => confidence > low && confidence <= high);
    assertClose(
      mean(band.map((link) => link.isTrue)),
      mean(band.map((link) => link.confidence)),
      0.15,
    );
  }
});

Deno.test("the scale starts just over 1, and the weakest student's interval is not cut off", async () => {
  const responses = await fraction();
  for (const skills of [1, 5]) {
    const model = await fit(responses, { skills });
    const lowest = Math.min(...model.students.estimate, ...itemEmbeddings(model).filter(Boolean));
    assert.ok(lowest >= 1 && lowest < 1.11, `${lowest}`);
    const { estimate, low, high } = score(model, responses);
    const at = estimate.indexOf(Math.min(...estimate));
    assert.ok(estimate[at] - low[at] > 0.8 * (high[at] - estimate[at]));
  }
});

Deno.test("a search that stops at its limit of skills says so", async () => {
  const saysSo = async (items) => {
    const model = await fit(threeSkills(1, { items, students: 1500 }).responses);
    assert.equal(model.skills.length, 3);
    return model.training.warnings.some((warning) => warning.includes("at most 3 skills"));
  };
  assert.equal(await saysSo(11), true);
  assert.equal(await saysSo(30), false);
});
