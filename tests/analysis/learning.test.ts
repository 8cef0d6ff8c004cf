import assert from "node:assert/strict";
import { classRise, weeklyLog } from "../../bench/learning/weekly-log.ts";
import { analyse } from "../../lib/analysis/analyse.ts";
import { studentJourney } from "../../lib/analysis/learning/journey.ts";
import { TABLE_NAMES, tablesFor } from "../../lib/analysis/tables.ts";
import { renderReport } from "../../lib/charts/report/report.tsx";
import { simulateLearners } from "../../lib/experiments/learners/log.ts";
import {
  attemptsFrom,
  decodeModel,
  diagnose,
  encodeModel,
  fit,
  InputError,
  modelTable,
  nearestStudents,
  nextItems,
  score,
} from "../../lib/mod.ts";
import { trace } from "../../lib/models/trace.ts";
import { studentDetails } from "../../lib/server/jobs/details.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import { assertClose } from "../support/numbers.ts";

const { attempts, curriculum } = simulateLearners();
const fitted = (log, method = "tracing") => fit(log, { method, threads: 1 });
const model = await fitted(attempts);
const named = (findings) =>
  findings.map(({ kind, skills, items }) => `${kind} ${[...skills, ...items]}`);

function records(model, name, options) {
  const { columns, rows } = modelTable(model, name, options);
  return [...rows].map((row) => Object.fromEntries(row.map((cell, at) => [columns[at], cell])));
}

Deno.test("the planted faults are found, and no others", async () => {
  const faults = [
    "no-learning Probability",
    "never-mastered Probability",
    "known-already Place value",
  ];
  assert.deepEqual(named(diagnose(model).findings), faults);
  const reversed = attempts.itemIds.indexOf("Ratio Q9");
  const correct = attempts.correct.map((right, at) => right ^ (attempts.item[at] === reversed));
  const { findings } = diagnose(await fitted({ ...attempts, correct }));
  assert.deepEqual(named(findings), ["wrong-key Ratio Q9", ...faults]);
});

Deno.test("where the strong leave early, nothing is found and the curve of all still rises", async () => {
  const log = simulateLearners({ flawed: false, leaveAfter: 3, kind: "all-or-none" }).attempts;
  const leaving = await fitted(log);
  assert.deepEqual(diagnose(leaving).findings, []);
  assert.match(diagnose(leaving).verdict, /in 0 of 8 skills/);
  assert.match(diagnose(model).verdict, /in 8 of 8 skills/);
  const curve = records(leaving, "learning-curves").filter(({ skill }) => skill === "Fractions");
  assert.ok(curve[12].students < 100 && curve[12].everyone > curve[12].observed + 0.05);
  const all = records(leaving, "learning-curves");
  const [firsts, laters] = [1, 13].map((tries) => all.filter((row) => row.opportunity === tries));
  const rises = laters.map(({ everyone }, skill) => everyone - firsts[skill].everyone);
  assert.ok(Math.min(...rises) > 0.1 && rises.reduce((a, b) => a + b) / 8 > 0.2, String(rises));
});

Deno.test("items that grow harder in a fixed order are not taken for a lack of learning", async () => {
  const random = new Random(1);
  const item = new Uint32Array(400 * 15).map((_, at) => at % 15);
  const log = {
    studentIds: Array.from({ length: 400 }, (_, who) => `s${who}`),
    itemIds: attempts.itemIds.slice(0, 15),
    student: item.map((_, at) => at / 15),
    item,
    correct: Uint8Array.from(item, () => Number(random.uniform() < 0.72)),
  };
  const inOrder = await fitted(log);
  const { findings, worthALook, verdict } = diagnose(inOrder);
  assert.ok(!named([...findings, ...worthALook]).includes("no-learning Overall"));
  assert.match(verdict, /in 0 of 1 skill/);
  const doubt = /No gain is given/;
  assert.match(modelTable(inOrder, "skills").warnings.join(), doubt);
  assert.match(renderReport(analyse(inOrder)), doubt);
  assert.deepEqual(modelTable(model, "skills").warnings, []);
});

