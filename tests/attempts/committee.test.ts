import assert from "node:assert/strict";
import { readResponses } from "../../lib/mod.ts";
import { refuses, said, triples } from "./support.ts";

const read = async (text, options?) => (await readResponses(text, options)).responses;
const weighted = (...weights) =>
  [
    "student,item,correct,weight",
    ...weights.map((weight, at) => `s${at >> 1},q${at & 1},1,${weight}`),
  ]
    .join("\n");

Deno.test("an unasked weight is a sampling weight, or at most 1, or left out", async () => {
  const sampled = await read(weighted(40, 40, 2.5, 2.5));
  assert.deepEqual([sampled.weight, [...sampled.samplingWeight]], [undefined, [40, 2.5]]);
  assert.deepEqual([...(await read(weighted(1, 0.5, 1, 0.25))).weight], [1, 0.5, 1, 0.25]);
  const { responses, notices } = await readResponses(weighted(1, 3, 1, 3));
  assert.deepEqual([responses.weight, responses.samplingWeight], [undefined, undefined]);
  assert.match(said({ notices }), /"weight" were left out.*--weight-column/);
  const asked = await read(weighted(40, 40, 2, 2), { weightColumn: "weight" });
  assert.deepEqual([[...asked.weight], asked.samplingWeight], [[40, 40, 2, 2], undefined]);
});

Deno.test("frequencies make students of patterns, when asked", async () => {
  const text = ",q1,q2,freq\n1,0,0,0\n2,1,0,2\n3,1,1,1";
  const options = { frequencyColumn: "freq" };
  assert.deepEqual(
    triples(await read(text, options)),
    ["2|q1|1", "2|q2|0", "2 (2)|q1|1", "2 (2)|q2|0", "3|q1|1", "3|q2|1"],
  );
  assert.match(said(await readResponses(text)), /--frequency-column freq/);
  await refuses(read(`${text}\n4,0,1,1.5`, options), /line 5, column "freq".*whole number/);
  await refuses(read(`${text}\n4,0,1,1e12`, options), /limit of 10,000,000 students/);
});

Deno.test("students who answered nothing are named", async () => {
  assert.deepEqual((await readResponses("Name,q1,q2\na,1,0\nb,,\nc,0,")).unanswered, ["b"]);
});

Deno.test("partial marks are kept unless a pass mark is given", async () => {
  const text = "Name,q1,q2\na,2,1\nb,1,0\nc,4,1";
  const { correct, credit, fullMarks } = await read(text, { outOf: "highest" });
  assert.deepEqual([...correct], [0, 1, 0, 0, 1, 1]);
  assert.deepEqual([[...credit], [...fullMarks]], [[0.5, 1, 0.25, 0, 1, 1], [4, 1]]);
  const passed = await read(text, { outOf: "highest", pass: 0.5 });
  assert.deepEqual([[...passed.correct], passed.credit], [[1, 1, 0, 0, 1, 1], undefined]);
  assert.equal((await read("Name,q1 /2,q2 /2\na,2,0")).credit, undefined);
});

Deno.test("a mark above its maximum is refused, but for a platform's extra credit", async () => {
  const text = "student,item,score,max\na,q1,2,2\na,q2,5,3";
  await refuses(read(text), /line 3, column "score": the mark "5" is above its maximum of 3/);
  await refuses(read("Name,q1,q2\na,2,5", { outOf: 4 }), /line 2, column "q2".*maximum of 4/);
  assert.deepEqual([...(await read(text, { pass: 1 })).correct], [1, 1]);
  const moodle = "Surname,Grade/2.00,Q. 1 /1.00,Q. 2 /1.00\na,2.50,1.50,1.00";
  assert.match((await readResponses(moodle)).warnings[0], /above their maximum.*line 2/);
});

Deno.test("options are kept in order, and a key must name one", async () => {
  const text = "Name,q1,q2\na,C,b\nb,a,\nc,c,A";
  const { option, options } = await read(text, { key: ["A", "B|C"], blank: "wrong" });
  assert.deepEqual(options, [{ names: ["a", "C"], key: [0] }, {
    names: ["A", "b", "C"],
    key: [1, 2],
  }]);
  assert.deepEqual([...option], [1, 1, 0, 0xffff, 1, 0]);
  await refuses(read(text, { key: ["A", "7"] }), /key for item "q2" is "7".*chose "A" and "b"/);
  const { warnings } = await readResponses(text, { key: ["B", "B"] });
  assert.match(warnings[0], /Nobody chose the key's option for "q1"/);
});

const GROUPED = "id,girl,school,M01,M02\n1,0,North,1,0\n2,1,south,0,1\n3,1,,1,1\n4,0,South,0,0";

Deno.test("columns that could be groups are offered, and are not items", async () => {
  const { responses, reading } = await readResponses(
    GROUPED.replace("girl", "esl").replace("south", "South"),
  );
  assert.deepEqual([responses.itemIds, reading.groupColumns], [["M01", "M02"], ["esl", "school"]]);
});

Deno.test("groups start with the reference, and hold each student once", async () => {
  const { group, groupIds } = await read(GROUPED, {
    groupColumn: "school",
    referenceGroup: "South",
  });
  assert.deepEqual([[...group], groupIds], [[1, 0, 0xffff, 0], ["south", "North"]]);
  assert.deepEqual((await read(GROUPED, { groupColumn: "girl" })).groupIds, ["0", "1"]);
  await refuses(
    read(GROUPED, { groupColumn: "school", referenceGroup: "East" }),
    /no group "East", only "North" and "south"/,
  );
  await refuses(
    read("student,item,correct,sex\na,q1,1,F\na,q2,1,M", { groupColumn: "sex" }),
    /line 3, column "sex": student "a" is in group "M" here, but in "F"/,
  );
});

Deno.test("names stay beside ids", async () => {
  const { studentIds, studentNames } = await read(
    "Surname,First name,ID,q1\nOde,Zoë,7,1\nQuill,Dara,8,0",
  );
  assert.deepEqual([studentIds, studentNames], [["7", "8"], ["Zoë Ode", "Dara Quill"]]);
});
