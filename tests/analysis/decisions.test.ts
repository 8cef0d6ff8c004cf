import assert from "node:assert/strict";
import { analyse } from "../../lib/analysis/analyse.ts";
import { difVerdict } from "../../lib/analysis/groups/dif.ts";
import { sheetFiles, sheetsPage } from "../../lib/charts/feedback.tsx";
import { renderReport } from "../../lib/charts/report/report.tsx";
import * as skillspace from "../../lib/mod.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { sit, spreadItems } from "../models/tests.ts";
import { assertClose } from "../support/numbers.ts";
import { drawItems, essayExam, sitExam } from "./exams.ts";

const { fit, modelTable, readResponses, score, studentFeedback } = skillspace;
const QUICK = { skills: 1, threads: 1, skipsChecks: true };

const textOf = (name) =>
  Deno.readTextFileSync(new URL(`../fixtures/decisions/${name}.csv`, import.meta.url));
const fitted = async (text, options) =>
  await fit((await readResponses(text, options)).responses, QUICK);

function rowsOf(model, name, options) {
  const { columns, rows } = modelTable(model, name, options);
  return Object.fromEntries(
    [...rows].map((
      row,
    ) => [row[0], Object.fromEntries(columns.map((name, at) => [name, row[at]]))]),
  );
}

function assertNoneAgainstMarks(rows, cut) {
  for (const { student, decision, marks, out_of } of Object.values(rows)) {
    assert.notEqual(decision, marks / out_of >= cut ? "below" : "above", student);
  }
}

Deno.test("blanks earn no marks in a total, a decision or a sheet, and leave the fit alone", async () => {
  const text = textOf("exam-with-blanks");
  const [model, unasked] = [await fitted(text), await fitted(text, { blank: "missing" })];
  assert.deepEqual(model.items, unasked.items);
  assert.equal(model.responses.correct.length, unasked.responses.correct.length);

  const rows = rowsOf(skillspace.decodeModel(skillspace.encodeModel(model)), "mastery", {
    cut: 0.6,
  });
  const { decision, marks, out_of, blank } = rows.C011;
  assert.deepEqual([decision, marks, out_of, blank], ["below", 8, 20, 12]);
  assertNoneAgainstMarks(rows, 0.6);
  assert.equal(rowsOf(unasked, "mastery", { cut: 0.6 }).C011.decision, "above");

  const { overall, answers, share_right } = rowsOf(model, "overall").C011;
  assert.deepEqual([answers, share_right], [8, 0.4]);
  const [scores, who] = [score(model, model.responses), model.responses.studentIds.indexOf("C011")];
  assert.ok(overall < 0.55);
  assertClose(scores.overall[who], overall, 1e-3);
  assertClose(scores.estimate[who], model.students.estimate[who], 1e-3);
  assert.deepEqual([scores.marks[who], scores.outOf[who]], [8, 20]);
  assert.deepEqual(analyse(model, { cut: 0.6 }).students[who].aboveCut.decision, "below");
  assert.match(
    sheetsPage(model, { students: ["C011"], cut: 0.6 }),
    /8 of 20.*below the pass.*12 questions blank/,
  );
});

Deno.test("where a blank could be either and that matters, there is no decision", async () => {
  const { responses: { studentIds, itemIds, correct } } = sit(spreadItems(20), { students: 100 });
  const rows = studentIds.map((id, who) =>
    [id, ...itemIds.map((_, item) => who < 20 && item % 2 ? "" : correct[20 * who + item])].join()
  );
  const text = [["student", ...itemIds], ...rows].join("\n");
  const decisions = async (blank) =>
    Object.values(rowsOf(await fitted(text, { blank }), "mastery", { cut: 0.6 }));
  const [open, unasked] = [await decisions(), await decisions("missing")];
  const wasAbove = unasked.slice(0, 20).flatMap(({ decision }, at) =>
    decision === "above" ? at : []
  );
  assert.ok(wasAbove.length > 0);
  for (const at of wasAbove) {
    assert.deepEqual([open[at].decision, open[at].overall], ["no decision", null]);
  }
  open.forEach(({ decision }, at) => {
    assert.ok(decision === unasked[at].decision || (at < 20 && unasked[at].decision !== "below"));
  });
  const { notices } = modelTable(await fitted(text), "mastery", { cut: 0.6 });
  assert.equal(notices[0].kind, "undecided");
});

