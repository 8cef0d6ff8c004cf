import assert from "node:assert/strict";
import { readResponses } from "../../lib/mod.ts";
import { answers, fixture, gzip, refuses, workbook } from "./support.ts";

const QUIZ = [["Name", "q1", "q2"], ["a", 1, 0]];

Deno.test("Parquet's decimal and binary ids keep every student apart", async () => {
  const seconds = {
    dec: `1${"0".repeat(29)}1`,
    fixed: "0x55a54008ad1ba589aa210d2629c1df41",
    bin: "0x0300",
    text: "s1",
  };
  for (const [studentColumn, second] of Object.entries(seconds)) {
    const { responses } = await readResponses(fixture("binary-ids.parquet"), { studentColumn });
    assert.deepEqual([responses.studentIds.length, responses.studentIds[1]], [100, second]);
    assert.deepEqual(responses.credit.slice(0, 4), Float32Array.of(0.5, 1, 0, 0.05));
  }
});

Deno.test("merged cells give each row its group, and a workbook's day joins its time", async () => {
  const { responses, reading } = await readResponses(fixture("merged-groups.xlsx"), {
    groupColumn: "Class",
  });
  assert.deepEqual([responses.groupIds, [...responses.group]], [["7A", "7B"], [0, 0, 0, 1, 1, 1]]);
  assert.equal(reading.dates.last, "2025-03-03T09:05:00.000Z");
});

Deno.test("a small file that unpacks to gigabytes is refused", async () => {
  await refuses(readResponses(fixture("repeated-text.parquet")), /300 times its size/);
  await refuses(readResponses(await gzip(" ".repeat(30e6))), /300 times its size/);
  await refuses(
    readResponses(`Name,q1\na,1${"\n".repeat(1.2e6)}`),
    /limit of 1,100,000 empty lines/,
  );
  await refuses(readResponses(`Name,q1\n${"a".repeat(40_000)},1`), /limit of 32,767 characters/);
});

Deno.test("a stray cell far down a sheet is one row, and sheets may share a part", async () => {
  const stray = '<row r="1048576"><c r="AU1048576"><v>7</v></c></row></sheetData>';
  const { reading } = await readResponses(
    workbook({ a: QUIZ }, (xml) => xml.replace("</sheetData>", stray)),
  );
  assert.deepEqual([reading.rows, reading.leftOut], [2, [{ count: 1, what: "row with no id" }]]);
  const sheets = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`s${at}`, QUIZ]));
  const shared = workbook(sheets, (xml) => xml.replace(/worksheets\/\d+/g, "worksheets/0"));
  assert.equal(await answers(shared), "a|q1|1 a|q2|0");
});

Deno.test("loose quotes and quoted line ends are read across any number of blocks", async () => {
  const rows = Array.from(
    { length: 3000 },
    (_, at) => [`"s" ${at},"q" 1,1`, `s${at},"q\n\n2",0`][at % 2],
  );
  const text = `student,item,correct\n${rows.join("\n")}`;
  const { responses } = await readResponses(text);
  assert.deepEqual([responses.itemIds, responses.studentIds.length], [['"q" 1', "q\n\n2"], 3000]);
  await refuses(readResponses(`${text}\na,q1,7`), /line 6002/);
});
