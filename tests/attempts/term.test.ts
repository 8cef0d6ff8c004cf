import assert from "node:assert/strict";
import { readSame } from "../../lib/attempts/read-same.ts";
import { fit, modelTable, predict, readPairs, readQMatrix, readResponses } from "../../lib/mod.ts";
import { matchQMatrix } from "../../lib/models/expert-q.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";
import { answers, countsOf, refuses, said, zip } from "./support.ts";
import { canvas, filesOf, forms, moodle, qMatrixOf, simulatedTerm, stacked } from "./term-files.ts";

const TERM = simulatedTerm();
const FILES = filesOf(TERM, moodle, forms);
const CLEAN = await readResponses(stacked(TERM));
const arraysOf = (
  { responses: { student, item, correct, quiz, quizIds } },
) => [student, item, correct, quiz, quizIds];
const files = (texts) => Object.entries(texts).map(([name, content]) => ({ name, content }));

Deno.test("six files in two layouts give the model of the one clean file", async () => {
  const read = await readResponses(FILES.toReversed());
  assert.deepEqual(countsOf(read).slice(0, 2), [80, 60]);
  assert.deepEqual(read.responses.studentIds, CLEAN.responses.studentIds);
  assert.deepEqual(arraysOf(read), arraysOf(CLEAN));
  assert.match(said(read), /each quiz has its own items.*--quiz-items same/);
  const q = await readQMatrix(qMatrixOf(TERM));
  const [one, other] = await Promise.all(
    [read, CLEAN].map(({ responses }) => fit(responses, { q, epochs: 5, threads: 1 })),
  );
  assert.deepEqual(one.students, other.students);
  const [id, ...shares] = [...modelTable(one, "term").rows].find((row) => row.includes("absent"));
  const sat = TERM.map(({ rows }) => rows.find(({ email }) => email === id)?.marks);
  assert.deepEqual(
    shares,
    sat.map((marks) => marks ? marks.filter(Boolean).length / 10 : "absent"),
  );
  assert.deepEqual(countsOf(await readResponses(FILES, { quizItems: "separate" })), countsOf(read));
});

Deno.test("platforms with other ids meet by name, and a Q-matrix finds their items by place", async () => {
  const read = await readResponses(filesOf(TERM, moodle, canvas));
  assert.deepEqual(arraysOf(read), arraysOf(CLEAN));
  assert.match(said(read), /matched by name/);
  const { itemIds } = read.responses;
  const { q, notices } = matchQMatrix(await readQMatrix(qMatrixOf(TERM)), itemIds, read.responses);
  assert.deepEqual([q.needs, notices], [itemIds.map((_, at) => [at % 2]), []]);
});

Deno.test("a Q-matrix may list skills, and name a quiz by its number", async () => {
  const q = await readQMatrix(
    "week,item,skill\n1,Q1 /2,Add\n1,Q2 /2,Halve\n2,Q1 /2,halve \n2,Q2 /2,ADD",
  );
  const ids = ["wk1 / Q. 1", "wk1 / Q. 2", "wk2 / Points - Question 1", "wk2 / Question 2"];
  assert.deepEqual(matchQMatrix(q, ids).q, {
    itemIds: ids,
    skills: ["Add", "Halve"],
    needs: [[0], [1], [1], [0]],
  });
  const unsaid = await readQMatrix("item,skill\nQ1,Add\nQ2,Halve");
  assert.throws(
    () => matchQMatrix(unsaid, ["a / Q1", "a / Q2", "b / Q1", "b / Q2"]),
    /do not match/,
  );
});

