import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import {
  AdaptiveSession,
  decodeModel,
  diagnose,
  encodeModel,
  fit,
  isLearning,
  LearningSession,
  modelTable,
  nearestStudents,
  nextItems,
  predict,
  score,
  simulateLearners,
  tablesFor,
  trace,
  withoutStudents,
} from "../../lib/mod.ts";
import { nextAfter } from "../../lib/practice/next.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";

/** Two classes, each of which keeps to its own skills, with names and weights. */
function classesOf(students) {
  const { attempts } = simulateLearners({ students, skills: 3, itemsPerSkill: 2, answers: 24 });
  const own = selectResponses(
    attempts,
    (at) => attempts.student[at] % 2 === 0 || attempts.item[at] < 4,
  );
  const ids = (start) => own.studentIds.map((_, who) => `${start}-${who}-x`);
  return {
    ...own,
    ...{ studentIds: ids("pupil"), studentNames: ids("Name"), groupIds: ["East", "West"] },
    group: Uint16Array.from(own.studentIds, (_, who) => who % 2),
  };
}

const answers = classesOf(30);
const q = { itemIds: answers.itemIds, skills: answers.skillIds, needs: answers.skillSets };
const strangers = { ...answers, studentIds: answers.studentIds.map((id) => `new ${id}`) };
const models = {};
for (const method of ["tracing", "bkt", "marginal", "joint", "dina"]) {
  models[method] = await fit(answers, { method, q, threads: 1 });
}

for (const [method, model] of Object.entries(models)) {
  const bytes = encodeModel(withoutStudents(model));
  const shared = decodeModel(bytes);

  Deno.test(`${method}: a shared model holds no id, and scores, traces and suggests the same`, () => {
    const holds = (bytes) => (id) => Buffer.from(bytes).includes(id);
    const ids = [...answers.studentIds, ...answers.studentNames];
    assert.ok(ids.every(holds(encodeModel(model))));
    assert.deepEqual(ids.filter(holds(bytes)), []);
    const Session = isLearning(model) ? LearningSession : AdaptiveSession;
    const uses = (model) => [
      score(model, strangers),
      trace(model, strangers),
      predict(model, strangers).probabilities,
      [0, 1].map((who) => nextAfter(model, strangers, who, { count: 9 })),
      new Session(model).next(),
      [...modelTable(model, "items").rows],
    ];
    assert.deepEqual(uses(shared), uses(model));
    assert.deepEqual(encodeModel(withoutStudents(shared)), bytes);
  });

  Deno.test(`${method}: what needs the answers says so`, () => {
    for (const table of tablesFor(shared)) {
      assert.ok([...modelTable(shared, table).rows].length > 0);
    }
    for (
      const call of [
        () => diagnose(shared),
        () => modelTable(shared, "students"),
        () => nextItems(shared, answers.studentIds[0]),
        () => nearestStudents(shared, answers.studentIds[0]),
      ]
    ) assert.throws(call, /holds no students and no answers.*needs the full model/);
  });
}

Deno.test("a shared model's size does not grow with the students", async () => {
  const larger = await fit(classesOf(300), { method: "bkt", q });
  const [small, large] = [models.bkt, larger].map((one) =>
    encodeModel(withoutStudents(one)).length
  );
  assert.ok(large < small + 100, `${small} became ${large}`);
});

Deno.test("share writes it, and never over the whole model", () =>
  inScratchFolder(async (folder) => {
    await Deno.writeFile(`${folder}/m`, encodeModel(models.tracing));
    await skillspace(["share", "m", "--out", "s"], { folder });
    assert.deepEqual(
      await Deno.readFile(`${folder}/s`),
      encodeModel(withoutStudents(models.tracing)),
    );
    const { stderr } = await skillspace(["share", "m", "--out", "m", "--force"], { folder });
    assert.match(stderr, /also the input/);
  }));