/** Six weekly quizzes of ten new items, which grow harder as fast as everyone learns. */
function weeklyQuizzes({ absent = 0.1, repeated = 0 }) {
  const random = new Random(1);
  const rows = [];
  for (let who = 0; who < 80; who++) {
    const ability = random.uniform(-1, 1);
    for (let week = 0; week < 6; week++) {
      if (random.uniform() < absent) continue;
      for (const place of random.shuffle([...Array(10).keys()])) {
        const from = week === 5 && place < repeated ? 0 : week;
        const correct = random.uniform() < 1 / (1 + Math.exp(0.4 * (from - week) - ability));
        const time = 1_790_000_000 + week * 604_800;
        rows.push({ student: `s${who}`, item: `w${from}q${place}`, correct, time, skills: ["A"] });
      }
    }
  }
  return attemptsFrom(rows);
}

Deno.test("new items each week give no gain, and a few repeated ones measure it", async () => {
  for (const absent of [0, 0.45]) {
    const weekly = await fitted(weeklyQuizzes({ absent }), "pfa");
    const [{ start, learning, retest }] = records(weekly, "skills");
    assert.deepEqual([start, learning, retest], [null, null, null]);
    assert.ok(records(weekly, "learning-curves").every(({ everyone }) => everyone === null));
    assert.match(modelTable(weekly, "history").warnings.join(), /No gain is given for "A"/);
    assert.doesNotMatch(renderReport(analyse(weekly)), /Gain a try|The chance of s/);
  }
  const [{ retest }] = records(await fitted(weeklyQuizzes({ repeated: 2 }), "pfa"), "skills");
  // The planted chance rises from 50% to 87%.
  assertClose(retest, 0.37, 0.1);
});

Deno.test("a class's chance stays level where only the items get easier, and rises where it can be told", async () => {
  const term = weeklyLog({ students: 20, gain: 0, easing: 2, shuffled: 2, seed: 7 });
  const saved = decodeModel(encodeModel(await fitted(term, "tracing")));
  const [shuffled, alsoShuffled, ...inOrder] = classRise(saved);
  assert.ok(Math.min(shuffled, alsoShuffled) > 0.2);
  assert.ok(Math.abs(inOrder[0] + inOrder[1]) / 2 < 0.06, String(inOrder));
});

Deno.test("a day includes its own answers, and the list and a student's page agree", async () => {
  const lastDay = new Date(1000 * attempts.time[159]).toISOString().slice(0, 10);
  const { skills } = studentJourney(model, "Simulated 1", { date: lastDay });
  const latest = skills.find(({ skill }) => skill === "Equations");
  assertClose(latest.kept.chance.estimate, latest.chance.estimate, 0.1);
  assert.ok(
    studentJourney(model, "Simulated 1", { date: lastDay }).ahead.time > attempts.time[159],
  );

  const many = await fitted(simulateLearners({ students: 12, skills: 20 }).attempts, "pfa");
  for (const { id, levels } of analyse(many).students) {
    const ranked = studentJourney(many, id).skills
      .toSorted((a, b) => a.chance.estimate - b.chance.estimate).map(({ skill }) => skill);
    assert.deepEqual(
      levels.map(({ skill }) => many.skills[skill]),
      ranked.toSpliced(2, ranked.length - 4),
    );
  }
  for (const { start, end, tries, learning } of records(model, "skills")) {
    const logit = (chance) => Math.log(chance / (1 - chance));
    if (learning !== null) assertClose(logit(start) + tries * learning, logit(end), 1e-3);
  }
});

Deno.test("every skill that is due by the date is offered for review", () => {
  const offered = attempts.studentIds.slice(0, 4).flatMap((id) => {
    const { journey, review } = studentDetails({ model, id, date: "+60d" });
    const due = journey.skills.filter(({ kept }) => kept.state === "fading");
    assert.deepEqual(review.map(({ skill }) => skill).sort(), due.map(({ skill }) => skill).sort());
    return review;
  });
  assert.ok(offered.length > 0);
});

Deno.test("classes that practised different items are not taken to be on one scale", async () => {
  const { student, item, correct } = attempts;
  const rows = Array.from(student.subarray(0, 8000), (who, at) => ({
    student: `s${who}`,
    item: `${who % 2}-${item[at]}`,
    correct: correct[at],
  }));
  const apart = await fitted(attemptsFrom(rows));
  assert.equal(diagnose(apart).findings[0].kind, "unlinked-groups");
  const suggested = nextItems(apart, "s1", { count: 200 });
  assert.deepEqual([...new Set(suggested.map(({ item }) => item[0]))], ["1"]);
});

