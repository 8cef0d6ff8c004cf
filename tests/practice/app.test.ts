import assert from "node:assert/strict";
import { weeksOfAnApp } from "../../bench/learning/weeks.ts";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import {
  attemptsFrom,
  decodeModel,
  encodeModel,
  evaluate,
  fit,
  LearningSession,
  qMatrix,
  renameSkills,
  score,
  simulateLearners,
  startingModel,
} from "../../lib/mod.ts";
import { pearson } from "../../lib/statistics/comparisons.ts";
import { mean } from "../../lib/statistics/moments.ts";

const ITEMS = [
  { item: "a1", skills: ["Add"] },
  { item: "a2", skills: ["Add"] },
  { item: "t1", skills: ["Times", "Add"] },
];

Deno.test("sessions that are restored after each refit predict as a full replay does", async () => {
  const design = { weeks: 4, students: 12, answersAWeek: 200, fitsAfresh: false };
  for await (const { restored, replayed } of weeksOfAnApp(design)) {
    assert.ok(Math.abs(restored - replayed) < 0.002, `${restored} against ${replayed}`);
  }
});

Deno.test("a refit keeps the earlier skills, items and scale, and takes new ones", async () => {
  const { attempts } = simulateLearners({ students: 80, skills: 3, answers: 60 });
  const rowsOf = (isIn) =>
    attemptsFrom(
      [...attempts.item.keys()].filter(isIn).reverse().map((at) => ({
        student: attempts.studentIds[attempts.student[at]],
        item: attempts.itemIds[attempts.item[at]],
        skills: attempts.skillSets[attempts.item[at]].map((skill) => attempts.skillIds[skill]),
        correct: attempts.correct[at],
        time: attempts.time[at],
      })),
    );
  const early = rowsOf((at) => attempts.student[at] < 40 && attempts.item[at] < 30);
  const fitted = await fit(early, { method: "tracing", threads: 1, mastery: 0.9 });
  const anchor = renameSkills(fitted, { Fractions: "Parts" });
  const later = rowsOf((at) => attempts.student[at] < 60 && attempts.item[at] > 0);
  const refit = decodeModel(encodeModel(await fit(later, { anchor, threads: 1 })));

  assert.deepEqual(refit.skills, [...anchor.skills, "Decimals"]);
  assert.deepEqual([refit.mastery, refit.training.heldOut], [0.9, null]);
  const { itemIds, needs } = qMatrix(refit);
  assert.deepEqual(itemIds.toSorted(), attempts.itemIds.toSorted());
  assert.deepEqual(
    needs.at(-1),
    [refit.skills.indexOf("Place value")],
    "an item that nobody met again",
  );
  const before = score(anchor, early).estimate;
  const after = score(refit, early).estimate.filter((_, at) => at % 3 < 2);
  assert.ok(pearson(before, after) > 0.9 && Math.abs(mean(before) - mean(after)) < 0.2);
  const others = selectResponses(attempts, (at) => attempts.student[at] >= 60);
  assert.ok(evaluate(refit, others).logLoss < evaluate(anchor, others).logLoss);

  await assert.rejects(fit(later, { anchor, method: "marginal" }), /same method/);
  await assert.rejects(
    fit(later, { anchor: startingModel(ITEMS) }),
    /none of these items or skills/,
  );
});

Deno.test("an app starts from a list, and takes items and skills that the model has not met", () => {
  const model = decodeModel(encodeModel(startingModel(ITEMS)));
  const fresh = { item: "d1", skills: ["Divide"] };
  const session = new LearningSession(model);
  const untouched = session.save();
  assert.deepEqual(session.next({ among: [fresh] }).map(({ item, skill }) => [item, skill]), [
    ["d1", "Divide"],
  ]);
  session.chance("d1", fresh);
  assert.equal(session.save(), untouched);
  for (let at = 0; at < 12; at++) {
    session.answer("a1", true);
    session.answer("d1", false, at === 0 ? fresh : {});
  }
  const wider = startingModel([fresh, ...ITEMS.toReversed()]);
  for (const under of [model, wider]) {
    const restored = LearningSession.restore(under, session.save());
    const states = restored.skills().map(({ skill, state }) => [skill, state]);
    assert.deepEqual(Object.fromEntries(states), {
      ...{ Add: "mastered", Times: "untried", Divide: "learning" },
    });
    assert.equal(restored.next({ among: ["a2", "d1"], skill: "Divide" })[0].item, "d1");
  }
  const unrelated = startingModel([{ item: "x", skills: ["Spelling"] }]);
  assert.throws(() => LearningSession.restore(unrelated, session.save()), /none of its items/);
});

Deno.test("the same parameters with other ids are another model", () => {
  const [first, second] = [["a", "b"], ["b", "a"]].map((ids) =>
    startingModel(ids.map((item) => ({ item, skills: [item.toUpperCase()] })))
  );
  const session = new LearningSession(first);
  session.answer("a", false);
  const { skill } = LearningSession.restore(second, session.save()).skills()
    .find(({ state }) => state !== "untried");
  assert.equal(skill, "A");
});

Deno.test("a faulty list, and milliseconds, are refused by the row", () => {
  assert.throws(() => startingModel([...ITEMS, ITEMS[0]]), /Row 4: item "a1" is listed twice/);
  assert.throws(() => startingModel([{ item: "a" }]), /Row 1: item "a" has no skills/);
  const row = { student: "s", item: "a", correct: true, time: Date.UTC(2026, 0) };
  assert.throws(() => attemptsFrom([row]), /Row 1: .*not milliseconds/);
});