Deno.test("sections share their items, in each week and under other ids", async () => {
  const [one, other] = [0, 40].map((from) => simulatedTerm({ students: 40, weeks: 2, from }));
  const sizeOf = async (texts, options?) =>
    countsOf(await readResponses(files(texts), options)).slice(1, 2);
  const sections = { a: moodle(one[0]), b: forms(other[0]) };
  assert.deepEqual(await sizeOf(sections), [10]);
  assert.match(
    said(await readResponses(files(sections))),
    /share the items.*--quiz-items separate/,
  );
  assert.deepEqual(await sizeOf(sections, { quizItems: "separate" }), [20]);
  assert.deepEqual(await sizeOf({ ...sections, a2: moodle(one[1]), b2: forms(other[1]) }), [20]);
  assert.deepEqual(await sizeOf({ a: canvas(one[0]), b: canvas(other[0], 6) }), [10]);
});

Deno.test("wording or a bank's ids settle which items are the same", async () => {
  const itemsOf = async (texts) => (await readResponses(files(texts))).responses.itemIds;
  const worded = (who, ...texts) =>
    `user,item,question text,correct\n${
      texts.map((text, at) => `${who},Q${at + 1},${text},1`).join("\n")
    }`;
  assert.equal(
    (await itemsOf({ a: worded("x", "Ferns?", "Tides?"), b: worded("x", "Tides?", "Yeast?") }))
      .length,
    3,
  );
  assert.equal(
    (await itemsOf({ a: worded("x", "Ferns?", "Tides?"), b: worded("y", "Moons?", "Yeast?") }))
      .length,
    4,
  );
  const [one, other] = [(name) => `id,${name}1,${name}2\nx,1,0`, "id,Q1,Q7,Q22\nx,1,0,1"];
  assert.equal((await itemsOf({ a: one("Q"), b: other, c: other })).length, 4);
  assert.equal(
    (await itemsOf({ a: one("Q"), b: one("Q"), c: one("Q10"), d: one("Q20") })).length,
    8,
  );
  assert.deepEqual(await itemsOf({ a: "id,M031,M045\nx,1,0", b: "id,M045,M077\nx,1,0" }), [
    "M031",
    "M045",
    "M077",
  ]);
});

Deno.test("a file for each learner is one log", async () => {
  const log = (start) => `timestamp,question_id,correct\n${start},q70,1\n${start + 5},q4,0`;
  const texts = { "u2.csv": log(17e8), "u10.csv": log(17e8 + 1) };
  assert.equal(
    await answers(zip({ ...texts, "README.txt": "Hello" })),
    "u2|q70|1 u2|q4|0 u10|q70|1 u10|q4|0",
  );
});

Deno.test("order and dates come from the files, else from their names", async () => {
  const quiz = "Name,Q1,Q2\na,1,0";
  const read = async (...names) =>
    (await readResponses(names.map((name) => new File([quiz], name)))).responses;
  assert.deepEqual((await read("w10.csv", "w9.csv")).quizIds, ["w9", "w10"]);
  assert.deepEqual((await read("b/marks.csv", "a/marks.csv")).quizIds, ["a marks", "b marks"]);
  assert.equal(
    (await read("2026-10-05.csv", "2026-10-12.csv")).time[2],
    Date.UTC(2026, 9, 12) / 1000,
  );
  const dated = files({ a: moodle(TERM[1]), b: moodle(TERM[0]) });
  assert.deepEqual((await readResponses(dated)).responses.quizIds, ["b", "a"]);
});

Deno.test("a form's row numbers are nobody's id in the next file", async () => {
  const texts = {
    a: "ID,Email,Q1,Q2\n1,x@u,1,1\n2,y@u,0,0",
    b: "ID,Email,Q1,Q2\n1,Y@u,0,0\n2,x@u,1,1",
  };
  const { responses } = await readResponses(files(texts));
  assert.deepEqual([responses.studentIds, [...responses.student]], [["x@u", "y@u"], [
    0,
    0,
    1,
    1,
    1,
    1,
    0,
    0,
  ]]);
});

