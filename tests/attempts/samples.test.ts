import assert from "node:assert/strict";
import { readQMatrix, readResponses } from "../../lib/mod.ts";
import { fixture, skillsByItem, triples } from "./support.ts";

const SAMPLES = JSON.parse(fixture("expected-counts.json"));
const NAMES = [
  "Ansa Brightwater",
  "Bo Kestrel",
  "Zoë Marlowe-Ode",
  "Dara O'Quill",
  "Emeka Thornby",
  "Fen Valdíz",
];
const like = (name, changes = {}) => {
  const { studentIds, itemIds } = SAMPLES[name];
  return { studentIds, itemIds, ...changes };
};
const ONE_RETRY = { ifLastAttempt: { responses: 23, correct: 12 } };
const OTHER_FORMS = {
  "moodle-german.csv": like("moodle-grades.csv", {
    itemIds: ["F 1", "F 2", "F 3", "F 4"],
    ...ONE_RETRY,
  }),
  "moodle-names-only.csv": like("moodle-grades.csv", { studentIds: NAMES }),
  "canvas-anonymous.csv": like("canvas-student-analysis.csv", { studentIds: [1, 2, 3, 4, 5, 6] }),
  "canvas-attempts.csv": like("canvas-student-analysis.csv", {
    ifLastAttempt: { responses: 23, correct: 13 },
  }),
  "google-forms-french.csv": like("google-forms-quiz.csv", { studentIds: NAMES }),
  "assistments-collapsed.csv": like("assistments-skill-builder.csv"),
  "kdd-cup.txt": like("datashop-student-step.tsv"),
  "datashop-rollup.tsv": like("datashop-student-step.tsv", {
    ...ONE_RETRY,
    ifEveryAttempt: { responses: 24, correct: 12 },
  }),
  "r-write-csv2.csv": like("r-matrix.csv"),
  "class.xlsx": like("r-matrix.csv"),
};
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

for (const [name, expected] of Object.entries({ ...SAMPLES, ...OTHER_FORMS })) {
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
  for (
    const name of [
      "assistments-skill-builder.csv",
      "datashop-student-step.tsv",
      "kdd-cup.txt",
      "datashop-rollup.tsv",
    ]
  ) {
    const needs = [[ADD], [SIMPLIFY], [ADD, SIMPLIFY], [CONVERT, SIMPLIFY]];
    const expected = Object.fromEntries(
      (SAMPLES[name] ?? OTHER_FORMS[name]).itemIds.map((id, at) => [id, needs[at]]),
    );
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

Deno.test("skill ids joined by underscores are separate skills", async () => {
  const { q } = await readResponses(fixture("assistments-collapsed.csv"));
  assert.deepEqual(skillsByItem(q), {
    8001: [ADD],
    8002: [SIMPLIFY],
    8003: [ADD, SIMPLIFY],
    8004: ["13", SIMPLIFY],
  });
});

Deno.test("what is left out is counted, with the reason", async () => {
  const leftOut = async (name) =>
    (await readResponses(fixture(name))).reading.leftOut.map(({ count, what }) =>
      `${count} ${what}`
    ).sort();
  assert.deepEqual(await leftOut("moodle-german.csv"), [
    "1 answer awaiting marking",
    "1 student with no answers",
    "2 rows of totals or averages",
    "4 answers from later attempts",
  ]);
  assert.deepEqual(await leftOut("assistments-skill-builder.csv"), [
    "1 answer to scaffolding",
    "11 rows that repeat an answer",
  ]);
  assert.deepEqual(await leftOut("riiid-train.csv"), ["2 lectures"]);
});
