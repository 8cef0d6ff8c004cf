import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  decodeModel,
  encodeModel,
  evaluate,
  fit,
  InputError,
  pairsFrom,
  predict,
  qMatrix,
  responsesFrom,
} from "../../lib/mod.ts";
import { accuracy, auc, logLoss } from "../../lib/models/metrics.ts";
import { assertClose } from "../support/numbers.ts";
import { fraction, patterns, rowsOf, threeSkills } from "./support.ts";

for (const method of ["joint", "marginal"]) {
  Deno.test(`${method}: the seed decides the bytes`, async () => {
    const { responses } = threeSkills();
    const fitted = (seed) => fit(responses, { method, skills: 3, epochs: 9, seed });
    const first = await fitted(1);
    assert.deepEqual(encodeModel(await fitted(1)), encodeModel(first));
    assert.notDeepEqual((await fitted(2)).students.estimate, first.students.estimate);
  });

  Deno.test(`${method}: any small table gives a finite model that can be saved`, async () => {
    const sheet = fc.stringMatching(/^[01][01 ]{0,6}$/);
    const skills = fc.constantFrom(undefined, "auto", 1, 2, 9);
    await fc.assert(
      fc.asyncProperty(
        fc.array(sheet, { minLength: 1, maxLength: 8 }),
        skills,
        fc.boolean(),
        async (sheets, skills, pure) => {
          const responses = patterns(...sheets);
          const options = { method, skills, ...method === "marginal" && { pure } };
          const model = decodeModel(encodeModel(await fit(responses, options)));
          assert.ok(predict(model, responses).probabilities.every((p) => p > 0 && p < 1));
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  Deno.test(`${method}: 256 skills, constant items and extreme students are no trouble`, async () => {
    const responses = patterns("11111", "10000", "11010", "10100", "1111 ", " 0000");
    const model = await fit(responses, { method, skills: 256, epochs: 60 });
    assert.ok(Number.isFinite(evaluate(model, responses).logLoss));
    assert.match(model.training.warnings.join(), /passed 1 item.*"i0"/);
  });

  Deno.test(`${method}: strangers fall back on the population, with a warning`, async () => {
    const responses = await fraction();
    const model = await fit(responses, { method, skills: 1 });
    const { probabilities, warnings } = predict(
      model,
      pairsFrom([
        { student: "nobody", item: "Item1" },
        { student: "s2", item: "nothing" },
        { student: "nobody", item: "nothing" },
      ]),
    );
    const rateOf = (include) => {
      const rows = rowsOf(responses).filter(include);
      return rows.filter((row) => row.correct).length / rows.length;
    };
    const rates = [
      rateOf((row) => row.item === "Item1"),
      rateOf((row) => row.student === "s2"),
      rateOf(() => true),
    ];
    assertClose(probabilities, rates, 0.1);
    assert.match(warnings.join("\n"), /1 student \("nobody"\).*\n.*1 item \("nothing"\)/);
  });

  Deno.test(`${method}: progress only rises, and a signal stops the fit`, async () => {
    const controller = new AbortController();
    const fractions = [];
    const onProgress = ({ epoch, fraction }) => {
      fractions.push(fraction);
      if (epoch === 8) controller.abort();
    };
    await assert.rejects(fit(await fraction(), { method, signal: controller.signal, onProgress }), {
      name: "AbortError",
    });
    assert.equal(fractions.length, 8);
    assert.deepEqual(fractions, fractions.toSorted((a, b) => a - b));
  });

  Deno.test(`${method}: a job too large for the core is refused, with what would fit`, async () => {
    const studentIds = Array.from({ length: 2_000_000 }, (_, at) => `s${at}`);
    const responses = { ...patterns("1"), studentIds };
    await assert.rejects(
      fit(responses, { method, skills: 256 }),
      /limit is 4 GiB. It would fit with at most \d+ skills, or with about/,
    );
  });
}

Deno.test("a Q-matrix names the skills, and its gaps share a fallback skill", async () => {
  const { responses, truth: { q } } = threeSkills();
  const gappy = { ...q, needs: q.needs.map((needs, item) => item < 2 ? [] : needs) };
  const model = await fit(responses, { method: "joint", q: gappy });
  assert.deepEqual(model.skills, [...q.skills, "Other"]);
  assert.deepEqual(qMatrix(model).needs, [[3], [3], ...q.needs.slice(2)]);
  assert.match(model.training.warnings.join(), /no skill to 2 items/);
  const renamed = { ...q, itemIds: q.itemIds.map((id) => `Item ${id}`) };
  await assert.rejects(fit(responses, { q: renamed }), /do not match.*lacks 30 of 30.*"Item i01"/);
});

Deno.test("bad options and responses are refused by name", async () => {
  const responses = patterns("10", "01");
  const refusals = [
    [responses, { skills: 0 }, /`skills` takes .*not 0/],
    [responses, { skills: 2.5 }, /`skills` takes a whole number/],
    [responses, { method: "bayes" }, /marginal or joint/],
    [responses, { seed: NaN }, /seed/],
    [{ ...responses, item: Uint32Array.of(0, 1, 0, 2) }, {}, /Pair 3/],
    [{ ...responses, correct: Uint8Array.of(0, 1, 2, 1) }, {}, /Response 2/],
    [{ ...responses, weight: Float32Array.of(1, -1, 1, 1) }, {}, /Response 1.*weight/],
    [responsesFrom([]), {}, /no responses/],
  ];
  for (const [input, options, message] of refusals) {
    await assert.rejects(
      fit(input, options),
      (error) => error instanceof InputError && message.test(error.message),
    );
  }
});

Deno.test("the metrics agree with their definitions", async () => {
  const cases = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom(0, 1)), {
    minLength: 1,
  });
  await fc.assert(
    fc.property(cases, (pairs) => {
      const [chances, correct] = [
        pairs.map(([tenths]) => tenths / 10),
        pairs.map(([, outcome]) => outcome),
      ];
      const [right, wrong] = [1, 0].map((outcome) =>
        chances.filter((_, at) => correct[at] === outcome)
      );
      const wins = right.flatMap((a) => wrong.map((b) => (Math.sign(a - b) + 1) / 2));
      assert.equal(auc(chances, correct), wins.reduce((a, b) => a + b, 0) / wins.length);
      const likelihood = [...right, ...wrong.map((p) => 1 - p)].reduce((a, b) => a * b);
      assertClose(logLoss(chances, correct), -Math.log(likelihood) / pairs.length, 1e-12);
      const hits = right.filter((p) => p >= 0.5).length + wrong.filter((p) => p < 0.5).length;
      assert.equal(accuracy(chances, correct), hits / pairs.length);
    }),
    { seed: 1 },
  );
});
