import assert from "node:assert/strict";
import { packItems, unpackItems } from "../../lib/models/test/mltm/links.ts";
import { Random } from "../../lib/statistics/random.ts";
import { PatternKernel } from "../../lib/wasm/patterns.ts";
import { StoredRecords } from "../../lib/wasm/stored-records.ts";
import { assertClose, finiteDifferences } from "../support/numbers.ts";
import { chance, recordsOf } from "./marginal-support.ts";

const SPREAD = 1.4;
const PRECISION = 0.4;
const PRIORS = { means: [0, -1.8, -2.8, 0.2], precisions: [11, 1, 1.5, PRECISION], pure: false };
const NODES = Array.from({ length: 61 }, (_, at) => (at - 30) / 6);

const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const logit = (p) => Math.log(p / (1 - p));
const sum = (values) => values.reduce((a, b) => a + b, 0);

const itemOf = ([logSlope, guess, slip, difficulty]) => ({
  links: [{ skill: 0, gate: 1, difficulty, difficultySpread: 0 }],
  slope: Math.exp(logSlope),
  guess: sigmoid(guess) / 2,
  slip: sigmoid(slip) / 2,
});
const valuesOf = ({ links, slope, guess, slip }) => [
  Math.log(slope),
  logit(2 * guess),
  logit(2 * slip),
  links[0].difficulty,
];

/** Gaps, skipped answers, sampling weights, students left out, and a first item that is keyed backwards. */
function randomTest(seed, items) {
  const random = new Random(seed);
  const truth = Array.from(
    { length: items },
    () => itemOf([random.uniform(-0.4, 0.4), -2, -3, random.uniform(-2, 2)]),
  );
  const sheets = Array.from({ length: 90 }, () => {
    const level = random.uniform(-2.5, 2.5);
    return random.shuffle([...truth.keys()]).filter(() => random.uniform() < 0.85).map((item) => ({
      item,
      correct: Number(random.uniform() < chance(truth[item], [level]) === item > 0),
      skip: Number(random.uniform() < 0.1),
    }));
  });
  const data = {
    records: new StoredRecords({ ...recordsOf(sheets), weight: undefined }, items),
    skip: Uint8Array.from(sheets.flat(), ({ skip }) => skip),
    samplingWeight: Float32Array.from(sheets, () => random.uniform(1, 30)),
    students: random.shuffle(Uint32Array.from(sheets.keys())).subarray(10),
  };
  /** For each student, their weight and the joint density of their answers at each node. */
  const densities = (curves) => {
    const chances = curves.map((item) => NODES.map((z) => chance(item, [SPREAD * z])));
    return Array.from(data.students, (who) => ({
      weight: data.samplingWeight[who],
      density: NODES.map((z, node) =>
        sheets[who].reduce(
          (product, { item, correct, skip }) =>
            skip ? product : product * (correct ? chances[item][node] : 1 - chances[item][node]),
          Math.exp(-z * z / 2),
        )
      ),
    }));
  };
  return { truth, data, densities };
}

Deno.test("the sums of the students' posteriors are those of plain float64", () => {
  for (const items of [1, 4, 5, 6, 23]) {
    const { truth, data, densities } = randomTest(items, items);
    const kernel = new PatternKernel(data.records, data, packItems(truth));
    kernel.draw(SPREAD, 0.2);
    const students = densities(truth).map(({ weight, density }) => {
      const moment = (power) => sum(density.map((p, node) => p * NODES[node] ** power));
      return { weight, mean: moment(1) / moment(0), square: moment(2) / moment(0) };
    });
    const total = (of) => sum(students.map((student) => student.weight * of(student)));
    const expected = [() => 1, (s) => s.mean, (s) => s.square, (s) => s.mean ** 2].map(total);
    assertClose(
      Object.values(kernel.count()).map((value) => value / expected[0]),
      expected.map((value) => value / expected[0]),
      0.002,
    );
  }
});

Deno.test("EM ends where finite differences of the float64 marginal posterior vanish", () => {
  for (const [seed, items] of [[1, 7], [2, 11]]) {
    const { data, densities } = randomTest(seed, items);
    const start = Array.from({ length: items }, () => itemOf(PRIORS.means));
    const logPosterior = (values, doubts) => {
      const curves = start.map((_, item) => itemOf(values.slice(4 * item, 4 * item + 4)));
      const penalties = values.map((value, at) =>
        PRIORS.precisions[at % 4] * (value - PRIORS.means[at % 4]) ** 2 / 2 +
        (at % 4 === 0 ? doubts[at / 4] * value : 0)
      );
      return sum(densities(curves).map(({ weight, density }) => weight * Math.log(sum(density)))) -
        sum(penalties);
    };
    const steepest = (curves) => {
      const values = curves.flatMap(valuesOf);
      // The price in slope of each difficulty's uncertainty.
      const doubts = curves.map(({ links }) => 1 - PRECISION * links[0].difficultySpread ** 2);
      return Math.max(
        ...finiteDifferences(values, () => logPosterior(values, doubts)).map(Math.abs),
      );
    };
    const kernel = new PatternKernel(data.records, data, packItems(start));
    for (let epoch = 0; epoch < 300; epoch++) {
      kernel.draw(SPREAD, 0.2);
      kernel.count();
      kernel.step(PRIORS);
    }
    assert.ok(steepest(start) > 50);
    assert.ok(steepest(unpackItems(kernel.items(PRECISION))) < 0.1);
  }
});
