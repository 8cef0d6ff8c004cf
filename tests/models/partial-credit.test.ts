import assert from "node:assert/strict";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import { asSteps, categoriesFor, MOST_STEPS } from "../../lib/attempts/views/steps.ts";
import {
  decodeModel,
  encodeModel,
  evaluate,
  fit,
  modelTable,
  predict,
  score,
} from "../../lib/mod.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { sit, spreadItems } from "./tests.ts";

const ITEMS = [
  ...spreadItems(4),
  ...spreadItems(4, { prefix: "m", marks: [0, 1, 2, 3] }),
  { id: "uneven", difficulty: 0, marks: [0, 0.5, 4, 5] },
];

Deno.test("a mark is its passed steps and one failed, unless it is full", () => {
  const attempts = {
    studentIds: ["a", "b", "c"],
    itemIds: ["q"],
    student: Uint32Array.of(0, 1, 2),
    item: Uint32Array.of(0, 0, 0),
    correct: Uint8Array.of(0, 0, 1),
    credit: Float32Array.of(0, 0.25, 1),
  };
  const { student, item, correct } = asSteps(attempts, categoriesFor(attempts, () => undefined));
  assert.deepEqual([...student], [0, 1, 1, 2, 2]);
  assert.deepEqual([...item], [0, 0, 1, 0, 1]);
  assert.deepEqual([...correct], [0, 1, 0, 1, 1]);
});

for (const [method, slack] of [["marginal", 0.09], ["joint", 0.2]]) {
  Deno.test(`${method}: marks are predicted nearly as well as the truth does`, async () => {
    const { responses, cells, chancesOf } = sit(ITEMS, { students: 600 });
    const isTest = (at) => at % 7 === 0;
    const test = selectResponses(responses, isTest);
    const fitted = await fit(selectResponses(responses, (at) => !isTest(at)), {
      method,
      skills: 1,
    });
    const model = decodeModel(encodeModel(fitted));
    const truth = cells.filter((_, at) => isTest(at));
    const floor = mean(truth.map(({ chance }) => -Math.log(chance)));
    const { markLogLoss } = evaluate(model, test);
    assert.ok(markLogLoss > floor && markLogLoss < floor + slack, `${markLogLoss} and ${floor}`);

    const { probabilities, expectedMarks } = predict(model, test);
    const trueMarks = truth.map(({ student, item }) =>
      chancesOf(student, item).reduce(
        (total, chance, at) => total + chance * (ITEMS[item].marks ?? [0, 1])[at],
        0,
      )
    );
    assert.ok(Math.abs(mean(expectedMarks) - mean(trueMarks)) < 0.06);
    assert.ok(
      Math.abs(
        mean(probabilities) -
          mean(truth.map(({ student, item }) => chancesOf(student, item).at(-1))),
      ) < 0.025,
    );
    assert.deepEqual([...modelTable(model, "q").rows].map(([id]) => id), responses.itemIds);
  });
}

Deno.test("each further mark raises a student's level and expected total", async () => {
  const model = await fit(sit(ITEMS).responses, { skills: 1 });
  const { estimate, expectedMarks } = score(model, {
    studentIds: ["none", "one", "two", "three"],
    itemIds: ["m1"],
    student: Uint32Array.of(0, 1, 2, 3),
    item: new Uint32Array(4),
    correct: Uint8Array.of(0, 0, 0, 1),
    credit: Float32Array.of(0, 1 / 3, 2 / 3, 1),
  });
  for (const values of [estimate, expectedMarks]) assert.deepEqual(values, values.toSorted());
  assert.equal(new Set(estimate).size, 4);
  assert.ok(expectedMarks[0] > 0 && expectedMarks[3] < 21);
});

Deno.test("marks that nobody earned are unlikely, and a hundred different ones are banded", async () => {
  const items = [
    ...spreadItems(6),
    { id: "never full", difficulty: 0, marks: [0, 1, 3], outOf: 4 },
    { id: "essay", difficulty: 0, marks: Array.from({ length: 101 }, (_, mark) => mark) },
  ];
  const { responses } = sit(items);
  const model = await fit(responses, { skills: 1 });
  assert.equal(model.steps.threshold.length, 6 + 3 + MOST_STEPS);
  const earned = (credit) => ({
    studentIds: ["s0"],
    itemIds: ["never full"],
    student: Uint32Array.of(0),
    item: Uint32Array.of(0),
    correct: Uint8Array.of(Number(credit === 1)),
    credit: Float32Array.of(credit),
  });
  const [seen, between, full] = [0.25, 0.5, 1].map((credit) =>
    evaluate(model, earned(credit)).markLogLoss
  );
  assert.ok(
    seen + 1 < between && between < 10 && seen < full && full < 10,
    `${[seen, between, full]}`,
  );
  const essays = selectResponses(responses, (at) => responses.item[at] === 7);
  assert.ok(Math.abs(mean(predict(model, essays).expectedMarks) - 100 * mean(essays.credit)) < 2);
});
