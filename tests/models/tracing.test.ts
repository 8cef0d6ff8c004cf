import assert from "node:assert/strict";
import { recovery } from "../../bench/learning/truth.ts";
import { pickAttempts, selectResponses } from "../../lib/attempts/views/records.ts";
import { simulateLearners } from "../../lib/experiments/learners/log.ts";
import {
  decodeModel,
  encodeModel,
  evaluate,
  fit,
  predict,
  renameSkills,
  score,
} from "../../lib/mod.ts";
import { skillRates } from "../../lib/models/learning/rates.ts";
import { newStudent } from "../../lib/models/learning/students.ts";
import { trace } from "../../lib/models/trace.ts";
import { priorModel } from "../../lib/models/learning/tracing/prior.ts";
import { Random } from "../../lib/statistics/random.ts";

const TRACING = { method: "tracing", threads: 1 };
const simulation = simulateLearners({ seed: 3 });
const { attempts } = simulation;
const model = await fit(attempts, TRACING);
const others = simulateLearners({ seed: 3, students: 260 }).attempts;
const strangers = selectResponses(others, (at) => others.student[at] >= 200);
const small = simulateLearners({ students: 20, answers: 50, skills: 3 }).attempts;
const { skillSet: _, skillSets: _sets, skillIds: _ids, time: _time, ...bare } = small;

const logOf = (rows) => {
  const ids = (values) => [...new Set(values)];
  const [studentIds, itemIds] = [0, 1].map((part) => ids(rows.map((row) => row[part])));
  const skillIds = ids(rows.flatMap((row) => row[2]));
  return {
    ...{ studentIds, itemIds, skillIds },
    student: Uint32Array.from(rows, (row) => studentIds.indexOf(row[0])),
    item: Uint32Array.from(rows, (row) => itemIds.indexOf(row[1])),
    skillSet: Uint32Array.from(rows.keys()),
    skillSets: rows.map((row) => row[2].map((name) => skillIds.indexOf(name))),
    correct: Uint8Array.from(rows, (row) => row[3]),
  };
};

Deno.test("90% intervals cover, and planted fast and slow skills come out in order", () => {
  const { covered, meanError, learningInOrder, forgettingInOrder } = recovery(model, simulation);
  assert.ok(covered >= 0.85 && covered <= 0.95, `${covered} were covered`);
  assert.ok(meanError < 0.08);
  assert.deepEqual([learningInOrder, forgettingInOrder], [1, 1]);
  const rates = skillRates(model);
  assert.equal(rates[0].learning, null, "known already");
  assert.ok(Math.abs(rates.at(-1).learning) < 0.05, "never learned");
});

Deno.test("new students are predicted better than by a regression, and than by the prior", async () => {
  const { logLoss } = evaluate(model, strangers);
  assert.ok(logLoss < evaluate(await fit(attempts, { method: "pfa" }), strangers).logLoss - 0.03);
  const prior = priorModel({
    itemIds: attempts.itemIds,
    skills: attempts.skillIds,
    needs: attempts.skillSets,
  });
  assert.ok(logLoss < evaluate(decodeModel(encodeModel(prior)), strangers).logLoss - 0.03);
  const { covered } = recovery(prior, simulation);
  assert.ok(covered > 0.85, `the prior covered ${covered}`);
});

Deno.test("changing an answer changes no chance up to its own, and nobody else's", () => {
  const before = trace(model, strangers).probabilities;
  const random = new Random(1);
  for (let round = 0; round < 5; round++) {
    const at = 160 * random.below(60) + random.below(159);
    const correct = strangers.correct.with(at, 1 - strangers.correct[at]);
    const after = trace(model, { ...strangers, correct }).probabilities;
    const end = at - at % 160 + 160;
    assert.deepEqual(after.slice(0, at + 1), before.slice(0, at + 1));
    assert.notEqual(after[at + 1], before[at + 1]);
    assert.deepEqual(after.slice(end), before.slice(end));
  }
});

Deno.test("five wrong and then five right end higher than the reverse", () => {
  const outcomes = {
    rising: [0, 0, 0, 0, 0, 1, 1, 1, 1, 1],
    falling: [1, 1, 1, 1, 1, 0, 0, 0, 0, 0],
  };
  const rows = Object.entries(outcomes).flatMap(([who, all]) =>
    all.map((correct, at) => [who, `Ratio Q${at + 1}`, ["Ratio"], correct])
  );
  const { estimate } = score(model, logOf(rows));
  const ratio = model.skills.indexOf("Ratio");
  assert.ok(estimate[ratio] > estimate[model.skills.length + ratio] + 0.3);
});

Deno.test("rows in any order give the same model and the same chances, and the file keeps them", async () => {
  const positions = new Random(1).shuffle(Uint32Array.from(small.item.keys()));
  const shuffled = pickAttempts({ ...small, order: small.time }, positions.slice());
  const [first, second] = [
    await fit(small, TRACING),
    await fit(shuffled, { ...TRACING, threads: 2 }),
  ];
  assert.deepEqual(encodeModel(first), encodeModel(second));
  const opened = decodeModel(encodeModel(first));
  const { probabilities } = trace(first, small);
  assert.deepEqual(
    trace(opened, shuffled).probabilities,
    Float64Array.from(positions, (at) => probabilities[at]),
  );
  assert.deepEqual(score(opened, small).estimate, first.students.estimate);
  assert.deepEqual(predict(opened, small), predict(first, small));
  const damaged = {
    ...first,
    learned: { ...first.learned, itemRow: first.learned.itemRow.with(0, 1e6) },
  };
  assert.throws(() => decodeModel(encodeModel(damaged)), /damaged/);
});

