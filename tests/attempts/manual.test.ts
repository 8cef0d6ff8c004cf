// Holds docs/reference/answer-files.md to what the reader does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readQMatrix, readResponses } from "../../lib/mod.ts";
import { LIMITS, MOST_CELLS, sizeInWords } from "../../lib/tables/limits.ts";
import { skillspace } from "../support/cli.ts";
import { answers, refuses, skillsByItem, workbook } from "./support.ts";

const MANUAL = readFileSync(
  new URL("../../docs/reference/answer-files.md", import.meta.url),
  "utf8",
);
const cellAfter = (label) =>
  MANUAL.split("\n").find((line) => line.startsWith(`| ${label} `)).split("|")[2].trim();
const codeIn = (text) => Array.from(text.matchAll(/`(.+?)`/g), ([, code]) => code);

Deno.test("every flag in the manual is one of inspect's", async () => {
  const { stdout } = await skillspace(["inspect", "--help"]);
  for (const flag of MANUAL.match(/--(?!help|method)[a-z][a-z-]+/g)) {
    assert.ok(stdout.includes(flag), flag);
  }
});

Deno.test("the manual's headings name a long table's columns", async () => {
  const roles = [
    ["Student", "student", "a"],
    ["Item", "item", "q1"],
    ["Outcome", "correct", "1"],
    ["Full marks (optional)", "out-of", "2"],
    ["Order, time (optional)", "order", "1700000000"],
    ["Skills (optional)", "skill", "add"],
  ];
  const usual = ["student", "item", "score", "max", "attempt", "skill"];
  for (const [at, [label, use]] of roles.entries()) {
    for (const heading of codeIn(cellAfter(label).split(";")[0])) {
      const text = `${usual.with(at, heading)}\n${roles.map(([, , cell]) => cell)}`;
      assert.equal((await readResponses(text)).reading.columns[at].use, use, heading);
    }
  }
});

Deno.test("the manual's cells are right, wrong or blank", async () => {
  for (const [label, read] of [["Right", " b|q1|1"], ["Wrong", " b|q1|0"], ["Blank", ""]]) {
    for (const cell of codeIn(cellAfter(label))) {
      assert.equal(await answers(`student;item;correct\na;q1;1\nb;q1;${cell}`), `a|q1|1${read}`);
    }
  }
});

Deno.test("the manual's limits are the reader's", async () => {
  const millions = (count) => `${count / 1e6} million`;
  const limits = {
    "Responses": millions(LIMITS.responses),
    "Students, items": `${millions(LIMITS.ids)} of each`,
    "Columns": LIMITS.columns.toLocaleString("en"),
    "A line, or one JSON value": sizeInWords(LIMITS.lineBytes),
    "A file, unpacked": sizeInWords(LIMITS.unpackedBytes),
    "A workbook, zip archive or Parquet file": sizeInWords(LIMITS.archiveBytes),
    "A workbook, or a Parquet row group": `${millions(MOST_CELLS)} cells`,
  };
  for (const [label, limit] of Object.entries(limits)) assert.equal(cellAfter(label), limit);
  const rows = Array.from({ length: 1001 }, (_, at) => `s${at},g${at},1`);
  await refuses(
    readResponses(`Name,class,q1\n${rows.join("\n")}`, { groupColumn: "class" }),
    new RegExp(`limit of ${cellAfter("Groups")} groups`),
  );
});

Deno.test("a plain response takes nine bytes", async () => {
  const { responses } = await readResponses("student,item,correct\na,q1,1\nb,q1,0");
  const arrays = Object.values(responses).filter(ArrayBuffer.isView);
  assert.equal(arrays.reduce((sum, { byteLength }) => sum + byteLength, 0), 2 * 9);
});

Deno.test("a sheet that is named for answers is tried first", async () => {
  const sheet = (name) => [["Name", "q1"], [name, 1]];
  assert.equal(await answers(workbook({ Draft: sheet("a"), Answers: sheet("b") })), "b|q1|1");
});

Deno.test("settings say where the table is and how it is written", async () => {
  const text = "Name:q1:q2\nName:q3:q4\na:1:0";
  assert.equal(await answers(text, { delimiter: ":", headerRow: 2 }), "a|q3|1 a|q4|0");
});

Deno.test("among numbered items, a flag with a short name is about the student", async () => {
  assert.equal(await answers("Name,girl,M031,M032\na,1,1,0"), "a|M031|1 a|M032|0");
});

Deno.test("skills in one cell may be joined in any of the manual's ways", async () => {
  for (const joint of [";", "|", "~~"]) {
    const q = await readQMatrix(`item,skill\nq1,add\nq2,add${joint}halve`);
    assert.deepEqual(skillsByItem(q), { q1: ["add"], q2: ["add", "halve"] });
  }
});

Deno.test("DataShop's hints are wrong, and Kahoot's points for speed are not marks", async () => {
  const steps = "Anon Student Id,Problem Name,Step Name,First Attempt\na,P,x,hint";
  assert.equal(await answers(steps), "a|P / x|0");
  const game = "Question Number,Player,Score (points),Correct / Incorrect\n1,a,640,Correct";
  assert.equal(await answers(game), "a|1|1");
});
