import assert from "node:assert/strict";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import {
  fit,
  nextItems,
  pairsFrom,
  predict,
  renameSkills,
  responsesFrom,
  score,
} from "../../lib/mod.ts";
import { Random } from "../../lib/statistics/random.ts";
import { patterns, rowsOf } from "./support.ts";
import { sit, spreadItems } from "./tests.ts";

Deno.test("answers that are all right get one skill and one plain message", async () => {
  const { skills, training } = await fit(patterns(...Array(40).fill("1".repeat(45))));
  assert.equal(skills.length, 1);
  assert.equal(training.heldOut, null);
  assert.equal(training.warnings.length, 1);
  assert.match(training.warnings[0], /^Every answer is right/);
});

Deno.test("five students get a warning, and no gain is quoted from a handful of answers", async () => {
  const { training } = await fit(patterns("1111", "1010", "1100", "0000", "1001"));
  assert.equal(training.heldOut, null);
  assert.match(training.warnings[0], /only 5 students/);
});

Deno.test("a fit that is worse than item means says so before all else", async () => {
  const { responses } = sit(spreadItems(6), { students: 200 });
  // Each student has exactly half right, so their other answers point the wrong way.
  const random = new Random(1);
  const correct = Uint8Array.from(
    responses.studentIds.flatMap(() => random.shuffle([0, 0, 0, 1, 1, 1])),
  );
  const { training } = await fit({ ...responses, correct }, {
    method: "joint",
    skills: 1,
  });
  assert.ok(training.heldOut.logLoss > training.heldOut.itemMeansLogLoss);
  assert.match(training.warnings[0], /worse than item means/);
});

Deno.test("groups that share no items are named, and one student who took both joins them", async () => {
  const group = (prefix, shift) =>
    rowsOf(sit(spreadItems(8, { prefix }), { students: 60, prefix, shift }).responses);
  const rows = [...group("a", 1.5), ...group("b", -1.5)];
  const warningsOf = async (rows) =>
    (await fit(responsesFrom(rows), { skills: 1 })).training.warnings.join();
  assert.match(
    await warningsOf(rows),
    /2 groups that share no items \(60 students with item "a0", 7\d% right; 60 .*, 2\d% right\)/,
  );
  assert.doesNotMatch(
    await warningsOf([...rows, { student: "a0", item: "b1", correct: 1 }]),
    /share no items/,
  );
});

Deno.test("an id that lost its zeros is pointed out, and so is a student with no answers", async () => {
  const { responses } = sit(spreadItems(5), { students: 30, prefix: "0" });
  const model = await fit(responses, { skills: 1 });
  const hint = /It has "010" but not "10"/;
  assert.match(predict(model, pairsFrom([{ student: "10", item: "q1" }])).warnings[0], hint);
  assert.throws(() => nextItems(model, "10"), hint);
  assert.doesNotMatch(
    predict(model, pairsFrom([{ student: "x", item: "q1" }])).warnings[0],
    /It has/,
  );
  const { warnings } = score(
    model,
    selectResponses(responses, (at) => responses.student[at] !== 3),
  );
  assert.match(warnings[0], /1 student answered none of the model's items \("03"\)/);
});

Deno.test("a renamed skill has its new name in the warnings, and an item of that name keeps its own", async () => {
  const { responses } = sit([...spreadItems(4), { id: "Other", difficulty: 0 }], { students: 30 });
  const q = { itemIds: responses.itemIds, skills: ["a"], needs: [[0], [0], [0], [0], []] };
  const { training } = renameSkills(await fit(responses, { q }), { Other: "Rest" });
  assert.match(training.warnings.join(), /\("Other"\), so the fallback skill "Rest"/);
});

Deno.test("a Q-matrix whose skills are the students is refused", async () => {
  const { responses } = sit(spreadItems(4), { students: 6 });
  const q = {
    itemIds: responses.itemIds,
    skills: responses.studentIds,
    needs: [[0], [1], [2], [3]],
  };
  await assert.rejects(fit(responses, { q }), /seems to be the file of answers/);
});
