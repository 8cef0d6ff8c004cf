import assert from "node:assert/strict";
import { align, qRecovery } from "../../lib/experiments/reproduction/alignment.ts";
import { simulate } from "../../lib/experiments/synthetic/simulate.ts";
import {
  evaluate,
  fit,
  itemEmbeddings,
  pairsFrom,
  predict,
  qMatrix,
  responsesFrom,
  score,
  studentEmbeddings,
} from "../../lib/mod.ts";
import { splitResponses } from "../../bench/split.ts";
import { itemAt } from "../../lib/models/test/mltm/links.ts";
import { sum } from "../../lib/statistics/moments.ts";
import { assertClose } from "../support/numbers.ts";
import { fraction, rowsOf, threeSkills } from "./support.ts";

const mean = (values) => sum(values) / values.length;

Deno.test("with no settings it finds the number of skills and the Q-matrix", async () => {
  const { responses, truth } = threeSkills();
  const model = await fit(responses);
  assert.equal(model.skills.length, 3);
  assert.ok(model.training.converged);
  const [items, students] = [itemEmbeddings(model), studentEmbeddings(model)];
  const { match } = align({ skills: 3, items, students }, truth);
  const { needs } = qMatrix(model);
  assert.ok(qRecovery(needs, truth.q.needs, match).f1 > 0.88);
  items.forEach((value, at) =>
    assert.ok(needs[Math.floor(at / 3)].includes(at % 3) ? value >= 1 : value === 0)
  );
  assert.ok(students.every((level) => level >= 1));
});

Deno.test("on one-dimensional data it says that one skill is all there is", async () => {
  const { responses } = simulate({ students: 400, items: 20, skills: 1, width: 5, offset: 0 });
  const chosen = await fit(responses);
  assert.equal(chosen.skills.length, 1);
  assert.match(chosen.training.warnings.join(), /One skill is all/);
  const forced = await fit(responses, { skills: 3 });
  assert.match(forced.training.warnings.join(), /do not clearly predict better than one/);
});

Deno.test("with the true Q-matrix, 90% intervals hold about 90% of the true levels", async () => {
  const { responses, truth } = threeSkills(2, { students: 800, items: 45 });
  const { students: { estimate, low, high } } = await fit(responses, { q: truth.q });
  const shifts = [0, 1, 2].map((k) =>
    mean(estimate.map((level, at) => level - truth.students[at]).filter((_, at) => at % 3 === k))
  );
  const covered = truth.students.map((level, at) =>
    low[at] <= level + shifts[at % 3] && level + shifts[at % 3] <= high[at]
  );
  assertClose(mean(covered), 0.9, 0.03);
});

Deno.test("on real answers it beats the joint method, and its own held-out figure is fair", async () => {
  const { kept, heldOut } = splitResponses(await fraction(), 0.2, 1);
  const model = await fit(kept, { skills: 3 });
  const { logLoss } = evaluate(model, heldOut);
  assert.ok(logLoss < evaluate(await fit(kept, { method: "joint" }), heldOut).logLoss - 0.02);
  assertClose(model.training.heldOut.logLoss, logLoss, 0.04);
});

Deno.test("the pure model has no slope, guess or slip, and keeps to its Q-matrix", async () => {
  const { responses, truth } = threeSkills();
  const model = await fit(responses, { q: truth.q, pure: true });
  assert.ok(model.items.slope.every((slope) => slope === 1));
  assert.ok([...model.items.guess, ...model.items.slip].every((share) => share === 0));
  assert.ok(model.items.gate.every((gate) => gate === 1));
  assert.deepEqual(qMatrix(model).needs, truth.q.needs);
});

Deno.test("the all-right student ranks first and the all-wrong one last", async () => {
  const real = await fraction();
  const extreme = (student, correct) => real.itemIds.map((item) => ({ student, item, correct }));
  const responses = responsesFrom([...extreme("best", 1), ...extreme("worst", 0), ...rowsOf(real)]);
  for (const seed of [1, 2, 3]) {
    const { overall, estimate } = score(
      await fit(responses, { skills: seed + 1, seed }),
      responses,
    );
    assert.equal(overall[0], Math.max(...overall));
    assert.equal(overall[1], Math.min(...overall));
    assert.ok(estimate.every(Number.isFinite));
  }
});