Deno.test("near matches among ids are all listed, and joined when asked", async () => {
  const slips = { 3: "stu103@uni.exmaple", 4: "stu104@mail.example", 5: "stu1o5@uni.example" };
  const text = stacked(TERM, ({ at, email }, week) => week === 6 && slips[at] || email);
  const read = await readResponses(text);
  const { students } = read.notices.find(({ kind }) => kind === "similar-students");
  for (const [at, slip] of Object.entries(slips)) {
    assert.ok(
      students.some((id, place) => id === slip && students[place - 1] === `stu10${at}@uni.example`),
      slip,
    );
  }
  const pairs = Object.entries(slips).map(([at, slip]) => `STU10${at}@uni.example,${slip}`);
  const same = await readSame(`id,same\n${pairs.join("\n")}`, {});
  assert.deepEqual(arraysOf(await readResponses(text, { same })), arraysOf(CLEAN));
  await refuses(readSame("a,b,typo\nc,d,typo", {}), /line 1: give two ids a row/);
  const plain = await readResponses("Name,q1\nAnn,1\nann,0\nBo,1\nBO,0\n007,1\n7,0");
  assert.deepEqual([countsOf(plain)[0], plain.notices[0].students], [6, [
    "Ann",
    "ann",
    "Bo",
    "BO",
  ]]);
});

Deno.test("blanks, marks and keys stay with their quiz", async () => {
  const texts = { a: "Name,Q1,Q2\nKey,A,B\nx,A,C", b: "Name,Q1,Q2\nKey,A,B\nx,A,C" };
  const { responses } = await readResponses(files(texts), { key: { "b / Q2": "C" } });
  assert.deepEqual([...responses.correct], [1, 0, 1, 1]);
  await refuses(readResponses(files(texts), { key: { Q2: "C" } }), /key must name the quiz/);
  const marked = files({
    a: "Name,Q1 /3,Q2 /3\nx,3,0",
    b: "Last name,Grade/6.00,Q. 1 /2.00,Q. 2 /4.00\nx,1,1,-\ny,6,2,4",
  });
  const { fullMarks, credit, blanks } = (await readResponses(marked)).responses;
  assert.deepEqual([[...fullMarks], [...credit], [...blanks.item]], [[3, 3, 2, 4], [
    1,
    0,
    0.5,
    1,
    1,
  ], [3]]);
});

Deno.test("one week's file has the ids of a term's model", async () => {
  const earlier = CLEAN.responses;
  const { responses } = await readResponses(FILES[2].content, { name: "Week 3.csv", earlier });
  assert.deepEqual(responses.itemIds, earlier.itemIds.slice(20, 30));
  const model = await fit(earlier, { skills: 1, threads: 1 });
  const pairs = await readPairs(
    "student,quiz,question\nSTU100@uni.example,week2,Q1\nstu101@uni.example,week3,Q2",
    { earlier },
  );
  assert.deepEqual([pairs.itemIds, predict(model, pairs).warnings], [
    ["week2 / Q1", "week3 / Q2"],
    [],
  ]);
});

Deno.test("a bad file is named with its line", () =>
  refuses(
    readResponses(FILES.with(2, { name: "week3.csv", content: "Name,Q1,Q2\na,1,0\nb,x,1" })),
    /^week3\.csv, line 3, column "Q1"/,
  ));

Deno.test("train takes a folder, and passes over the Q-matrix in it", () =>
  inScratchFolder(async (folder) => {
    for (const { name, content } of [...FILES, { name: "q.csv", content: qMatrixOf(TERM) }]) {
      await Deno.writeTextFile(`${folder}/${name}`, content);
    }
    const { stdout } = await skillspace([
      "train",
      ".",
      "week1.csv",
      "--q",
      "q.csv",
      "--json",
      "--epochs",
      "3",
      "--threads",
      "1",
    ], { folder });
    const { method, students, items, skills } = JSON.parse(stdout);
    assert.deepEqual([method, students, items, skills], ["marginal", 80, 60, 2]);
  }));
