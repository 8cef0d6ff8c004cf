import assert from "node:assert/strict";
import { readResponses } from "../../lib/mod.ts";
import { answers, refuses } from "./support.ts";

const QUIZ = "a|q1|1 a|q2|0 b|q1|0 b|q2|1";

const SAME_QUIZ = {
  "columns in any order and case":
    "Is Correct,QUESTION_ID,Learner\nyes,q1,a\nno,q2,a\nN,q1,b\nY,q2,b",
  "the word correct as an outcome":
    "student,item,correct\na,q1,correct\na,q2,incorrect\nb,q1,wrong\nb,q2,right",
  "a row number called id": "id,user,item,score\n1,a,q1,1\n2,a,q2,0\n3,b,q1,0\n4,b,q2,1",
  "two files joined":
    "student,item,correct\na,q1,1\na,q2,0\n\uFEFFstudent,item,correct\nb,q1,0\nb,q2,1",
  "a log with no headings": "a,q1,1\na,q2,0\nb,q1,0\nb,q2,1",
  "marks beside their maximum": "student,item,points,max\na,q1,2,2\na,q2,1,3\nb,q1,0,2\nb,q2,3,3",
  "choices beside their key": "student,item,answer,key\na,q1,B,B\na,q2,1,0\nb,q1,C,B\nb,q2,0,0",
  "titles and a footer":
    "Quiz 3\nClass,7A\nDate,2025-01-01\n\nName,q1,q2\na,1,0\nb,0,1\n\nPrinted on Monday",
  "a title that looks like data":
    "Version,,1\nstudent,item,correct\na,q1,1\na,q2,0\nb,q1,0\nb,q2,1",
  "groups and totals":
    "Name,Gender,Group,q1,q2,Total,%\na,0,1,1,0,1,50\nb,1,2,0,1,1,50\nAverage,,,0.5,0.5,1,50",
  "a row of means under any name": "Name,q1,q2\na,1,0\nb,0,1\nŚrednia,0.5,0.5",
  "response times": "Name,q1,q1_time,q2,q2_time\na,1,12,0,1\nb,0,1,1,9",
  "a second row of headings": "Name,q1,q2\nWho,What is 1+1?,What is 2+2?\na,1,0\nb,0,1",
  "a row of full marks": "Name,q1,q2,Total marks\nMax marks,2,3,5\na,2,1,3\nb,0,3,3",
  "full marks in the headings": "Name,q1 (2 marks),q2 /3,Total (5 marks)\na,2,1,3\nb,0,3,3",
  "a row of right choices": "Name,q1,q2\nKey,A,C\na,a,B\nb,D,C",
  "ids under an unknown heading": "q1,q2,Kind\n1,0,a\n0,1,b",
  "a Markdown table": "```\n| Name | q1 | q2 |\n|---|---|---|\n| a | 1 | 0 |\n| b | 0 | 1 |\n```",
  "JSON records": '[{"name":"a","q1":true,"q2":false},{"q1":0,"name":"b","q2":1}]',
  "JSON by student": '{"a":{"q1":1,"q2":0},"b":{"q1":0,"q2":1}}',
  "JSON by column": '{"q1":{"a":1,"b":0},"q2":{"a":0,"b":1}}',
  "JSON rows": '[["student","q1","q2"],["a",1,0],["b",0,1]]',
  "JSON split": '{"columns":["q1","q2"],"index":["a","b"],"data":[[1,0],[0,1]]}',
  "JSON in a wrapper": '{"quiz":3,"rows":[{"id":"a","q1":1,"q2":0},{"id":"b","q1":0,"q2":1}]}',
};

for (const [name, text] of Object.entries(SAME_QUIZ)) {
  Deno.test(`reads ${name}`, async () => assert.equal(await answers(text), QUIZ));
}

