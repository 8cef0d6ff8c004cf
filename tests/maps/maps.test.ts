import assert from "node:assert/strict";
import { analyse } from "../../lib/analysis/analyse.ts";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import { renderReport } from "../../lib/charts/report/report.tsx";
import { simulateMapLog } from "../../lib/experiments/learners/map-log.ts";
import { pairF1 } from "../../bench/learning/pair-f1.ts";
import { kcModelText, readSteps } from "../../lib/maps/kc-model.ts";
import { drawSample } from "../../lib/maps/sample.ts";
import {
  decodeModel,
  diagnose,
  encodeModel,
  fit,
  modelTable,
  qMatrix,
  readQMatrix,
} from "../../lib/mod.ts";
import { Random } from "../../lib/statistics/random.ts";
import { toCsv } from "../../lib/tables/csv-writer.ts";

const { attempts, truth, faulty } = simulateMapLog({
  students: 400,
  answers: 100,
  skills: 4,
  itemsPerSkill: 9,
});
const traced = (log, options = {}) =>
  fit(log, { method: "tracing", threads: 1, epochs: 9, ...options });
const TOPICS = ["fraction", "angle", "graph", "prime"];

Deno.test("a map is found, named by its wording, and reads back as a Q-matrix", async () => {
  // The last item has three answers, so only its wording can place it.
  const item = attempts.item.map((own, at) => own === 35 && at > 150 ? 0 : own);
  const wording = Object.fromEntries(
    truth.itemIds.map((id, at) => [id, `Find the ${TOPICS[truth.needs[at][0]]} number ${at}`]),
  );
  const model = decodeModel(encodeModel(await traced({ ...attempts, item }, { wording })));
  assert.ok(pairF1(qMatrix(model), truth) > 0.9);
  assert.deepEqual(model.skills.toSorted(), ["Angle", "Fraction", "Graph", "Prime"]);
  const { found, judged } = model.map;
  assert.deepEqual([found.basis, found.byWording, judged.isClear], [["outcomes"], [35], true]);
  assert.equal(judged.logLoss.toFixed(6), model.training.heldOut.logLoss.toFixed(6));
  const { columns, rows } = modelTable(model, "q");
  assert.deepEqual((await readQMatrix(toCsv([columns, ...rows]))).needs, qMatrix(model).needs);
});

Deno.test("shuffled outcomes get one skill, unless a count is given", async () => {
  const shuffled = { ...attempts, correct: new Random(1).shuffle(attempts.correct.slice()) };
  assert.deepEqual((await traced(shuffled)).skills, ["Overall"]);
  const { skills, map } = await traced(shuffled, { skills: 3 });
  assert.deepEqual([skills.length, map.judged.isClear], [3, false]);
  await assert.rejects(traced(shuffled, { skills: 200 }), /too few to tell 200 skills/);
});

Deno.test("each planted fault is named and mended, and the true map is left alone", async () => {
  const kinds = async (q) => {
    const { findings, worthALook } = diagnose(await fit(attempts, { method: "pfa", q }));
    return [...new Set([...findings, ...worthALook].map(({ kind }) => kind))]
      .filter((kind) => /split|merge|move|link|map/.test(kind)).sort();
  };
  assert.deepEqual(await kinds(faulty), ["item-to-move", "skill-to-split", "skills-to-merge"]);
  assert.deepEqual(await kinds(truth), []);
  const scrambled = { ...truth, needs: new Random(1).shuffle([...truth.needs]) };
  assert.ok((await kinds(scrambled)).includes("map-no-better"));

  const mended = await traced(attempts, { q: faulty, refine: true });
  assert.ok(pairF1(faulty, truth) < 0.75 && pairF1(qMatrix(mended), truth) > 0.9);
  assert.ok(mended.skills.includes("Skill 1 and 2 (part 2)") && mended.map.judged.gain > 0);
  const rows = [...modelTable(mended, "map-changes").rows];
  assert.ok(rows.length > 9 && rows.every((row) => row.at(-1) === 1));
  assert.match(renderReport(analyse(mended)), /Changes that were made[^]*Merge &quot;Skill 3/);
});

Deno.test("the judging students have no say in the map", async () => {
  const judges = new Set(drawSample(attempts, 1).judges);
  const correct = attempts.correct.map((right, at) =>
    judges.has(attempts.student[at]) ? 1 - right : right
  );
  const changes = async (
    log,
  ) => [...modelTable(await fit(log, { method: "pfa", q: faulty }), "map-changes").rows];
  assert.deepEqual(await changes({ ...attempts, correct }), await changes(attempts));
});

Deno.test("of several maps the best is taken, or the fullest with too few students", async () => {
  const sparse = { ...truth, needs: truth.needs.map((own, at) => at < 6 ? own : []) };
  const maps = [{ name: "Sparse", q: sparse }, { name: "True", q: truth }];
  const { map, skills } = await traced(attempts, { maps });
  assert.deepEqual(skills, truth.skills);
  assert.deepEqual(map.ranking.map(({ name }) => name).sort(), [
    "One skill",
    "Sparse",
    "The found map",
    "True",
  ]);
  const few = await traced(
    simulateMapLog({ students: 8, answers: 20, skills: 4, itemsPerSkill: 9 }).attempts,
    { maps },
  );
  assert.deepEqual(few.map.ranking[0], { name: "True", skills: 4, items: 36, isTaken: true });
});

Deno.test("a test's Q-matrix is mended too", async () => {
  // Each student's one answer to each item, before they have learned much.
  const { attempts: all, truth: q } = simulateMapLog({
    students: 900,
    answers: 24,
    skills: 2,
    correlation: 0,
  });
  const responses = selectResponses(
    all,
    (at) => all.item.indexOf(all.item[at], at - at % 24) === at,
  );
  const wrong = 0;
  const given = { ...q, needs: q.needs.with(wrong, [1 - q.needs[wrong][0]]) };
  const model = await fit(responses, { q: given, refine: true, threads: 1 });
  assert.ok(qMatrix(model).needs[wrong].includes(q.needs[wrong][0]) && model.map.judged.gain > 0);
});

Deno.test("a map fills in DataShop's own export of the steps", async () => {
  const steps = await readSteps(
    "Step ID\tProblem Hierarchy\tProblem Name\tStep Name\tKC (old)\n" +
      "a1\tU\tP\tx\tk\nb2\tV\tP\tx\tk\nc3\tU\tR\ty\tk\nd4\tU\tS\tz\tk\n",
  );
  const q = {
    itemIds: ["U / P / x", "V / P / x", "R / y", "gone"],
    skills: ["A", "B"],
    needs: [[0], [1], [0, 1], [0]],
  };
  assert.deepEqual(kcModelText(q, "new", steps), {
    text: "Step ID\tProblem Hierarchy\tProblem Name\tStep Name\tKC (new)\tKC (new)\n" +
      "a1\tU\tP\tx\tA\t\nb2\tV\tP\tx\tB\t\nc3\tU\tR\ty\tA\tB\nd4\tU\tS\tz\t\t\n",
    missing: ["gone"],
  });
});