Deno.test("it fits with no skills or times, and an expert's skills replace the file's", async () => {
  const plain = await fit(bare, TRACING);
  assert.deepEqual(plain.skills, ["Overall"]);
  assert.equal(skillRates(plain)[0].forgetting, null);
  assert.deepEqual(
    trace(plain, { ...small, time: undefined }).probabilities,
    trace(plain, bare).probabilities,
  );

  const q = {
    itemIds: small.itemIds,
    skills: ["Even", "Odd"],
    needs: small.itemIds.map((_, at) => [at % 2]),
  };
  const expert = await fit(small, { ...TRACING, q });
  assert.deepEqual(expert.skills, q.skills);
  assert.deepEqual(score(expert, small).estimate, expert.students.estimate);
});

Deno.test("a row with no skill takes its item's usual ones, or else Other", async () => {
  const rows = [
    ["a", "x", ["k"], 1],
    ["a", "x", ["m"], 0],
    ["b", "x", ["m"], 1],
    ["b", "x", [], 1],
    ["b", "y", [], 0],
  ];
  const { skills, responses, usualSet } = await fit(logOf(rows), TRACING);
  assert.deepEqual(skills, ["k", "m", "Other"]);
  assert.deepEqual(Array.from(responses.skillSet, (set) => responses.skillSets[set]), [
    [0],
    [1],
    [1],
    [1],
    [2],
  ]);
  assert.deepEqual([...usualSet].flatMap((set) => responses.skillSets[set]), [1, 2]);
});

Deno.test("new items and skills need no refit, and a renamed skill keeps its answers", () => {
  const rows = ["Ratio", "Calculus"].flatMap((skill) =>
    [0, 1].flatMap((correct) =>
      [1, 2, 3, 4].map((at) => [`${skill} ${correct}`, `new ${at}`, [skill], correct])
    )
  );
  const { probabilities, warnings } = trace(model, logOf(rows));
  for (const first of [0, 8]) assert.ok(probabilities[first + 7] > probabilities[first + 3] + 0.2);
  assert.match(warnings.join(), /4 items.*1 skill \("Calculus"\)/);
  const renamed = renameSkills(model, { Ratio: "Proportion" });
  assert.deepEqual(trace(renamed, logOf(rows)).probabilities, probabilities);
});

Deno.test("items that are seen once teach the model what a new item is like", async () => {
  const once = ({ item, ...rest }, name) => ({
    ...rest,
    item: item.map((_, at) => at),
    itemIds: Array.from(item, (_, at) => `${name} ${at}`),
  });
  const fitted = await fit(once(attempts, "old"), TRACING);
  const { probabilities } = trace(fitted, once(strangers, "new"));
  const bias = probabilities.reduce((sum, chance, at) => sum + chance - strangers.correct[at], 0);
  assert.ok(Math.abs(bias / probabilities.length) < 0.02);
  assert.ok(
    evaluate(fitted, once(strangers, "new")).logLoss < evaluate(model, strangers).logLoss + 0.07,
  );
});

Deno.test("one answer, 100,000 answers, years away and an always-right skill stay sane", async () => {
  const random = new Random(1);
  const [count, YEAR] = [100_000 + 1 + 12 * 30, 3.15e7];
  const student = Uint32Array.from(
    { length: count },
    (_, at) => at < 1e5 ? 0 : 1 + Math.ceil((at - 1e5) / 30),
  );
  const item = student.map(() => random.below(8));
  const log = {
    studentIds: Array.from({ length: 14 }, (_, who) => `s${who}`),
    itemIds: [..."abcdefgh"],
    ...{ student, item, skillIds: ["Always", "Half"], skillSets: [[0], [1]] },
    skillSet: item.map((at) => at >> 2),
    correct: Uint8Array.from(item, (at) => at < 4 ? 1 : random.below(2)),
    time: Float64Array.from(item, (_, at) => 60 * at + 5 * YEAR * Math.floor(at / 50_005)),
  };
  const fitted = await fit(log, TRACING);
  const { probabilities } = trace(fitted, log);
  assert.ok(probabilities.every((chance, at) => item[at] >= 4 || chance > 0.85));
  // A dozen lucky answers in a row do happen, and are believed for a moment.
  const even = probabilities.filter((_, at) => item[at] >= 4);
  assert.ok(even.filter((chance) => chance < 0.15 || chance > 0.85).length < 0.002 * even.length);
  const { low, estimate, high } = decodeModel(encodeModel(fitted)).students;
  assert.ok(estimate.every((level, at) => low[at] <= level && level <= high[at] && high[at] <= 20));
  assert.ok(Math.abs(newStudent(fitted).skillChance(1).estimate - 0.5) < 0.1);

  const lone = await fit(logOf([["a", "x", ["k"], 1]]), TRACING);
  const chance = newStudent(lone).skillChance(0);
  assert.ok(chance.low < 0.7 && chance.estimate > 0.5 && chance.estimate < 0.95);
});

Deno.test("a limit on epochs is kept and reported, and an abort stops the fit", async () => {
  const { training } = await fit(small, { ...TRACING, epochs: 2 });
  assert.deepEqual([training.epochs, training.converged], [2, false]);
  const controller = new AbortController();
  const aborted = fit(small, {
    ...TRACING,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await assert.rejects(aborted, { name: "AbortError" });
});
