// Cases in which an answer could be both sure of itself and wrong.
import assert from "node:assert/strict";
import { analyse, studentSummary } from "../../lib/analysis/analyse.ts";
import { verdictOf } from "../../lib/analysis/words.ts";
import { renderReport } from "../../lib/charts/report/report.tsx";
import { diagnose, fit, pairsFrom, predict } from "../../lib/mod.ts";
import { pearson, spread } from "../../lib/statistics/comparisons.ts";
import { mean, sum } from "../../lib/statistics/moments.ts";
import { assertClose } from "../support/numbers.ts";
import { drawItems, sitExam, smallClass } from "./exams.ts";
import { records, sharedModel, simulation } from "./support.ts";

const ONE = { skills: 1, threads: 1 };
const column = (rows, name) => rows.map((row) => row[name]);

Deno.test("a small class gets no all-clear, and its reversed key is at least worth a look", async () => {
  let [named, alarms] = [0, 0];
  for (let seed = 1; seed <= 40; seed++) {
    const { responses, reversed } = smallClass(seed, true);
    const { findings, worthALook } = diagnose(await fit(responses, ONE));
    named += [...findings, ...worthALook].some(({ items }) => items.includes(reversed));
    const sound = diagnose(await fit(smallClass(seed, false).responses, ONE));
    alarms += sound.findings.length > 0;
    if (seed === 1) assert.match(verdictOf(sound), /30 answers.*too little data for an all-clear/);
  }
  assert.ok(named >= 36 && alarms <= 2, `${named} named, ${alarms} alarms`);
  assert.match(diagnose(await sharedModel()).verdict, /600 answers.*almost surely/);
});

Deno.test("five students are too few to check", async () => {
  const { responses } = sitExam(drawItems(10), { groups: [{ students: 5 }] });
  assert.match(diagnose(await fit(responses, ONE)).verdict, /even a wrong key would not show/);
});

Deno.test("a doubtful fit is said before anything else", async () => {
  const model = await fit(smallClass(1, true).responses, ONE);
  const heldOut = { responses: 60, logLoss: 0.8, itemMeansLogLoss: 0.6 };
  for (
    const [change, words] of [[{ heldOut }, /worse than item means/], [{
      heldOut: null,
      converged: false,
    }, /not converged/]]
  ) {
    const doubtful = { ...model, training: { ...model.training, ...change } };
    assert.match(diagnose(doubtful).warnings[0], words);
    assert.match(renderReport(analyse(doubtful)).match(/<main><p class="notice">[^<]*/)[0], words);
  }
});

Deno.test("answers that are all right give one message", async () => {
  const { responses } = smallClass(1, false);
  const model = await fit({ ...responses, correct: responses.correct.map(() => 1) }, {
    threads: 1,
  });
  const { findings, warnings, worthALook } = diagnose(model);
  assert.deepEqual([findings.length, warnings, worthALook], [1, [], []]);
  assert.equal(renderReport(analyse(model)).match(/Every answer is right/g).length, 1);
});

Deno.test("equal groups on an easy and a hard form get the same anchor score", async () => {
  const form = (prefix, harder) =>
    drawItems(10, { prefix, slope: 1.3 }).map((item) => ({
      ...item,
      difficulty: item.difficulty + harder,
    }));
  const shared = drawItems(8, { seed: 2, slope: 1.3 });
  const sit = (items, seed) => sitExam(items, { seed, groups: [{ students: 1000 }] }).responses;
  const anchor = await fit(sit([...shared, ...form("easy", -1)], 1), ONE);
  const hard = await fit(sit([...shared, ...form("hard", 1)], 2), { anchor, threads: 1 });
  const [before, after] = [records(anchor, "overall"), records(hard, "overall")];
  assert.ok(mean(column(after, "overall")) < mean(column(before, "overall")) - 0.15);
  assertClose(mean(column(after, "anchor_score")), mean(column(before, "overall")), 0.025);
  assert.match(
    renderReport(analyse(hard, { mostStudents: 5 })),
    />Student<\/th><th[^>]*>Marks<\/th><th[^>]*>Anchor score/,
  );

  const drifted = (model) => diagnose(model).findings.filter(({ kind }) => kind === "drifted-item");
  assert.deepEqual(drifted(hard), []);
  const leaked = shared.with(2, { ...shared[2], difficulty: shared[2].difficulty - 0.8 });
  const found = drifted(await fit(sit([...leaked, ...form("hard", 1)], 2), { anchor, threads: 1 }));
  assert.deepEqual(found.map(({ items }) => items), [["q3"]]);
  assert.match(found[0].message, /easier/);
});

Deno.test("a subscore that only repeats the total is not worth reporting", async () => {
  const { responses } = sitExam(drawItems(24, { slope: 1.3 }), { groups: [{ students: 400 }] });
  const needs = responses.itemIds.map((_, item) => [Number(item < 4)]);
  const q = { itemIds: responses.itemIds, skills: ["rest", "four"], needs };
  const [rest, four] = records(await fit(responses, { q, threads: 1 }), "skills");
  assert.deepEqual([rest.worth_reporting, four.worth_reporting], ["no", "no"]);
  assert.ok(four.reliability > four.alpha + 0.15);

  // Haberman's formula, on plain sums.
  const scores = (from, to) =>
    responses.studentIds.map((_, who) =>
      sum(responses.correct.subarray(24 * who + from, 24 * who + to))
    );
  const [s, x] = [scores(0, 4), scores(0, 24)];
  const variance = (values) => spread(values).sd ** 2;
  const alpha = (4 / 3) *
    (1 - sum([0, 1, 2, 3].map((at) => variance(scores(at, at + 1)))) / variance(s));
  const shared = pearson(s, x) * spread(s).sd * spread(x).sd - (1 - alpha) * variance(s);
  assertClose([four.alpha, four.prmse_total], [
    alpha,
    shared ** 2 / (alpha * variance(s) * variance(x)),
  ], 1e-4);
});

