import assert from "node:assert/strict";
import { completed } from "../../lib/models/learning/tracing/parameters.ts";
import { priorsOf, SPREADS } from "../../lib/models/learning/tracing/priors.ts";
import { centredTables } from "../../lib/models/learning/tracing/start.ts";
import { TRACER } from "../../lib/models/learning/tracing/tracer.ts";
import { Random } from "../../lib/statistics/random.ts";
import { Threads } from "../../lib/wasm/threads.ts";
import { Descent } from "../../lib/wasm/tracing/descent.ts";
import { FRESH } from "../../lib/wasm/tracing/history.ts";
import { PackedLog } from "../../lib/wasm/tracing/packed-log.ts";
import { columnsOf, eachTable, TABLES, widthOf } from "../../lib/wasm/tracing/rows.ts";
import { assertClose, finiteDifferences } from "../support/numbers.ts";
import { plainChances, plainLoss } from "./plain-filter.ts";

const SKILL_SETS = [[0], [1], [2], [0, 1], [0, 1, 2]];
const ROLES = { itemRow: Uint32Array.of(0, 1, 2, 3), remembered: new Uint8Array(4).fill(1) };

/** Random parameters, and answers with repeats, skills that vary by row, and gaps of all lengths. */
function example(factors, count, length, seed = 1) {
  const random = new Random(seed);
  const centred = centredTables(factors, 3, { ...ROLES, pinned: Uint32Array.of(1) });
  const tables = {
    ...centred,
    ...eachTable((table) => centred[table].map((v) => v + random.uniform(-0.3, 0.3))),
  };
  const width = widthOf("contexts", factors);
  tables.contexts.fill(0, FRESH * width, (FRESH + 1) * width);
  const students = Array.from({ length: count }, () => {
    let time = 1e9;
    return Array.from({ length }, () => {
      const [item, set] = [random.below(4), random.below(5)];
      time += [0, 40, 5000, 3e6][random.below(4)];
      const [correct, weight] = [[0, 0, 1, 1, 0.25, 0.8][random.below(6)], 1 + random.below(2)];
      return { item, row: item, set, skills: SKILL_SETS[set], correct, time, weight };
    });
  });
  const column = (type, name) => type.from(students.flat(), (answer) => answer[name]);
  const log = {
    ...{ items: 4, skills: 3, skillSets: SKILL_SETS, usualSet: Uint32Array.of(0, 1, 2, 3) },
    first: Uint32Array.from({ length: count + 1 }, (_, who) => who * length),
    item: column(Uint32Array, "item"),
    skillSet: column(Uint32Array, "set"),
    correct: column(Uint8Array, "correct"),
    credit: column(Float32Array, "correct"),
    time: column(Float64Array, "time"),
    weight: column(Float32Array, "weight"),
  };
  return { tables, students, log, all: Uint32Array.from(students.keys()) };
}

function descentOf({ tables, log, all }, options = {}) {
  const { shards = 1, threads = new Threads(1), priors = priorsOf(SPREADS, tables.factors) } =
    options;
  return new Descent(
    new PackedLog(log, ROLES, threads.shared, options.block),
    all,
    tables,
    priors,
    {
      shards,
      threads,
    },
  );
}

const inFloat64 = (tables) => ({
  ...tables,
  ...eachTable((table) => Float64Array.from(tables[table])),
});
const noPause = () => {};

for (const factors of [4, 16]) {
  Deno.test(`a live student and a whole log both match a float64 filter, on ${factors} factors`, async () => {
    // More students than streams, and more answers than a window.
    const sample = example(factors, 5, 270);
    const { tables, students, log, all } = sample;
    const student = TRACER.student(completed(tables, ROLES, log));
    const chances = students[0].map((answer) =>
      student.answer(answer, answer.correct, answer.time)
    );
    assertClose(chances, plainChances(tables, students[0]), 5e-5);
    const weight = log.weight.reduce((sum, value) => sum + value);
    const whole = await descentOf(sample).predict(all);
    assertClose(whole.loss, plainLoss(tables, students) / weight, 2e-5);
    assertClose(whole.chances, students.flatMap((own) => plainChances(tables, own)), 5e-5);
  });
}

