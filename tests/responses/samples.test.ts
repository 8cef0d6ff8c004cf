import assert from "node:assert/strict";
import { readQMatrix, readResponses } from "../../lib/mod.ts";
import { fixture, skillsByItem, triples } from "./support.ts";

const SAMPLES = JSON.parse(fixture("expected-counts.json"));
const QUIZ = String(fixture("expected.csv")).trim().split("\n").slice(1).map((line) =>
  line.split(",")
);
const CHOICES = {
  ifDashIsWrong: { blank: "wrong" },
  ifLastAttempt: { attempt: "last" },
  ifEveryAttempt: { attempt: "all" },
  ifScaffoldingKept: { scaffolding: true },
};
const [ADD, SIMPLIFY, CONVERT] = [
  "Add fractions",
  "Simplify (lowest terms)",
  "Convert, mixed numbers",
];

for (const [name, expected] of Object.entries(SAMPLES)) {
  Deno.test(`${name} holds the quiz`, async () => {
    const { studentIds, itemIds } = expected;
    const { responses } = await readResponses(fixture(name));
    const quiz = QUIZ.map(([s, i, right]) => `${studentIds[s - 1]}|${itemIds[i - 1]}|${right}`);
    assert.deepEqual(triples(responses).sort(), quiz.sort());
    assert.deepEqual([responses.studentIds.length, responses.itemIds.length], [6, 4]);
    for (const [choice, options] of Object.entries(CHOICES)) {
      if (!(choice in expected)) continue;
      const { correct } = (await readResponses(fixture(name), options)).responses;
      assert.equal(correct.length, expected[choice].responses, choice);
      assert.equal(correct.filter(Boolean).length, expected[choice].correct, choice);
    }
  });
}

Deno.test("skills that a file carries are its Q-matrix", async () => {
  for (const name of ["assistments-skill-builder.csv", "datashop-student-step.tsv"]) {
    const needs = [[ADD], [SIMPLIFY], [ADD, SIMPLIFY], [CONVERT, SIMPLIFY]];
    const expected = Object.fromEntries(SAMPLES[name].itemIds.map((id, at) => [id, needs[at]]));
    assert.deepEqual(skillsByItem((await readResponses(fixture(name))).q), expected);
    assert.deepEqual(skillsByItem(await readQMatrix(fixture(name))), expected);
  }
  assert.deepEqual(skillsByItem(await readQMatrix(fixture("riiid-questions.csv"))), {
    0: ["11"],
    1: ["12"],
    2: ["11", "12"],
    3: ["12", "13"],
  });
});