Deno.test("unrelated skills are worth reporting, and correlate by about 0", async () => {
  const model = await sharedModel();
  assert.deepEqual(column(records(model, "skills"), "worth_reporting"), [
    "yes",
    "yes",
    "yes",
    "yes",
  ]);
  records(model, "skill-correlations").forEach((row, skill) =>
    assertClose(
      model.skills.map((name) => row[name]),
      model.skills.map((_, k) => +(k === skill)),
      0.15,
    )
  );
});

Deno.test("an item's only skill is not doubted for being steeper than the model's", async () => {
  const items = drawItems(16, { slope: 1.3 });
  const halves = [1, 2].map((seed) =>
    sitExam(items.slice(8 * seed - 8, 8 * seed), { seed, groups: [{ students: 3000 }] })
  );
  // Mastery is all or nothing, as in a diagnostic classification model.
  const luck = sitExam(items.map(({ id }) => ({ id, slope: 0, difficulty: 0 })), {
    seed: 3,
    groups: [{ students: 3000 }],
  });
  const correct = luck.responses.correct.map((coin, at) => {
    const [who, item] = [at >> 4, at % 16];
    const { levels, responses } = halves[item >> 3];
    const own = responses.correct[8 * who + item % 8];
    return item % 8 < 3 ? Number(levels[who] > 0) : levels[who] > 0 ? own | coin : own & coin;
  });
  const q = {
    itemIds: luck.responses.itemIds,
    skills: ["a", "b"],
    needs: items.map((_, at) => [at >> 3]),
  };
  const { findings } = diagnose(await fit({ ...luck.responses, correct }, { q, threads: 1 }));
  assert.deepEqual(findings.filter(({ kind }) => kind.endsWith("q-entry")), []);
});

Deno.test("a student's chance in a skill is their mean prediction on its items", async () => {
  const model = await sharedModel();
  const { itemIds, needs } = simulation.truth.q;
  const { levels } = studentSummary(model, "s007");
  const rows = records(model, "student-skills").filter(({ student }) => student === "s007");
  const everyone = records(model, "students");
  model.skills.forEach((name, skill) => {
    const pairs = itemIds.flatMap((item, at) =>
      needs[at].includes(skill) ? { student: "s007", item } : []
    );
    const below = everyone.filter((row) => row[name] < everyone[6][name]).length;
    const expected = [mean(predict(model, pairsFrom(pairs)).probabilities), (below + 0.5) / 600];
    assertClose([rows[skill].chance, rows[skill].standing], expected, 1e-3);
    assertClose([levels[skill].chance.estimate, levels[skill].standing], expected, 1e-3);
  });
});

Deno.test("a sampling weight of 3 counts in a group's figures as three students would", async () => {
  const { responses, levels } = sitExam(drawItems(10), { groups: [{ students: 200 }] });
  const model = await fit(responses, ONE);
  const samplingWeight = Float32Array.from(levels, (level) => level > 0 ? 3 : 1);
  const weighted = { ...model, responses: { ...model.responses, samplingWeight } };
  const repeated = levels.flatMap((_, who) => Array(samplingWeight[who]).fill(who));
  const answers = (item) => repeated.map((who) => responses.correct[10 * who + item]);
  const totals = repeated.map((who) => sum(responses.correct.subarray(10 * who, 10 * who + 10)));
  const [{ pass_rate, correlation, answers: count }] = records(weighted, "item-parameters");
  const rest = totals.map((total, at) => total - answers(0)[at]);
  assertClose(
    [pass_rate, correlation, count],
    [mean(answers(0)), pearson(answers(0), rest), 200],
    1e-4,
  );
  assertClose(
    records(weighted, "skills")[0].mean,
    mean(repeated.map((who) => model.students.estimate[who])),
    1e-4,
  );
  const variances = sum(responses.itemIds.map((_, item) => spread(answers(item)).sd ** 2));
  assertClose(
    records(weighted, "summary")[0].alpha,
    (10 / 9) * (1 - variances / spread(totals).sd ** 2),
    1e-4,
  );
});

Deno.test("tables and the report show how surely learned skills and links hold", async () => {
  const learned = await fit(simulation.responses, { skills: 4, threads: 1 });
  const model = { ...learned, recurrence: [1, 0.5, 0.125, 1] };
  assert.deepEqual(column(records(model, "skills"), "recurrence"), model.recurrence);
  const needed = records(model, "links").filter(({ needed }) => needed);
  assert.equal(needed.length, records(model, "item-intervals").length);
  assert.ok(mean(column(needed, "confidence")) > 0.9);
  const analysis = analyse(model, { mostStudents: 5, mostItems: 5 });
  assert.deepEqual(analysis.worthALook.flatMap(({ skills }) => skills), ["Skill 3"]);
  assert.match(renderReport(analysis), /may recur.*does not recur/s);
});