for (const [factors, shards] of [[4, 1], [8, 2]]) {
  Deno.test(`the backward pass matches finite differences, on ${factors} factors`, async () => {
    const sample = example(factors, 3, 10, factors);
    const gradients = await descentOf(sample, { shards }).gradients(sample.all);
    const tables = inFloat64(sample.tables);
    for (const table of TABLES) {
      const width = widthOf(table, factors);
      // The fresh context is fixed at 0, and the later ones are like the first few.
      const [first, end] = table === "contexts" ? [4 * width, 10 * width] : [0, undefined];
      const expected = finiteDifferences(
        tables[table].subarray(first, end),
        () => plainLoss(tables, sample.students),
      );
      assert.ok(expected.some((slope) => Math.abs(slope) > 0.1));
      const actual = gradients[table].slice(first, end);
      assertClose(actual, expected, 2e-4);
    }
  });
}

Deno.test("whole steps match a plain Adam with priors, and values are clipped", async () => {
  const sample = example(4, 3, 30);
  const usual = priorsOf(SPREADS, 4);
  const priors = eachTable((table) => ({ ...usual[table], shaking: 0, haste: 0 }));
  const descent = descentOf(sample, { priors });
  const random = new Random(1);
  const [means, squares] = [0, 1].map(() =>
    eachTable((table) => new Float64Array(sample.tables[table].length))
  );
  for (let step = 1; step <= 3; step++) {
    const before = descent.tables();
    const gradients = await descentOf({ ...sample, tables: before }).gradients(sample.all);
    await descent.pass(1, random, () => 0.5, noPause);
    for (const table of ["shared", "logMotion", "skills", "items"]) {
      const { centre, precision, rate } = priors[table];
      const expected = Array.from(before[table], (value, at) => {
        const column = at % centre.length;
        const gradient = gradients[table][at] + precision[column] * (value - centre[column]);
        const mean = means[table][at] = 0.9 * means[table][at] + 0.1 * gradient;
        const square = squares[table][at] = 0.99 * squares[table][at] + 0.01 * gradient ** 2;
        return value -
          0.5 * rate[column] * mean / (1 - 0.9 ** step) /
            Math.sqrt(square / (1 - 0.99 ** step) + 1e-12);
      });
      assertClose(descent.tables()[table], expected, 1e-5);
    }
  }

  await descent.pass(1, random, () => 1e5, noPause);
  const at = columnsOf("shared", 4).findIndex(({ part }) => part === "difficulty");
  assert.equal(Math.abs(descent.tables().shared[at] - priors.shared.centre[at]), 6);
  assert.ok(Number.isFinite((await descent.predict(sample.all)).loss));
});

Deno.test("a log that passes through in blocks gives the loss and the gradients of the whole", async () => {
  const sample = example(4, 9, 20);
  const [whole, blocks] = [{}, { block: 45 }].map((options) => descentOf(sample, options));
  const [inBlocks, atOnce] = [await blocks.predict(sample.all), await whole.predict(sample.all)];
  assertClose(inBlocks.loss, atOnce.loss, 1e-6);
  assert.deepEqual(inBlocks.chances, atOnce.chances);
  assertClose(
    (await blocks.gradients(sample.all)).items,
    (await whole.gradients(sample.all)).items,
    1e-4,
  );
  const learning = descentOf(sample, { block: 45 });
  await learning.pass(20, new Random(1), (done) => 1 - done, noPause);
  assert.ok(
    (await learning.predict(sample.all)).loss < (await whole.predict(sample.all)).loss - 0.02,
  );
});

Deno.test("shards give the same bytes on any number of threads", async () => {
  const sample = example(4, 40, 50);
  const results = [];
  for (const threads of [new Threads(1), new Threads(3)]) {
    const descent = descentOf(sample, { shards: 8, threads });
    await descent.pass(10, new Random(1), () => 1, noPause);
    results.push({ tables: descent.tables(), working: threads.working });
    threads.close();
  }
  assert.deepEqual(results.map(({ working }) => working), [1, 3]);
  assert.deepEqual(results[0].tables, results[1].tables);
  assert.notDeepEqual(results[0].tables, sample.tables);
});