Deno.test("a wrong answer never raises its item's chance, and a right one never lowers it", async () => {
  const responses = await fraction();
  const rows = rowsOf(responses).filter(({ student }) =>
    responses.studentIds.indexOf(student) < 30
  );
  const model = await fit(responses, { skills: 4 });
  for (const item of responses.itemIds) {
    const chancesAfter = (correct) => {
      const answers = rows.flatMap((row) =>
        row.item !== item ? row : correct === undefined ? [] : { ...row, correct }
      );
      const known = responsesFrom(answers);
      const renumbered = known.item.map((at) => responses.itemIds.indexOf(known.itemIds[at]));
      const withAnswers = {
        ...model,
        responses: { ...known, itemIds: responses.itemIds, item: renumbered },
      };
      return predict(withAnswers, pairsFrom(known.studentIds.map((student) => ({ student, item }))))
        .probabilities;
    };
    const [before, wrong, right] = [undefined, 0, 1].map(chancesAfter);
    before.forEach((chance, who) =>
      assert.ok(wrong[who] <= chance && chance <= right[who], `${item}, student ${who}`)
    );
  }
});

Deno.test("scoring a fitted student's answers again gives the model's own estimates", async () => {
  const { responses, truth } = threeSkills();
  const model = await fit(responses, { q: truth.q });
  const shuffled = responsesFrom([...rowsOf(responses).slice(0, 30).reverse(), {
    student: "s1",
    item: "new",
    correct: 1,
  }]);
  const scores = score(model, shuffled);
  assert.deepEqual(scores.estimate.subarray(0, 3), model.students.estimate.subarray(0, 3));
  assert.match(scores.warnings.join(), /does not know 1 item \("new"\)/);
});

Deno.test("a weight of 2 counts as two answers, and a weight of 0 as none", async () => {
  const { responses, truth } = threeSkills();
  const model = await fit(responses, { q: truth.q });
  const rows = rowsOf(responses).slice(0, 30);
  const levels = (answers) => score(model, responsesFrom(answers)).estimate;
  assertClose(levels(rows.map((row) => ({ ...row, weight: 2 }))), levels([...rows, ...rows]), 1e-3);

  const flipped = rowsOf(responses).map((row) => ({ ...row, correct: 1 - row.correct, weight: 0 }));
  const padded = await fit(responsesFrom([...rowsOf(responses), ...flipped]), { q: truth.q });
  const [a, b] = [model, padded].map((fitted) => predict(fitted, responses).probabilities);
  assert.ok(mean(a.map((chance, at) => Math.abs(chance - b[at]))) < 0.02);
});

Deno.test("anchor items stay fixed, and a stronger group scores higher on the shared scale", async () => {
  const { responses, truth } = threeSkills(3, { students: 900, items: 45 });
  const strength = (who) => sum(truth.students.subarray(3 * who, 3 * who + 3));
  const middle = mean(responses.studentIds.map((_, who) => strength(who)));
  const part = (include) =>
    responsesFrom(
      rowsOf(responses).filter((_, at) => include(responses.student[at], responses.item[at])),
    );
  const earlier = await fit(part((who, item) => who % 2 === 0 && item < 30), { q: truth.q });
  const isLater = (who) => who % 2 === 1 && strength(who) > middle;
  const trueGain = (mean([...responses.studentIds.keys()].filter(isLater).map(strength)) - middle) /
    3;

  for (const q of [truth.q, undefined]) {
    const later = await fit(part((who, item) => isLater(who) && item >= 15), {
      anchor: earlier,
      q,
    });
    assert.deepEqual(itemAt(later.items, 0), itemAt(earlier.items, 15));
    assert.deepEqual(later.skills, earlier.skills);
    assertClose(mean(later.students.estimate) - mean(earlier.students.estimate), trueGain, 0.3);
  }
  const strangers = responsesFrom([{ student: "a", item: "other", correct: 1 }]);
  await assert.rejects(fit(strangers, { anchor: earlier }), /shares no item/);
});

Deno.test("a fit that runs out of epochs says that it did not converge", async () => {
  const { responses, truth } = threeSkills();
  const { training } = await fit(responses, { q: truth.q, epochs: 6 });
  assert.equal(training.epochs, 6);
  assert.equal(training.converged, false);
  assert.match(training.warnings.join(), /not converged/);
});