const SETTLED = [
  ["kid,thing,ok\na,q1,1\na,q2,0\nb,q1,0\nb,q2,1", /--item-column/, {
    studentColumn: "kid",
    itemColumn: 2,
    correctColumn: "OK",
  }],
  ["item,a,b\nq1,1,0\nq2,0,1", /--layout transposed/, { layout: "transposed" }],
  [",a,b\nq1,1,0\nq2,0,1", /--layout transposed/, { layout: "transposed" }],
  ["Name,q1,q2\na,A,B\nb,D,C", /line 2, column "q1".*--key/, { key: ["A", "C|E"] }],
  ["Name,q1,q2\na,1/2,1/3\nb,2/4,2/6", /--key/, { key: { Q1: "1/2", q2: "2/6" } }],
  ["student,item,choice\na,q1,A\na,q2,B\nb,q1,D\nb,q2,C", /--key/, { key: { q1: "A", q2: "C" } }],
  ["Name,q1,q2\na,2,1\nb,0,3", /"2" is not right or wrong.*--out-of/, { outOf: "highest" }],
  ["Name,q1,q2\na,2,1\nb,0,4", /--out-of/, { outOf: 4, pass: 0.5 }],
  ["Name,q1,q2,q3\na,1,0,9\nb,0,1,9.0", /--missing/, { missing: ["9"] }],
  ["Name,q1,q2,q3\na,1,0,7\nb,0,1,x", /column "q3"/, { ignore: ["q3"] }],
  ["Name,q1,q2,q3\na,1,0,7\nb,0,1,x", /column "q3"/, { items: ["q1", 3] }],
  ["student,item,correct,correct\na,q1,0,1\na,q2,0,0\nb,q1,0,0\nb,q2,0,1", /columns 3 and 4/, {
    correctColumn: 4,
  }],
];

Deno.test("an ambiguous file is refused, and read once a setting settles it", async () => {
  for (const [text, message, options] of SETTLED) {
    await refuses(readResponses(text), message);
    assert.equal((await answers(text, options)).split(" ").sort().join(" "), QUIZ, text);
  }
});

Deno.test("bad input is refused with the place and the cause", async () => {
  const cases = {
    "": /^a\.csv is empty/,
    "student,item,correct\n": /no rows of data/,
    "student,item\na,q1": /"correct" column is missing/,
    "student,correct\na,1": /"item" column is missing/,
    "item,correct\nq1,1": /"student" column is missing/,
    "student,item,correct\na,q1,NA": /no answers/,
    "student,item,correct\na,q1,1\n\nb,q1,maybe": /^a\.csv, line 4, column "correct": "maybe"/,
    "student,item,score\na,q1,1,0\nb,q2,0,5": /line 2: the row has 4 cells under 3 headings/,
    "student,item,correct,weight\na,q1,1,-2": /line 2, column "weight"/,
    'Name,q1,q2\n"a,1,0\nb,0,1\n"c",1,1': /line 2: a quote opens/,
    "kid,thing,ok,hinted\n11,55,1,0\n11,56,0,1\n12,55,1,0\n12,56,1,0": /many rows each/,
    '{"student":"a","item":"q1","correct":1}\n{"student":': /line 2: the JSON is cut short/,
  };
  for (const [text, message] of Object.entries(cases)) {
    await refuses(readResponses(text, { name: "a.csv" }), message);
  }
  await refuses(readResponses("x", { attempt: "best" }), /--attempt takes/);
});

Deno.test("a refusal carries the columns, for a form to offer", async () => {
  const { reading } = await readResponses("kid,thing,ok\na,q1,1").catch((error) => error);
  assert.deepEqual(reading.columns.map(({ heading }) => heading), ["kid", "thing", "ok"]);
  assert.deepEqual(reading.preview, [["a", "q1", "1"]]);
});

Deno.test("every guess that could be wrong is a warning", async () => {
  const cases = {
    "student,item,correct\na,q1,1\na,q1,0": /first attempt counts/,
    "student,item,correct\na,q1,1\n,q2,0": /no student or item id, first at line 3/,
    "student,item,correct\na,q1,1\nb,Q1,0": /"q1" and "Q1" count as different items/,
    "Name,q1,q2,q3\na,1,0,1\nb,0,1": /Cells are missing from 1 row/,
    "Name,q1,q2,q3,x9\na,1,0,1,0\nb,0,1,1,1": /named unlike the rest: "x9"/,
    "Name,add,take,consent\na,1,0,yes\nb,0,1,no": /Not taken as items: "consent"/,
    "Name,q1,q1\na,1,0": /Several columns are headed "q1"/,
    "1,0,1\n0,1,1": /no headings/,
  };
  for (const [text, warning] of Object.entries(cases)) {
    assert.match((await readResponses(text)).warnings.join("\n"), warning);
  }
});

