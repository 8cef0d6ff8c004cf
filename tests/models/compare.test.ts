import assert from "node:assert/strict";
import { compareFits, fit, responsesFrom } from "../../lib/mod.ts";
import { foldsOf } from "../../lib/models/held-out/folds.ts";
import { judge } from "../../lib/models/held-out/judge.ts";
import { spread } from "../../lib/statistics/comparisons.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { rowsOf, threeSkills } from "./support.ts";
import { sit, spreadItems } from "./tests.ts";

Deno.test("every fit of one file and seed meets the same answers, and the true Q-matrix wins", async () => {
  const { responses, truth } = threeSkills(1, { students: 150 });
  const named = async (name, options, answers = responses) => ({
    name,
    training: (await fit(answers, options)).training,
  });
  const fits = [
    await named("one", { skills: 1 }, responsesFrom(rowsOf(responses).reverse())),
    await named("expert", { q: truth.q }),
    await named("joint", { method: "joint", skills: 1 }),
  ];
  for (const { training: { heldOut } } of fits) {
    assert.equal(heldOut.responses, responses.correct.length);
    assert.ok(
      Math.abs(heldOut.itemMeansLogLoss - fits[0].training.heldOut.itemMeansLogLoss) < 1e-9,
    );
  }
  const { best, differences, verdict } = compareFits(fits);
  assert.equal(best, 1);
  assert.match(verdict, /^expert predicts the held-out answers best/);
  const gap = fits[0].training.heldOut.logLoss - fits[1].training.heldOut.logLoss;
  assert.ok(Math.abs(differences[0].difference - gap) < 1e-9);

  const twin = { ...fits[1], name: "twin" };
  assert.match(compareFits([...fits, twin]).verdict, /expert from twin.* beats one and joint\.$/);

  const verdictBeside = async (...other) =>
    compareFits([fits[0], await named("other", ...other)]).verdict;
  assert.match(await verdictBeside({ skills: 1 }), /cannot tell/);
  assert.match(
    await verdictBeside({ method: "pfa" }),
    /cannot be compared: they were judged on different/,
  );
  const flipped = { ...responses, correct: responses.correct.with(0, 1 - responses.correct[0]) };
  assert.match(await verdictBeside({ skills: 1 }, flipped), /judged on different answers/);
});

Deno.test("a difference's standard error is its spread over new samples of students", () => {
  const results = Array.from({ length: 150 }, (_, seed) => {
    const { responses, chancesOf } = sit(spreadItems(10), { students: 60, seed });
    const folds = foldsOf(responses, 1);
    const fitOf = (chanceAt) => ({
      name: "",
      training: {
        seed: 1,
        ...judge(responses, folds, folds.map(({ judged }) => Array.from(judged, chanceAt))),
      },
    });
    const truth = fitOf((at) => chancesOf(responses.student[at], responses.item[at])[1]);
    return compareFits([truth, fitOf(() => 0.5)]).differences[1];
  });
  const ratio = mean(results.map(({ standardError }) => standardError)) /
    spread(results.map(({ difference }) => difference)).sd;
  assert.ok(ratio > 0.85 && ratio < 1.15, `${ratio}`);
});

Deno.test("on a large file another seed holds out other answers, and the verdict says so", async () => {
  const { responses } = sit(spreadItems(20), { students: 1100 });
  const fits = [];
  for (const seed of [1, 2]) {
    fits.push({ name: "", training: (await fit(responses, { skills: 1, seed })).training });
  }
  assert.match(compareFits(fits).verdict, /cannot be compared: their seeds differ/);
});
