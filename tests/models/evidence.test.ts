import assert from "node:assert/strict";
import * as fc from "fast-check";
import { extremeLearners } from "../../bench/learning/evidence.ts";
import { PACES, unevenLearners } from "../../bench/learning/uneven.ts";
import { LEARNER_KINDS } from "../../lib/experiments/learners/memories.ts";
import {
  decodeModel,
  encodeModel,
  evaluate,
  fit,
  LearningSession,
  modelTable,
  nextItems,
  simulateLearners,
  startingModel,
  withMastery,
} from "../../lib/mod.ts";
import { Random } from "../../lib/statistics/random.ts";

const TRACING = { method: "tracing", threads: 1 };
const { attempts } = simulateLearners({ students: 30, answers: 60, skills: 3 });
const model = await fit(attempts, TRACING);

function assertEvidenceWins(model, predicts = true) {
  const worst = extremeLearners(model);
  const { tenWrong, nextAnswer, threeWrong, twentyRight, fall } = worst;
  const holds = tenWrong < 0.5 && threeWrong < 0.85 && twentyRight >= 0.85 && fall === 0;
  assert.ok(holds && (!predicts || nextAnswer < 0.6), JSON.stringify(worst));
}

Deno.test("on any small fit, ten wrong answers are weak and twenty right are mastered", async () => {
  const designs = fc.record({
    kind: fc.constantFrom(...LEARNER_KINDS),
    students: fc.integer({ min: 5, max: 40 }),
    itemsPerSkill: fc.integer({ min: 1, max: 25 }),
    seed: fc.nat(1000),
  });
  const property = fc.asyncProperty(designs, fc.boolean(), async (design, hasTimes) => {
    const { attempts } = simulateLearners({ ...design, skills: 6, answers: 60 });
    assertEvidenceWins(await fit(hasTimes ? attempts : { ...attempts, time: undefined }, TRACING));
  });
  await fc.assert(property, { seed: 1, numRuns: 5, endOnFailure: true });
});

Deno.test("so they are under a class's priors, whatever its items need", () => {
  const needs = fc.array(fc.uniqueArray(fc.nat(2), { minLength: 1, maxLength: 2 }), {
    maxLength: 30,
  });
  const property = fc.property(needs, (more) => {
    const all = [[0], [1], [2], ...more];
    const itemIds = all.map((_, at) => `item ${at}`);
    assertEvidenceWins(startingModel({ itemIds, skills: ["a", "b", "c"], needs: all }));
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

for (const method of ["bkt", "pfa", "lfa"]) {
  Deno.test(`so they are under ${method}, even where a third of the answers are slips`, async () => {
    const random = new Random(1);
    const correct = attempts.correct.map((right) => right * Number(random.uniform() > 0.33));
    assertEvidenceWins(await fit({ ...attempts, correct }, { method }), false);
    assertEvidenceWins(await fit(attempts, { method }), false);
  });
}

Deno.test("a skill's chance is the mean of its items' chances after the pause", () => {
  const session = new LearningSession(model);
  const own = attempts.itemIds.filter((id) => id.startsWith(model.skills[0]));
  [1, 1, 0, 1, 0].forEach((right, at) => session.answer(own[at], right, { time: 60 * at }));
  session.answer(attempts.itemIds.at(-1), 0, { time: 300 });
  const later = own.map((id) => session.chance(id, { time: 300 + 3600 }));
  const { chance, level } = session.skills()[0];
  assert.ok(Math.abs(chance.estimate - later.reduce((a, b) => a + b) / own.length) < 0.005);
  assert.ok(Math.abs(1 / (1 + Math.exp(10 - level.estimate)) - chance.estimate) < 1e-9);
});

Deno.test("intervals cover learners who draw apart, and the weak are not called mastered", async () => {
  const { finallyCovered, falselyMastered } = await unevenLearners(PACES["drawing apart"], 11);
  assert.ok(finallyCovered >= 0.85 && falselyMastered < 0.03);
});

Deno.test("the chance of mastery can be set, in a fit or afterwards, and is kept in the file", async () => {
  const count = (model, options) => {
    const { columns, rows } = modelTable(model, "student-skills", options);
    return [...rows].filter((row) => row[columns.indexOf("state")] === "mastered").length;
  };
  const strict = decodeModel(encodeModel(await fit(attempts, { ...TRACING, mastery: 0.93 })));
  assert.ok(count(strict) < count(model) && count(model) < count(withMastery(model, 0.6)));
  assert.equal(count(model, { mastery: 0.93 }), count(strict));
  const kinds = (mastery) => nextItems(model, "Simulated 1", { mastery }).map(({ kind }) => kind);
  assert.deepEqual([...new Set(kinds(0.01)), ...new Set(kinds(0.999))], ["extend", "practise"]);
  assert.throws(() => withMastery(model, 85), /above 0 and below 1/);
  await assert.rejects(fit(attempts, { mastery: 0.9 }), /does not apply/);
});

Deno.test("four marks of five count as four fifths", async () => {
  const random = new Random(1);
  const credit = Float32Array.from(
    attempts.student,
    (who, at) =>
      who === 0 ? 0.8 : (random.below(3) + 3 * attempts.correct[at]) / 5 * (who % 2 || 0.5),
  );
  const marked = {
    ...attempts,
    credit,
    correct: Uint8Array.from(credit, Math.floor),
    fullMarks: new Float32Array(attempts.itemIds.length).fill(5),
  };
  const fitted = await fit(marked, TRACING);
  for (const { chance } of LearningSession.of(fitted, "Simulated 1").skills()) {
    assert.ok(Math.abs(chance.estimate - 0.8) < 0.1, String(chance.estimate));
  }
  assert.ok(evaluate(fitted, marked).logLoss < evaluate(model, marked).logLoss - 0.03);
  const { logLoss, itemMeansLogLoss } = fitted.training.heldOut;
  assert.ok(logLoss < itemMeansLogLoss);
});
