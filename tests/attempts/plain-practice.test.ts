import assert from "node:assert/strict";
import { plainPractice } from "../../lib/attempts/plain-practice.ts";
import { readResponses } from "../../lib/mod.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";

/** `answers` gives one student's [item, day of March] pairs. */
function file(answers, students = 20) {
  const rows = Array.from(
    { length: students },
    (_, who) =>
      answers(who).map(([item, day], at) =>
        `s${who},q${item},${(who + at) % 3 ? 1 : 0},2025-03-${String(day).padStart(2, "0")}`
      ),
  );
  return ["student,item,correct,date", ...rows.flat()].join("\n");
}
const paper = (day, from = 0, count = 12) =>
  Array.from({ length: count }, (_, at) => [from + at, day]);
/** One reading decides as two would, and gives what the right one of them gives. */
async function reason(text) {
  const [asTest, overTime] = [false, true].map((overTime) => readResponses(text, { overTime }));
  const byTwo = await plainPractice(await asTest, () => overTime);
  const once = await readResponses(text, { overTimeIfPractice: true });
  const byOne = await plainPractice(once, () => assert.fail("read again"));
  const expected = byTwo ? await overTime : await asTest;
  const practice = byTwo?.reason ?? null;
  assert.deepEqual(once, { ...expected, reading: { ...expected.reading, practice } });
  return byOne?.reason;
}
const WEEKLY = file(() => [1, 8, 15, 22].flatMap((day) => paper(day, 12 * day)));

Deno.test("only a file that is plainly practice is taken for it", async () => {
  const exams = {
    "on different days": file((who) => paper(1 + who)),
    "in three papers": file(() => [3, 5, 10].flatMap((day) => paper(day, 12 * day))),
    "with some resits": file((who) => [...paper(1), ...who < 8 ? paper(28) : []]),
    "that all resat": file(() => [...paper(1), ...paper(28)]),
    "that some left early": file((who) => paper(1, 0, who % 2 ? 40 : 5)),
    "that many missed": file(() => paper(1, 0, 160)).replace(/^(s\d,q\d+),\d/gm, "$1,"),
  };
  for (const [name, text] of Object.entries(exams)) {
    assert.equal(await reason(text), undefined, name);
  }
  assert.match(await reason(WEEKLY), /several days/);
  assert.match(await reason(file((who) => [...paper(1), ...paper(1, who % 5, 4)])), /again/);
  assert.match(await reason(file((who) => paper(1, 0, 10 + 12 * who))), /far more/);
});

Deno.test("train traces piped practice and says so, unless a flag is for tests", () =>
  inScratchFolder(async (folder) => {
    const train = (...flags) =>
      skillspace(["train", "-", "--json", "--threads", "1", "--epochs", "6", ...flags], {
        folder,
        input: WEEKLY,
      });
    const { stdout, stderr } = await train();
    assert.equal(JSON.parse(stdout).method, "tracing");
    assert.match(stderr, /^This is practice.*--method marginal/m);
    assert.equal(JSON.parse((await train("--pure", "--skills", "1")).stdout).method, "marginal");
  }));