Deno.test("no firm decision goes against the marks, at any cut", async () => {
  const model = await fitted(textOf("exam-with-essay"));
  for (const cut of [0.35, 0.5, 0.7]) {
    assertNoneAgainstMarks(rowsOf(model, "mastery", { cut }), cut);
  }
  const { X0, X1 } = rowsOf(model, "mastery", { cut: 0.5 });
  assert.deepEqual([X0.marks, X0.out_of], [20, 60]);
  assert.ok(X0.overall < 0.5);
  assert.deepEqual([X1.marks, X1.decision], [44, "above"]);
});

Deno.test("a heavy essay draws a score towards its mark, and intervals hold the truth", async () => {
  const { text, trueShares } = essayExam(1, { own: 0.7, students: 300 });
  const model = await fitted(text);
  const rows = Object.values(rowsOf(model, "overall"));
  const held = rows.filter(({ low, high }, who) =>
    low <= trueShares[who] && trueShares[who] <= high
  );
  assert.ok(held.length >= 0.88 * rows.length, `${held.length} of 300`);
  const squares = rows.map(({ overall }, who) => (overall - trueShares[who]) ** 2);
  assert.ok(Math.sqrt(mean(squares)) < 0.065, "The skill alone is off by .085.");
  const scored = score(model, model.responses).overall;
  rows.forEach(({ overall }, who) => assertClose(scored[who], overall, 0.005));
});

Deno.test("an estimate that is far from the marks is flagged, and left off the sheet", async () => {
  // These questions show so little of skill that the best marks are mostly luck.
  const items = drawItems(6, { slope: 0.1 }).map((item) => ({ ...item, marks: 2 }));
  const model = await fit(sitExam(items).responses, QUICK);
  const rows = Object.values(rowsOf(model, "overall")).sort((a, b) => b.marks - a.marks);
  const [best, usual] = [rows[0], rows[250]];
  assert.deepEqual([best.far_from_marks, usual.far_from_marks], [1, 0]);
  const [far, near] = [best.student, usual.student].map((id) =>
    /would average/.test(sheetsPage(model, { students: [id] }))
  );
  assert.deepEqual([far, near], [false, true]);
});

Deno.test("questions that are all or nothing keep their different marks", async () => {
  const { responses: { studentIds, correct } } = sit(spreadItems(10), { students: 80 });
  const worth = [1, 1, 1, 1, 1, 1, 1, 1, 1, 11];
  const rows = studentIds.map((
    id,
    who,
  ) => [id, ...worth.map((full, at) => full * correct[10 * who + at])]);
  const headings = ["student", ...worth.map((full, at) => `Q${at + 1} /${full}`)];
  const text = [headings, ["x", ...worth.with(9, 0)], ...rows].join("\n");
  const table = rowsOf(await fitted(text), "mastery", { cut: 0.5 });
  assert.deepEqual([table.x.marks, table.x.out_of], [9, 20]);
  assertNoneAgainstMarks(table, 0.5);
});

Deno.test("a score is a share of the marks, and not of the questions with full marks", async () => {
  const model = await fitted(textOf("essays"));
  const { overall, marks, out_of } = rowsOf(model, "overall").E2;
  assert.deepEqual([marks, out_of], [88, 100]);
  assertClose(overall, 0.88, 0.1);
  assertClose(score(model, model.responses).overall[2], overall, 1e-3);
  const session = new skillspace.AdaptiveSession(
    model,
    [18, 17, 18, 17, 18].map((mark, at) => ({ item: model.responses.itemIds[at], mark })),
  );
  assertClose(session.overall().estimate, overall, 1e-3);
  assert.match(renderReport(analyse(model, { students: ["E2"] })), />88 of 100</);
});

Deno.test("the same answers get the same scores and decision in every group", async () => {
  const items = spreadItems(6);
  const sat = [-1, 1].map((shift, at) =>
    sit(items, { students: 150, shift, seed: at + 1, prefix: `g${at}-` }).responses
  );
  const model = await fit(
    skillspace.attemptsFrom(
      sat.flatMap(({ studentIds, itemIds, student, item, correct }, group) =>
        Array.from(student, (who, at) => (
          {
            student: studentIds[who],
            item: itemIds[item[at]],
            correct: correct[at],
            group: `g${group}`,
          }
        ))
      ),
    ),
    QUICK,
  );
  const { studentIds, correct } = model.responses;
  const scores = score(model, model.responses);
  const tables = ["mastery", "overall", "student-skills", "students"].map((name) =>
    rowsOf(model, name, { cut: 0.5 })
  );
  const { students } = analyse(model, { cut: 0.5 });
  const seen = new Map();
  studentIds.forEach((id, who) => {
    const said = [
      ...tables.map((rows) => ({ ...rows[id], student: "", group: "" })),
      ...[scores.overall[who], scores.estimate[who], students[who].aboveCut, students[who].overall],
      skillspace.nextItems(model, id, { count: 1 }),
    ];
    const answers = correct.subarray(6 * who, 6 * who + 6).join("");
    assert.deepEqual(said, seen.get(answers) ?? said);
    seen.set(answers, said);
  });
  assert.ok(seen.size < 65);
});

