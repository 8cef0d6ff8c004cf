import assert from "node:assert/strict";
import { aboutSample, sampled } from "../../lib/analysis/sampled.ts";
import { decodeModel, encodeModel, fit, LearningSession, modelTable } from "../../lib/mod.ts";

Deno.test("a log of 60 million students × skills is fitted, streamed and sampled", async () => {
  const [students, skills] = [30_000, 2000];
  const names = (length, start) => Array.from({ length }, (_, at) => `${start}${at}`);
  const student = Uint32Array.from({ length: 2 * students }, (_, at) => at >> 1);
  const item = student.map((who) => who % skills);
  const log = {
    ...{
      studentIds: names(students, "s"),
      itemIds: names(skills, "q"),
      skillIds: names(skills, "k"),
    },
    ...{ student, item, skillSet: item, skillSets: Array.from({ length: skills }, (_, k) => [k]) },
    correct: Uint8Array.from(student, (who, at) => (who + at) % 3 > 0),
  };
  const model = decodeModel(encodeModel(await fit(log, { method: "pfa" })));
  const levelsOf = (id, under = model) =>
    LearningSession.of(under, id).skills().map(({ level }) => level.estimate);

  const [first, second] = modelTable(model, "students").rows;
  for (const [id, ...levels] of [first, second]) {
    assert.ok(levelsOf(id).every((level, skill) => Math.abs(level - levels[skill]) < 1e-4));
  }
  const some = sampled(model, ["s29999"]);
  const last = some.responses.studentIds.length - 1;
  assert.equal(some.responses.studentIds[last], "s29999");
  assert.deepEqual(levelsOf("s29999", some), levelsOf("s29999"));
  assert.match(aboutSample(model, some)[0].message, /a random 50\d of the 30,000 students/);
  assert.throws(() => model.students.estimate, /export the table students/);
});
