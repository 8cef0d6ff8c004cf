import assert from "node:assert/strict";
import { readingFacts } from "../../lib/attempts/describe.ts";
import { signOfPractice } from "../../lib/attempts/practice.ts";
import { readResponses } from "../../lib/mod.ts";
import { fixture, triples } from "./support.ts";

const overTime = (text, options?) => readResponses(text, { overTime: true, ...options });
const timed = (heading, ...stamps) =>
  [`student,item,correct,${heading}`, ...stamps.map((stamp, at) => `a,q${at},1,${stamp}`)].join(
    "\n",
  );
const timesOf = async (text, options?) => {
  const { time } = (await overTime(text, options)).responses;
  return time && [...time];
};
const skillsOf = ({ skillSet, skillSets, skillIds }) =>
  Array.from(skillSet, (set) => skillSets[set].map((at) => skillIds[at]).join("+"));
const MARCH_9 = Date.UTC(2025, 2, 9) / 1000;
const DAY = 86_400;

Deno.test("every attempt stays, in the file's order, with the skills of its row", async () => {
  const result = await overTime(
    "student,item,skills,correct\na,q1,x,0\nb,q1,x;y,1\na,q1,y,1\na,q1,,1",
  );
  assert.deepEqual(triples(result.responses), ["a|q1|0", "b|q1|1", "a|q1|1", "a|q1|1"]);
  assert.deepEqual(skillsOf(result.responses), ["x", "x+y", "y", ""]);
  assert.equal(result.responses.order, undefined);
  assert.match(new Map(readingFacts(result)).get("Order"), /the file's own/);
});

Deno.test("rows that are one answer with several skills become one attempt", async () => {
  const rows = ["x,0", "y,0", "x,0", "y,0", "z,1"].map((row) => `a,q1,${row},2025-03-09`);
  const { responses } = await overTime(["student,item,skill,correct,date", ...rows].join("\n"));
  assert.deepEqual(skillsOf(responses), ["x+y", "x+y", "z"]);
  const log = (await overTime(fixture("assistments-skill-builder.csv"))).responses;
  assert.equal(skillsOf(log).filter((skills) => skills.includes("+")).length, 11);
});

Deno.test("times become seconds, however they are written", async () => {
  const later = MARCH_9 + 10 * DAY;
  const spellings = [
    ["timestamp", MARCH_9, later],
    ["timestamp", MARCH_9 * 1e3, later * 1e3],
    ["time", MARCH_9 * 1e6, later * 1e6],
    ["date", "2025-03-09", "2025-03-19"],
    ["date", "09/03/2025", "19/03/2025"],
    ["date", "3/9/25", "3/19/25"],
    ["date", 20250309, 20250319],
    ["date", 45725, 45735],
    ["timestamp", 45725, 45735],
    ["time", "9 March 2025 12:00 AM", "2025-03-19T02:00:00+02:00"],
  ];
  for (const spelling of spellings) {
    assert.deepEqual(await timesOf(timed(...spelling)), [MARCH_9, later], String(spelling));
  }
  assert.deepEqual(await timesOf(timed("when", 5, 3), { timeColumn: "when" }), [5, 3]);
  assert.deepEqual(await timesOf(timed("timestamp", "", 7, "NA", 9)), [7, 7, 7, 9]);
});

Deno.test("small numbers are times if they rise within a student, and else durations", async () => {
  assert.deepEqual(await timesOf(`${timed("time", 10, 25, 25, 90)}\nb,q1,0,3`), [
    10,
    25,
    25,
    90,
    3,
  ]);
  assert.equal(await timesOf(timed("time", 10, 25, 4, 90)), undefined);
});

Deno.test("a count of tries at an item does not order a log", async () => {
  const text = "student,item,correct,attempt\na,q1,0,1\na,q1,1,2\na,q2,1,1";
  assert.equal((await overTime(text)).responses.order, undefined);
  assert.deepEqual([...(await overTime(timed("attempt", 3, 1, 2))).responses.order], [3, 1, 2]);
});

Deno.test("practice is told from a test by repeats, days and platform", async () => {
  const sign = async (source) => signOfPractice(await readResponses(source));
  const repeated = "student,item,correct\na,q1,0\na,q1,1";
  assert.equal((await readResponses(repeated)).responses.repeatsLeftOut, 1);
  assert.match(await sign(repeated), /50% of its answers/);
  assert.match(await sign(timed("date", "2025-03-09", "2025-03-19")), /more than one day/);
  assert.match(await sign(fixture("riiid-train.csv")), /Riiid/);
  assert.equal(await sign(fixture("pandas-long.csv")), undefined);
  assert.equal(await sign(fixture("moodle-grades-attempts.csv")), undefined);
});