Deno.test("items and students may be named like totals", async () => {
  assert.equal(
    await answers("Name,Simplify 4/8,Sum of angles\nMax,1,1\nKey,0,1"),
    "Max|Simplify 4/8|1 Max|Sum of angles|1 Key|Simplify 4/8|0 Key|Sum of angles|1",
  );
});

Deno.test("attempts follow their numbers or dates, not the rows", async () => {
  const orders = [
    ["attempt", 10, 9],
    ["timestamp", 1700000000001, 1700000000000],
    ["date", "13/02/2025", "14/01/2025"],
    ["date", "2/1/2025", "1/14/2025"],
    ["time", "2025-03-09 1:00 PM", "2025-03-09 11:00 AM"],
    ["submitted", "2025-03-09 09:00:00 +00:00", "2025-03-09 10:00:00 +02:00"],
    ["started", "1 de abril de 2025 09:00", "2 de enero de 2025 09:00"],
  ];
  for (const [heading, later, earlier] of orders) {
    const text = `student,item,correct,${heading}\na,q1,1,${later}\na,q1,0,${earlier}`;
    assert.equal(await answers(text), "a|q1|0", text);
    assert.equal(await answers(text, { attempt: "last" }), "a|q1|1", text);
  }
});

Deno.test("weights stay with their answers", async () => {
  const text = "student,item,correct,weight\na,q1,1,2.5\na,q1,0,7\na,q2,,3\nb,q1,0,";
  assert.deepEqual([...(await readResponses(text, { weightColumn: "weight" })).responses.weight], [
    2.5,
    1,
  ]);
});

Deno.test("two columns can make one id", async () => {
  const text = "student,quiz,question,correct\na,A,1,1\na,B,1,0";
  assert.equal(await answers(text, { itemColumn: "quiz+question" }), "a|A / 1|1 a|B / 1|0");
});

Deno.test("attempts keep the times, marks, options and skills that the file has", async () => {
  const read = async (text, options?) => (await readResponses(text, options)).responses;
  const log = await read(
    "student,item,score,max,skills,timestamp\na,q1,1,4,x;y,2025-01-02\na,q2,2,2,y,2025-01-01",
  );
  assert.deepEqual([...log.time], [1735776000, 1735689600]);
  assert.deepEqual([[...log.credit], [...log.fullMarks]], [[0.25, 1], [4, 2]]);
  assert.deepEqual([...log.skillSet].map((set) => log.skillSets[set]), [[0, 1], [1]]);
  const { option, options } = await read("Name,q1\na,B\nb,c\nc,b", { key: ["C"] });
  assert.deepEqual([[...option], options], [[0, 1, 0], [{ names: ["B", "c"], key: [1] }]]);
  const plain = await read("student,item,correct\na,q1,1");
  assert.deepEqual(Object.keys(plain), ["studentIds", "itemIds", "student", "item", "correct"]);
});

Deno.test("each column says which rule gave it its use, and why", async () => {
  const { reading } = await readResponses("Name,bus,M01,M02,Total\na,1,1,0,1\nb,0,0,1,1");
  assert.deepEqual(reading.columns.map(({ use, rule }) => `${use}: ${rule}`), [
    "student: named student",
    "unused: short name",
    "answers: named alike",
    "answers: named alike",
    "unused: about the student",
  ]);
  assert.equal(reading.columns[1].reason, "a short name, unlike the items");
  assert.equal(reading.layoutRule.reason, "no column names the items");
});

Deno.test("a setting that the layout cannot use is refused", () =>
  refuses(
    readResponses("Name,q1\na,1", { layout: "wide", correctColumn: "q1" }),
    /--correct-column does not apply to a wide table/,
  ));
