// What a fit says of a test's structure, against truths from a compensatory 2PL.
import assert from "node:assert/strict";
import { correlatedTest, passageTest, timed, twoParameterTest } from "../../bench/simulated.ts";
import {
  decodeModel,
  diagnose,
  encodeModel,
  fit,
  modelTable,
  pairsFrom,
  predict,
  score,
} from "../../lib/mod.ts";
import { chooseSkills, searchSkills } from "../../lib/models/held-out/skill-count.ts";
import { layoutOf } from "../../lib/models/test/layout.ts";
import { spreadOf } from "../../lib/models/test/mltm/population.ts";
import { pearson } from "../../lib/statistics/comparisons.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import { smallClass } from "../analysis/exams.ts";
import { assertClose } from "../support/numbers.ts";

const QUICK = { threads: 1, skipsChecks: true };
const rowsOf = (model, name) => [...modelTable(model, name).rows];
const kindsOf = (model) => diagnose(model).findings.map(({ kind }) => kind);

Deno.test("clusters of skills and opposed ones keep their correlations, and no Q entry is blamed", async () => {
  const truth = [[1, 0.85, -0.3], [0.85, 1, -0.3], [-0.3, -0.3, 1]];
  const { responses, q } = correlatedTest(1, truth, { students: 1200 });
  const model = decodeModel(encodeModel(await fit(responses, { ...QUICK, q })));
  rowsOf(model, "correlation-intervals").forEach(([, , estimate, low, high], at) => {
    assert.ok(Math.abs(estimate - [0.85, -0.3, -0.3][at]) < 0.07, `${estimate}`);
    assert.ok(low < estimate && estimate < high && high - low < 0.15);
  });
  assert.equal(model.neighbours, undefined);
  assert.deepEqual(kindsOf(model).filter((kind) => kind.endsWith("q-entry")), []);
});

Deno.test("passages, given or found, leave one skill whose precision is true", async () => {
  const { responses, levels } = passageTest(3, { students: 1000 });
  const bundles = Object.fromEntries(
    responses.itemIds.map((id, at) => [id, `P${Math.floor(at / 5)}`]),
  );
  for (const options of [{ bundles }, { skills: 1 }]) {
    const model = await fit(responses, { ...QUICK, ...options });
    const { estimate, low, high } = model.students;
    assert.deepEqual([model.skills.length, model.items.bundles.ids.length], [1, 6]);
    assertClose(rowsOf(model, "skills")[0][5], pearson(estimate, levels) ** 2, 0.04);
    const scaled = levels.map((z) => model.population.mean[0] + z * spreadOf(model.population, 0));
    assertClose(
      mean(scaled.map((level, who) => low[who] <= level && level <= high[who])),
      0.9,
      0.035,
    );
    assert.equal(kindsOf(model).includes("dependent-items"), !options.bundles);
    // A true score follows the skill alone, whatever the student made of these passages.
    assert.ok(pearson(score(model, responses).overall, estimate) > 0.99);
  }
  await assert.rejects(fit(responses, { bundles: { other: "P" } }), /name none of the items/);
});

Deno.test("a run that chance could have made in a small class is only worth a look", async () => {
  const seed = 81;
  const model = await fit(smallClass(seed, false).responses, { seed, threads: 1 });
  const { findings, worthALook } = diagnose(decodeModel(encodeModel(model)));
  assert.deepEqual(findings, []);
  assert.match(
    worthALook.find(({ kind }) => kind === "dependent-items").message,
    /may go together/,
  );
});

Deno.test("skills that are runs of neighbours come with the other reading, and its bundles", async () => {
  const { responses, levels } = passageTest(2, { students: 1000, items: 15, share: 1.2 });
  const model = await fit(responses, QUICK);
  assert.equal(model.skills.length, 3);
  assert.match(model.training.warnings.join(), /cannot tell topics from passages/);
  const bundles = Object.fromEntries(rowsOf(model, "bundles"));
  const other = await fit(responses, { ...QUICK, bundles, skills: 1 });
  assertClose(
    model.neighbours.oneSkillReliability,
    pearson(other.students.estimate, levels) ** 2,
    0.06,
  );
});

Deno.test("running out of time makes no skill, hardens no item and lowers no level", async () => {
  const whole = twoParameterTest(1, 600, 24);
  const cut = timed(whole, 0.3, 8);
  const [model, ideal] = [await fit(cut, QUICK), await fit(whole, { ...QUICK, skills: 1 })];
  assert.deepEqual([model.skills.length, ideal.timeLimit], [1, undefined]);
  const last = pairsFrom(whole.itemIds.slice(-6).map((item) => ({ student: "new", item })));
  assertClose(...[model, ideal].map((own) => mean(predict(own, last).probabilities)), 0.025);
  assert.deepEqual(score(model, cut).estimate, model.students.estimate);
  const naive = await fit(cut, { ...QUICK, skills: 1, untimed: true });
  const likeness = (own) => pearson(own.students.estimate, ideal.students.estimate);
  assert.ok(likeness(model) > likeness(naive));
});

Deno.test("a last topic is not taken for a time limit", async () => {
  const { responses } = correlatedTest(1, [[1, 0], [0, 1]], { students: 700 });
  assert.equal((await fit(responses, { ...QUICK, skills: 2 })).timeLimit, undefined);
});

Deno.test("a long file's order survives an item that the first student missed", () => {
  const [student, item] = [Uint32Array.of(0, 0, 1, 1, 1), Uint32Array.of(0, 1, 0, 2, 1)];
  const { orders } = layoutOf({ itemIds: ["q10", "q2", "q9"], student, item });
  assert.deepEqual(orders, [[0, 2, 1], [1, 2, 0]]);
});

function trialWith(lossOf, noise) {
  return (skills) => {
    const random = new Random(skills);
    const weights = Array(128).fill(100);
    const losses = weights.map(() => 100 * (lossOf(skills) + random.uniform(-noise, noise)));
    return { skills, judged: { weights, losses }, runs: [{}] };
  };
}

Deno.test("the search finds where the loss levels off, from either side", async () => {
  const trial = trialWith((skills) => 0.5 - 0.01 * Math.min(skills, 17), 0.001);
  for (const guess of [13, 20]) {
    const { skills, choice } = chooseSkills(await searchSkills(guess, 32, trial));
    assert.deepEqual([skills, choice.range[0]], [17, 17]);
    assert.ok(choice.range[1] <= 18);
  }
});

Deno.test("gains within the noise widen the range", () => {
  const trial = trialWith((skills) => [0.6, 0.502, 0.5, 0.5][skills - 1], 0.04);
  const [low, high] = chooseSkills([1, 2, 3, 4].map(trial)).choice.range;
  assert.ok(low === 2 && high > 2);
});
