import assert from "node:assert/strict";
import { fit, likelihoodOf } from "../../lib/mod.ts";
import { describeLikelihoods, fitLikelihood } from "../../lib/models/likelihoods.ts";
import { unpackItems } from "../../lib/models/test/mltm/links.ts";
import { skillCorrelation, spreadOf } from "../../lib/models/test/mltm/population.ts";
import { sit, spreadItems } from "./tests.ts";

const { responses } = sit(spreadItems(8), { students: 60 });
const q = {
  itemIds: responses.itemIds,
  skills: ["a", "b"],
  needs: [[0], [0], [0], [1], [1], [1], [0, 1], [0, 1]],
};
const NODES = Array.from({ length: 41 }, (_, at) => at / 4 - 5);
const density = (z) => Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) / 4;

/** Σ over students of log Σ over `points` of weight · P(answers), where a point gives each item's chance. */
function plainLogLikelihood(points) {
  let total = 0;
  for (let student = 0; student < 60; student++) {
    const answers = responses.correct.subarray(8 * student, 8 * student + 8);
    total += Math.log(
      points.reduce(
        (sum, [weight, chances]) =>
          sum + chances.reduce((all, p, item) => all * (answers[item] ? p : 1 - p), weight),
        0,
      ),
    );
  }
  return total;
}

function chancesAt(model, levelOf) {
  return unpackItems(model.items).map(({ links, slope, guess, slip }, item) =>
    guess +
    (1 - guess - slip) * links.reduce((all, { skill, gate, difficulty }) =>
        all * (1 - gate / (1 + Math.exp(slope * (levelOf(skill, item) - difficulty)))), 1)
  );
}

const overGrid = (chances) =>
  plainLogLikelihood(
    NODES.flatMap((x) => NODES.map((y) => [density(x) * density(y), chances(x, y)])),
  );

Deno.test("the likelihood of two skills agrees with a plain double sum", async () => {
  const model = await fit(responses, { q, threads: 1, epochs: 30 });
  const { population } = model;
  const r = skillCorrelation(population, 0, 1);
  const expected = overGrid((x, y) =>
    chancesAt(
      model,
      (k) =>
        population.mean[k] + spreadOf(population, k) * (k ? r * x + Math.sqrt(1 - r * r) * y : x),
    )
  );
  const { logLikelihood, integrationError, parameters, aic, bic } = likelihoodOf(model);
  assert.ok(
    Math.abs(logLikelihood - expected) < 0.2 && integrationError < 0.1,
    `${logLikelihood} ${expected}`,
  );
  // 10 difficulties, 8 slopes, guesses and slips, one ratio of spreads and one correlation.
  assert.equal(parameters, 36);
  assert.deepEqual([aic, bic], [72 - 2 * logLikelihood, 36 * Math.log(60) - 2 * logLikelihood]);
});

Deno.test("a bundle's effect is integrated out", async () => {
  const fitted = await fit(responses, { skills: 1, pure: true, threads: 1, epochs: 30 });
  const bundles = {
    ids: ["p"],
    of: Int32Array.of(0, 0, 0, -1, -1, -1, -1, -1),
    spread: Float32Array.of(1.5),
  };
  const model = { ...fitted, items: { ...fitted.items, bundles } };
  const expected = overGrid((x, y) =>
    chancesAt(
      model,
      (k, item) =>
        model.population.mean[k] + spreadOf(model.population, k) * x + (item < 3 ? 1.5 * y : 0),
    )
  );
  const { logLikelihood, parameters } = likelihoodOf(model);
  assert.ok(Math.abs(logLikelihood - expected) < 0.01, `${logLikelihood} ${expected}`);
  assert.equal(parameters, 10);
});

Deno.test("DINA's likelihood is a sum over profiles, and only like answers compare", async () => {
  const model = await fit(responses, { q, method: "dina" });
  const expected = plainLogLikelihood([...model.profiles].map((share, profile) => [
    share,
    q.needs.map((needs, item) =>
      needs.every((k) => profile >> k & 1) ? 1 - model.slip[item] : model.guess[item]
    ),
  ]));
  assert.ok(Math.abs(likelihoodOf(model).logLikelihood - expected) < 1e-3);
  assert.equal(likelihoodOf(model).parameters, 19);

  const other = await fit(sit(spreadItems(8), { students: 60, seed: 2 }).responses, {
    q,
    method: "dina",
  });
  const remarkOn = (...models) =>
    describeLikelihoods(models.map((one) => ({ name: "", likelihood: fitLikelihood(one) }))).remark;
  assert.match(remarkOn(model, model), /Lower AIC/);
  assert.match(remarkOn(model, other), /different answers/);
  assert.throws(() => likelihoodOf({ ...model, method: "joint" }), /not fitted by/);
});
