// What every method must do, whatever its family.
import assert from "node:assert/strict";
import { analyse } from "../../lib/analysis/analyse.ts";
import { whyNoCut } from "../../lib/analysis/scores/mastery.ts";
import { TABLE_NAMES } from "../../lib/analysis/tables.ts";
import { renderReport } from "../../lib/charts/report/report.tsx";
import * as skillspace from "../../lib/mod.ts";
import { can, METHODS } from "../../lib/models/methods.ts";
import { posteriorOf } from "../../lib/models/test/families.ts";
import { partOfRecord, recordsOf } from "../../lib/attempts/views/records.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { assertClose } from "../support/numbers.ts";
import { sit, spreadItems } from "./tests.ts";

const { decodeModel, encodeModel, fit, isLearning, modelTable, predict, score } = skillspace;

for (const method of METHODS) {
  for (const marks of isLearning({ method }) ? [undefined] : [undefined, [0, 1, 2]]) {
    Deno.test(`${method} keeps the contract${marks ? " with partial credit" : ""}`, async () => {
      const { responses } = sit(spreadItems(8, { marks }), { students: 60 });
      const { itemIds } = responses;
      const q = { itemIds, skills: ["a", "b"], needs: itemIds.map((_, item) => [item % 2]) };
      const isFree = method === "joint";
      const model = await fit(responses, { method, ...isFree ? { skills: 2 } : { q }, epochs: 30 });
      if (!isFree) assert.deepEqual(skillspace.qMatrix(model), q);

      const { probabilities } = predict(model, responses);
      assert.ok(probabilities.every((chance) => chance > 0 && chance < 1));
      assert.deepEqual(
        predict(decodeModel(encodeModel(model)), responses).probabilities,
        probabilities,
      );
      assert.ok(skillspace.trace(model, responses).probabilities.every((chance) => chance > 0));

      checkScores(model);
      checkTables(model);
      assert.ok(itemIds.includes(skillspace.nextItems(model, "s0", { goal: "practise" })[0].item));
      assert.doesNotMatch(renderReport(analyse(model)), /NaN|undefined/);
      if (!isLearning(model)) checkPosterior(model);
    });
  }
}

function checkScores(model) {
  const rows = model.responses.itemIds
    .flatMap((item) => [0, 1].map((correct) => ({ student: `all ${correct}`, item, correct })));
  const { overall, estimate, low, high } = score(model, skillspace.responsesFrom(rows));
  // In lfa only the number of tries counts.
  assert.ok(model.method === "lfa" || overall[0] < overall[1]);
  assert.ok(estimate.every((level, at) => low[at] <= level && level <= high[at]));
  assert.ok(!can(model, "giveIntervals") || low.some((end, at) => end < high[at]));
}

/** A table is whole, or its refusal gives a reason. */
function checkTables(model) {
  const options = whyNoCut(model) ? {} : { cut: 0.5 };
  const offered = skillspace.tablesFor(model, options);
  for (const name of TABLE_NAMES) {
    const make = () => modelTable(model, name, options);
    if (!offered.includes(name)) {
      assert.throws(make, (error) => error instanceof skillspace.InputError);
      continue;
    }
    const { columns, rows } = make();
    for (const row of rows) {
      assert.equal(row.length, columns.length, name);
      assert.ok(row.every((cell) => cell !== undefined && !Number.isNaN(cell)), name);
    }
  }
}

/** Its draws, its moments and its chances all describe one distribution. */
function checkPosterior(model) {
  const [posterior, records] = [posteriorOf(model), recordsOf(model.responses)];
  const without = posterior.draw(partOfRecord(records, 0, (at) => at !== 3), 0).chance(3);
  posterior.draw(records, 0);
  assertClose(posterior.leftOutChance(3, (records.credit ?? records.correct)[3]), without, 0.06);
  assertClose(mean(posterior.chanceDraws(3)), posterior.chance(3), 0.03);
  const [level, variance] = posterior.moments();
  assertClose(mean(posterior.skillDraws(0)), level, 0.01 + 0.2 * Math.sqrt(variance));
}
