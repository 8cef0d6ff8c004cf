import assert from "node:assert/strict";
import { readingFacts } from "../../lib/attempts/describe.ts";
import { readResponses } from "../../lib/mod.ts";
import { answers, refuses, said } from "./support.ts";

const two = (number) => String(number).padStart(2, "0");
const DAYS = [3, 5, 8, 10, 12];
/** Eight students practise three times on each of five days in March 2025. */
const MOMENTS = Array.from(
  { length: 120 },
  (_, at) => [two(DAYS[Math.floor(at / 3) % 5]), two(3 * (at % 3))],
);
const TRUE = MOMENTS.map(([day, minute]) => Date.UTC(2025, 2, day, 9, minute) / 1000);
const ISO = (day, minute) => `2025-03-${day} 09:${minute}:00`;

/** `slip` stands in line 16. */
const log = (write, { heading = "timestamp", slip = undefined } = {}) =>
  [
    `student,item,correct,${heading}`,
    ...MOMENTS.map((moment, at) =>
      `s${Math.floor(at / 15)},q${at % 15},${at % 2},${at === 14 && slip || write(...moment, at)}`
    ),
  ].join("\n");
const traced = (text, options?) => readResponses(text, { overTime: true, ...options });
const timesOf = async (text, options?) => [...(await traced(text, options)).responses.time];

Deno.test("dates are read in each spelling", async () => {
  const spellings = [
    (day, minute) => `202503${day}09${minute}00`,
    (day, minute) => `202503${day}09${minute}`,
    (day, minute) => `202503${day}T10${minute}00+0100`,
    (day, minute, at) => `2025-03-${day} 09:${minute}${["", ":00", ":00.000"][at % 3]}`,
    (day, minute) => `${day}.03.2025 09:${minute}`,
    (day, minute) => `Mon Mar ${day} 04:${minute}:00 -0500 2025`,
    (day, minute) => `2025/03/${day} 2:${minute}:00 PM GMT+5`,
    (day, minute) => `${day}-Mar-25 9:${minute} am`,
  ];
  for (const write of spellings) {
    assert.deepEqual(await timesOf(log(write)), TRUE, write("03", "00", 0));
  }
  const days = await timesOf(log((day) => `202503${day}`));
  assert.deepEqual(days, TRUE.map((time) => time - time % 86_400));
});

Deno.test("a column of days is joined to one of times, but not to durations", async () => {
  const heading = "date,time";
  for (const dayOf of [(day) => `2025-03-${day}`, (day) => `202503${day}`, (day) => 45716 + +day]) {
    assert.deepEqual(
      await timesOf(log((day, minute) => `${dayOf(day)},09:${minute}`, { heading })),
      TRUE,
    );
  }
  const times = await timesOf(log((day, minute) => `2025-03-${day},00:${minute}:12`, { heading }));
  assert.ok(times.every((time) => time % 86_400 === 0));
});

Deno.test("a cell that does not fit is refused with its line, in a test too", async () => {
  const cases = [
    ...["2025-02-30T09:00:00Z", "0", "45721.375", "205-03-05 09:12:00", "13/03/2025", "soon"].map((
      slip,
    ) => [ISO, slip]),
    ...["1970-01-01 00:00:00", "2052-03-12 09:00", "2025-03-12 25:00"].map((slip) => [ISO, slip]),
    [(day) => `202503${day}`, "20251345"],
    [(day, minute) => `03/${day}/2025 09:${minute}`, "13/03/2025 09:00"],
    ...["0", "1741000000000", "2025-03-12"].map((slip) => [(_day, _minute, at) => TRUE[at], slip]),
  ];
  for (const [write, slip] of cases) {
    for (const overTime of [true, false]) {
      await refuses(
        readResponses(log(write, { slip }), { overTime }),
        /line 16, column "timestamp"/,
      );
    }
  }
});

Deno.test("one date settles the order if the others agree with it", async () => {
  const times = await timesOf(log((day) => `${day}/03/25`, { slip: "13/03/25" }));
  assert.deepEqual([times[0], times[14]], [3, 13].map((day) => Date.UTC(2025, 2, day) / 1000));
});

Deno.test("the order of fields is asked for where it changes a result", async () => {
  const cases = [
    [(day, minute) => `03/${day}/2025 09:${minute}`, "month-first"],
    [(day, minute) => `25-03-${day} 09:${minute}`, "year-first"],
  ];
  for (const [write, dates] of cases) {
    await refuses(traced(log(write)), new RegExp(`may put the day or.*--dates ${dates}`));
    assert.deepEqual(await timesOf(log(write), { dates }), TRUE);
    assert.deepEqual((await readResponses(log(write))).warnings, []);
  }
  await refuses(traced(log((_, minute) => `03/04/2025 09:${minute}`)), /line 2.*--dates/);
  const resat = (first, second) => `Name,Date,q1\na,${first},1\na,${second},0`;
  assert.equal(await answers(resat("03/05/2025", "03/04/2025")), "a|q1|0");
  await refuses(answers(resat("03/04/2025", "04/03/2025")), /--dates/);
});

Deno.test("elapsed times stay as they are", async () => {
  const elapsed = MOMENTS.map((_, at) => (at % 15) ** 8);
  assert.deepEqual(await timesOf(log((_day, _minute, at) => elapsed[at])), elapsed);
});

Deno.test("the first and last date are shown, and students with none are counted", async () => {
  const result = await traced(log((day, minute, at) => at < 60 ? "" : ISO(day, minute)));
  assert.equal(new Map(readingFacts(result)).get("Dates"), "3 Mar 2025 09:00 to 12 Mar 2025 09:06");
  assert.match(said(result), /no times for 4 students, who are traced by the order/);
  const late = `student,item,correct,date\n${"a,q1,1,\n".repeat(1100)}b,q2,1,2025-03-03`;
  assert.equal((await traced(late)).reading.dates.first, "2025-03-03T00:00:00.000Z");
});
