import assert from "node:assert/strict";
import { analyse } from "../../lib/analysis/analyse.ts";
import { parseShare } from "../../lib/settings/review.ts";
import { tablesFor } from "../../lib/analysis/tables.ts";
import { workbook } from "../../lib/analysis/workbook.ts";
import { NO_OPTION } from "../../lib/attempts/types.ts";
import { renderReport } from "../../lib/charts/report/report.tsx";
import { diagnose, fit, modelTable } from "../../lib/mod.ts";
import { pearson, spread } from "../../lib/statistics/comparisons.ts";
import { mean, sum } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import readExcelFile from "read-excel-file/universal";
import { assertClose } from "../support/numbers.ts";
import { cutCalibration, drawItems, sitExam } from "./exams.ts";
import { records } from "./support.ts";

const ONE = { skills: 1, threads: 1 };
const ITEMS = drawItems(20, { slope: 1.3 });
const exam = sitExam(ITEMS, { groups: [{ students: 600 }] });
const plain = await fit(exam.responses, ONE);
const sectionsOf = (analysis) => renderReport(analysis).match(/(?<=<section id=")[\w-]+/g);

/** The exam as choices from A to D. B is right, but q1 is keyed C, and nobody picks q2's D. */
function withChoices({ item, correct, ...rest }) {
  const random = new Random(3);
  const option = Uint16Array.from(
    correct,
    (right, at) =>
      right ? 1 : at % 97 === 2 ? NO_OPTION : [0, 2, 3][random.below(item[at] === 1 ? 2 : 3)],
  );
  const options = ITEMS.map((_, at) => (
    { names: [..."ABCD"].slice(0, at === 1 ? 3 : 4), key: [at === 0 ? 2 : 1] }
  ));
  const marked = correct.map((_, at) => Number(option[at] === options[item[at]].key[0]));
  return { ...rest, item, correct: marked, option, options };
}

Deno.test("a wrong key is named with the right one, and so is an option that nobody chose", async () => {
  const responses = withChoices(exam.responses);
  const model = await fit(responses, ONE);
  const found = diagnose(model).findings.filter(({ items }) => items.length > 0);
  assert.deepEqual(found.map(({ kind, items, options }) => [kind, ...items, ...options]), [
    ["wrong-key", "q1", "B"],
    ["unused-option", "q2", "D"],
  ]);

  const rows = records(model, "options").filter(({ item }) => item === "q1");
  assert.deepEqual(rows.map(({ option, key }) => option + key), [
    "A0",
    "B0",
    "C1",
    "D0",
    "(blank)0",
  ]);
  const chose = exam.levels.map((_, who) => Number(responses.option[20 * who] === 1));
  const rest = exam.levels.map((_, who) =>
    sum(responses.correct.subarray(20 * who + 1, 20 * who + 20))
  );
  assertClose([rows[1].share, rows[1].correlation], [mean(chose), pearson(chose, rest)], 1e-4);
  assert.ok(rows[1].strongest > rows[1].weakest && rows[2].strongest < rows[2].weakest);
  assert.ok(sectionsOf(analyse(model)).includes("options"));
});

Deno.test("what does not apply does not appear, and a table says why", () => {
  assert.deepEqual(sectionsOf(analyse(plain)), [
    "findings",
    "students",
    "items",
    "precision",
    "fit",
  ]);
  const reasons = {
    "options": /no choices/,
    "dif": /`groupColumn`/,
    "mastery": /`cut: 0.6`/,
    "history": /tracing/,
  };
  for (const [name, reason] of Object.entries(reasons)) {
    assert.ok(!tablesFor(plain).includes(name));
    assert.throws(() => modelTable(plain, name), reason);
  }
});

Deno.test("chances of being above a cut are calibrated, and the stated accuracy is real", async () => {
  const { responses, trueShare } = sitExam(ITEMS, { groups: [{ students: 4000 }], seed: 2 });
  const model = await fit(responses, ONE);
  const rows = records(model, "mastery", { cut: 0.6 });
  const { worstDecile, accuracy } = cutCalibration(
    rows.map((row) => row.overall),
    (who) => trueShare(who) >= 0.6,
  );
  assert.ok(worstDecile < 0.05, `A decile is off by ${worstDecile}.`);
  assertClose(records(model, "decisions", { cut: 0.6 })[0].accuracy, accuracy, 0.02);
  for (const { overall, decision } of rows) {
    assert.equal(decision === "too close to call", overall > 0.05 && overall < 0.95);
  }
});

Deno.test("a cut is a share or a percentage, and one outside the scale is refused", () => {
  assert.deepEqual(["0.6", "0,6", " 60 %", ".6"].map(parseShare), [0.6, 0.6, 0.6, 0.6]);
  for (const cut of [0, 1, 60, -0.2, parseShare("high")]) {
    assert.throws(() => modelTable(plain, "mastery", { cut }), /0.6 for 60%/);
    assert.throws(() => analyse(plain, { cut }), /0.6 for 60%/);
  }
});

Deno.test("with partial credit an item stays one item, and its figures are on marks", async () => {
  const items = drawItems(10, { slope: 1.3 }).map((item, at) => ({ ...item, marks: 1 + at % 4 }));
  items[3].reversed = true;
  const { responses, trueShare } = sitExam(items, { groups: [{ students: 400 }] });
  const model = await fit(responses, ONE);
  const marksOn = (item) =>
    responses.studentIds.map((_, who) => items[item].marks * responses.credit[10 * who + item]);
  const all = items.map((_, item) => marksOn(item));
  const totals = all[0].map((_, who) => sum(all.map((marks) => marks[who])));

  const rows = records(model, "item-parameters");
  assert.equal(rows.length, 10);
  rows.forEach(({ mean_mark, full_marks, correlation, infit }, item) => {
    const rest = totals.map((total, who) => total - all[item][who]);
    const expected = [items[item].marks, mean(all[item]), pearson(all[item], rest)];
    assertClose([full_marks, mean_mark, correlation], expected, 1e-4);
    if (item !== 3) assertClose(infit, 1, 0.15);
  });
  const variances = sum(all.map((marks) => spread(marks).sd ** 2));
  assertClose(
    records(model, "summary")[0].alpha,
    (10 / 9) * (1 - variances / spread(totals).sd ** 2),
    1e-4,
  );
  const expected = records(model, "overall").map((row) => row.expected_mark);
  assertClose(mean(expected), mean(totals), 0.01);
  assert.ok(pearson(expected, totals.map((_, who) => trueShare(who))) > 0.85);
  const faults = diagnose(model).findings.filter(({ items }) => items.length > 0);
  assert.deepEqual(faults.map(({ kind, items }) => [kind, ...items]), [["wrong-key", "q4"]]);
  assert.match(renderReport(analyse(model, { mostStudents: 5 })), /out of 23\./);
});

Deno.test("plausible values have the population's spread, which estimates lack", () => {
  const rows = records(plain, "plausible-values");
  const [{ sd, reliability }] = records(plain, "skills");
  for (const name of ["pv1", "pv10"]) {
    assertClose(spread(rows.map((row) => row[name])).sd / (sd / Math.sqrt(reliability)), 1, 0.06);
  }
  const estimates = plain.students.estimate;
  assertClose(mean(rows.map(({ pv1 }, who) => pv1 - estimates[who])), 0, 0.1);
  assertClose(
    pearson(...["pv1", "pv2"].map((pv) => rows.map((row, who) => row[pv] - estimates[who]))),
    0,
    0.12,
  );
});

Deno.test("the standard error is least in the middle of the scale", () => {
  const errors = records(plain, "standard-errors").map((row) => row.standard_error);
  assert.ok(errors[errors.length >> 1] < 0.9 * Math.min(errors[0], errors.at(-1)));
});

Deno.test("the workbook has every table on a sheet, with names as text beside the ids", async () => {
  const studentNames = exam.responses.studentIds.map((id) => `=name of ${id}`);
  const model = { ...plain, responses: { ...plain.responses, studentNames } };
  const sheets = await readExcelFile((await workbook(model, { cut: 0.5 })).buffer);
  assert.deepEqual(sheets.map(({ sheet }) => sheet), [
    "contents",
    ...tablesFor(model, { cut: 0.5 }),
  ]);
  const dataOf = (name) => sheets.find(({ sheet }) => sheet === name).data;
  for (const name of ["overall", "student-skills", "mastery", "plausible-values"]) {
    const { columns, rows } = modelTable(model, name, { cut: 0.5 });
    assert.deepEqual(dataOf(name), [columns, ...rows], name);
  }
  const data = dataOf("overall");
  assert.deepEqual([data[1][0], data[1].at(-1)], ["s1", "=name of s1"]);
});

Deno.test("a workbook keeps any text, and cuts a cell only at Excel's limit", async () => {
  const odd = [` <a> & "b"\n`, "😀", "x".repeat(32_767), "y".repeat(40_000)];
  const studentNames = exam.responses.studentIds.map((id, at) => odd[at] ?? id);
  const model = { ...plain, responses: { ...plain.responses, studentNames } };
  const bytes = await workbook(model, {}, ["overall"]);
  const [contents, { data }] = await readExcelFile(bytes.buffer, { trim: false });
  const names = data.slice(1, 5).map((row) => row.at(-1));
  assert.deepEqual(names, odd.with(3, `${"y".repeat(32_766)}…`));
  assert.match(contents.data.at(-1).at(-1), /cut at Excel's 32,767/);
});

Deno.test("a skill that is named like a column does not repeat its heading", () => {
  for (const name of ["decision", "student", "item"]) {
    const model = { ...plain, skills: plain.skills.with(0, name) };
    const tables = ["students", "q", ...name === "decision" ? ["mastery"] : []];
    for (const table of tables) {
      const { columns } = modelTable(model, table, table === "mastery" ? { cut: 0.5 } : {});
      assert.equal(new Set(columns).size, columns.length, String(columns));
      if (table === "mastery") assert.equal(columns[2], "decision (skill)");
    }
  }
});