Deno.test("each sheet has a file name of its own, and names nobody else", async () => {
  const ids = ["../Ada", "ada", "ADA", "con", "<b>Bo</b>"];
  const rows = ids.flatMap((student, who) =>
    [0, 1, 2, 3].map((item) => ({
      student,
      item: `q${item}`,
      correct: item < who,
      skills: [`k${item % 2}`],
    }))
  );
  for (
    const options of [QUICK, { method: "joint", skills: 2 }, { method: "tracing" }, {
      method: "bkt",
    }]
  ) {
    const model = await fit(skillspace.attemptsFrom(rows), options);
    const files = [...sheetFiles(model, {})];
    assert.deepEqual(
      files.map(([name]) => name),
      ["_._Ada", "ada", "ADA-2", "_con", "_b_Bo_b_"].map((stem) => `${stem}.html`),
    );
    files.forEach(([, html], who) => {
      assert.match(html, new RegExp(`${who} of 4`));
      assert.doesNotMatch(html, /<b>|NaN|undefined/);
      assert.equal(html.includes("ADA"), who === 2);
    });
    if (options.method === "bkt") {
      const { skills } = studentFeedback(model, ids[2], { mastery: 0.01 });
      assert.deepEqual(skills.map(({ verdict }) => verdict), ["mastered", "mastered"]);
    }
    assert.ok(
      studentFeedback(model, ids[0]).skills.every(({ verdict }) =>
        !["strong", "mastered"].includes(verdict)
      ),
    );
  }
});

Deno.test("a large Δ with a wide error is unsure, and only a small one is negligible", () => {
  const verdicts = [[0.4, "A"], [-2.1, "A"], [1.2, "B"], [-2.1, "C"], [null, null]]
    .map(([delta, size]) => difVerdict({ delta, smd: null, class: size }));
  assert.deepEqual(verdicts, ["negligible", "unsure", "moderate", "large", null]);
});

Deno.test("answers that a time limit left unreached still earn no marks", async () => {
  const { responses } = sit(spreadItems(20, { from: -1, to: -0.5 }), { students: 500 });
  const correct = responses.correct.map((right, at) =>
    responses.student[at] % 3 === 0 && responses.item[at] >= 9 + responses.student[at] % 8
      ? 0
      : right
  );
  const model = await fit({ ...responses, correct }, QUICK);
  assert.ok(model.responses.weight.includes(0));
  const rows = rowsOf(model, "mastery", { cut: 0.6 });
  assert.ok(Object.values(rows).every(({ out_of }) => out_of === 20));
  assertNoneAgainstMarks(rows, 0.6);
  assertClose(
    score(model, { ...responses, correct }).overall[0],
    rowsOf(model, "overall").s0.overall,
    1e-3,
  );
});

Deno.test("a group's mean counts the questions that its students skipped", async () => {
  const rows = Array.from(
    { length: 80 },
    (_, who) => [
      `s${who}`,
      who % 2 ? "b" : "a",
      ...[0, 1, 2, 3, 4].map((item) =>
        who < 8 && who % 2 && item >= who / 2 ? "" : Number(item <= who % 7)
      ),
    ],
  );
  const model = await fitted(
    [["student", "group", "Q1", "Q2", "Q3", "Q4", "Q5"], ...rows].join("\n"),
    { groupColumn: "group" },
  );
  const marks = rows.filter(([, group]) => group === "b").flatMap((row) =>
    row.slice(2).map(Number)
  );
  const { share, levels: [{ mean }] } = analyse(model).groups.groups[1];
  for (const value of [share, mean.estimate]) {
    assertClose(
      value,
      marks.reduce((a, b) => a + b) / 200,
      2e-3,
    );
  }
});