Deno.test("the history and the curves agree with the answers and with trace", () => {
  const { probabilities } = trace(model, attempts);
  const history = records(model, "history");
  const own = history.filter(({ student }) => student === "Simulated 1");
  assertClose(
    own.map((row) => row.probability),
    own.map((row) => probabilities[row.answer - 1]),
    1e-5,
  );
  assert.equal(Date.parse(own[0].time), 1000 * attempts.time[0]);
  const last = own.at(-1);
  assertClose(last.level, records(model, "students")[0][last.skill], 1e-4);
  assert.ok(own.every(({ level, low, high }) => low < level && level < high));

  const tries = Map.groupBy(history.filter(({ skill }) => skill === "Ratio"), (row) => row.student);
  const thirds = [...tries.values()].map((rows) => rows[2]);
  const point = records(model, "learning-curves").filter(({ skill }) => skill === "Ratio")[2];
  assertClose(
    [point.opportunity, point.students, point.observed, point.fitted],
    [3, 200, mean(thirds.map((row) => row.correct)), mean(thirds.map((row) => row.probability))],
    1e-5,
  );
  assertClose(
    records(model, "overall").map((row) => row.overall),
    score(model, attempts).overall,
    1e-4,
  );
  const rates = records(model, "skills").map(({ learning }) => learning);
  const planted = curriculum.skills.map(({ learning }) => learning);
  assert.ok(rates[planted.indexOf(Math.max(...planted))] > 2 * rates[1]);
});

Deno.test("a date looks ahead or back, and says when the log cannot speak for it", async () => {
  const chances = (date) =>
    mean(records(model, "student-skills", { date }).map(({ chance }) => chance));
  const [now, month] = [chances(), chances("+30d")];
  assert.ok(month < now - 0.01 && chances("2025-09-03") < now - 0.15);
  const warnings = (date) => modelTable(model, "student-skills", { date }).warnings.join();
  assert.equal(warnings("+7 days"), "");
  assert.match(warnings("2031-01-01"), /is a guess for 200 students/);
  assert.match(modelTable(model, "students", { date: "+7d" }).warnings[0], /takes no date/);

  const few = simulateLearners({ students: 5, answers: 20 }).attempts;
  const relative = { ...few, time: few.time.map((time) => time - few.time[0]) };
  for (
    const [other, date, cause] of [
      [model, "2026", /not a date/],
      [model, "03/04/2026", /day or the month/],
      [await fitted({ ...few, time: undefined }), "+7d", /no times/],
      [await fitted(relative), "2026-01-01", /not dates/],
      [await fitted(few, "bkt"), "+7d", /no account of time/],
    ]
  ) assert.throws(() => analyse(other, { date }), cause);
});

Deno.test("a journey ends where the tables say that the student stands", () => {
  const { axis, skills, ahead } = studentJourney(model, "Simulated 1", { date: "+10d" });
  assert.deepEqual([axis, ahead.at], ["date", attempts.time[159] + 864_000]);
  const [now, later] = [{}, { date: "+10d" }].map((when) => records(model, "student-skills", when));
  for (const { skill, path, kept } of skills) {
    const at = model.skills.indexOf(skill);
    assertClose(
      [path.at(-1).estimate, kept.chance.estimate],
      [now[at].chance, later[at].chance],
      1e-5,
    );
  }
});

for (const method of ["tracing", "pfa", "lfa", "bkt"]) {
  Deno.test(`${method}: every table, the report and neighbours work or say why not`, async () => {
    for (const design of [{ students: 1, answers: 1 }, { students: 12, answers: 30, skills: 2 }]) {
      const small = await fitted(simulateLearners(design).attempts, method);
      for (const name of TABLE_NAMES) {
        if (!tablesFor(small).includes(name)) {
          assert.throws(() => modelTable(small, name), InputError);
          continue;
        }
        const { columns, rows } = modelTable(small, name);
        for (const row of rows) {
          assert.ok(row.length === columns.length && !/NaN|Infinity/.test(row), `${name}: ${row}`);
        }
      }
      const analysis = analyse(small);
      assert.deepEqual(JSON.parse(JSON.stringify(analysis.learning)), analysis.learning);
      const page = renderReport(analysis);
      assert.ok(
        /The (chance|lead over the class) of Simulated/.test(page) && !/NaN|undefined/.test(page),
      );
      assert.equal(nearestStudents(small, "Simulated 1").length, Math.min(5, design.students - 1));
    }
  });
}
