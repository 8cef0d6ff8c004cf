import assert from "node:assert/strict";
import { leftOutGradient } from "../../lib/models/test/mltm/item-errors.ts";
import { tablesFor } from "../../lib/analysis/tables.ts";
import { passChances } from "../../lib/experiments/synthetic/truth.ts";
import { fit, modelTable, pairsFrom, predict, responsesFrom } from "../../lib/mod.ts";
import { pearson } from "../../lib/statistics/comparisons.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { DESIGN, records, sharedModel, simulation } from "./support.ts";

const { truth } = simulation;

Deno.test("students, items and q have the id and then one column a skill", async () => {
  const model = await sharedModel();
  assert.deepEqual(modelTable(model, "students").columns, ["student", ...truth.q.skills]);
  const [items, q] = [records(model, "items"), records(model, "q")];
  truth.q.needs.forEach((needed, item) =>
    truth.q.skills.forEach((name, skill) => {
      assert.equal(q[item][name], Number(needed.includes(skill)));
      assert.ok(needed.includes(skill) ? items[item][name] >= 1 : items[item][name] === 0);
    })
  );
  assert.throws(() => modelTable(model, "toString"), /no table "toString"/);
});

for (const method of ["marginal", "joint"]) {
  Deno.test(`the overall score of a ${method} model is its mean prediction`, async () => {
    const model = await sharedModel(method);
    for (const { student, overall } of records(model, "overall").slice(0, 5)) {
      const pairs = pairsFrom(truth.q.itemIds.map((item) => ({ student, item })));
      assert.ok(Math.abs(overall - mean(predict(model, pairs).probabilities)) < 1e-4);
    }
  });
}

Deno.test("intervals hold about 90% of the true overall scores and difficulties", async () => {
  const model = await sharedModel();
  const overall = records(model, "overall").map(({ low, high }, student) => {
    const chance = passChances(truth)(student);
    const share = mean(truth.q.itemIds.map((_, item) => chance(item)));
    return Number(low <= share && share <= high);
  });
  assert.ok(Math.abs(mean(overall) - 0.9) < 0.06, `overall: ${mean(overall)}`);

  const column = (table, skill) => table.filter((_, cell) => cell % DESIGN.skills === skill);
  const held = records(model, "item-intervals").map(({ item, skill: name, low, high }) => {
    const skill = model.skills.indexOf(name);
    const shift = mean(column(model.students.estimate, skill)) -
      mean(column(truth.students, skill));
    const target = truth.items[truth.q.itemIds.indexOf(item) * DESIGN.skills + skill] + shift;
    return Number(low <= target && target <= high);
  });
  assert.ok(mean(held) > 0.8 && mean(held) < 0.99, `difficulties: ${mean(held)}`);
});

Deno.test("reliability is the squared correlation with the true levels", async () => {
  const model = await sharedModel();
  const students = records(model, "students");
  records(model, "skills").forEach(({ skill: name, reliability }, skill) => {
    const levels = students.map((_, student) => truth.students[student * DESIGN.skills + skill]);
    const shared = pearson(students.map((row) => row[name]), levels) ** 2;
    assert.ok(Math.abs(reliability - shared) < 0.07, `${reliability} against ${shared}`);
  });
});

Deno.test("the gradient behind the intervals matches finite differences", () => {
  const draws = [Float32Array.of(1, 2.5, 4), Float32Array.of(3, 0.5, 2)];
  const half = (logit) => 0.5 / (1 + Math.exp(-logit));
  const at = ([first, second, logSlope, guess, slip]) =>
    leftOutGradient(
      {
        links: [{ gate: 1, difficulty: first }, { gate: 0.6, difficulty: second }],
        slope: Math.exp(logSlope),
        guess: half(guess),
        slip: half(slip),
      },
      draws,
      1,
      0,
    );
  const point = [2, 1.5, 0.2, -1, -2];
  at(point).gradient.forEach((slope, which) => {
    const moved = (step) => at(point.with(which, point[which] + step)).chance;
    assert.ok(Math.abs(slope - (moved(1e-5) - moved(-1e-5)) / 2e-5) < 1e-7);
  });
});

Deno.test("a joint model leaves its intervals empty, and says why", async () => {
  const model = await sharedModel("joint");
  for (const name of ["overall", "student-intervals", "item-intervals"]) {
    assert.match(modelTable(model, name).warnings[0], /no intervals/);
    const rows = records(model, name);
    assert.ok(rows.length > 0 && rows.every(({ low, high }) => low === null && high === null));
  }
  assert.ok(records(model, "skills").every(({ reliability }) => reliability === null));
});

Deno.test("every table is whole and finite, even of one answer or of weightless ones", async () => {
  const sets = [
    [{ student: "a", item: "x", correct: 1 }],
    [
      { student: "a", item: "x", correct: 1, weight: 3 },
      { student: "a", item: "x", correct: 0, weight: 0.5 },
      { student: "b", item: "y", correct: 0, weight: 0 },
    ],
  ];
  for (const rows of sets) {
    for (const method of ["marginal", "joint"]) {
      const model = await fit(responsesFrom(rows), { method, threads: 1 });
      const options = method === "marginal" ? { cut: 0.5 } : {};
      for (const name of tablesFor(model, options)) {
        const table = modelTable(model, name, options);
        for (const row of table.rows) {
          assert.equal(row.length, table.columns.length);
          const isSound = (cell) =>
            cell === null || typeof cell === "string" || Number.isFinite(cell);
          assert.ok(row.every(isSound), `${method} ${name}: ${row}`);
        }
      }
    }
  }
});
