import assert from "node:assert/strict";
import { packItems, unpackItems } from "../../lib/models/test/mltm/links.ts";
import { Random } from "../../lib/statistics/random.ts";
import { MarginalKernel } from "../../lib/wasm/marginal.ts";
import { StoredRecords } from "../../lib/wasm/stored-records.ts";
import { Threads } from "../../lib/wasm/threads.ts";
import { Tiling } from "../../lib/wasm/tiling.ts";
import { assertClose } from "../support/numbers.ts";
import { chance, logLikelihoodOf, randomItems, recordsOf } from "./marginal-support.ts";

const SKILLS = 3;
const SEED = 7;
const STEP = {
  difficultyRate: 0.05,
  gateRate: 0.1,
  itemRates: [0.02, 0.05, 0.04],
  itemPriorMeans: [0, -1.8, -2.8],
  itemPriorPrecisions: [11, 1, 1.5],
  skillPriors: Float32Array.of(-1, 0.3, -0.5, 0.5, 0, 0.2),
  informationRate: 0.4,
  gateCost: 0.5,
  gateCharge: 0.2,
  gatePriorLogit: -0.6,
};
const population = { mean: [0, 0.3, -0.2], general: [1, 0.8, 1.2], specific: [1.1, 0.9, 0.7] };

const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const logit = (p) => Math.log(p / (1 - p));

function kernelFor(items, sheets, threads) {
  const start = { items: packItems(items), population, isFixed: new Uint8Array(items.length) };
  const data = {
    records: new StoredRecords(recordsOf(sheets), items.length, threads.shared),
    lanes: Uint32Array.from(sheets.keys()),
  };
  const tiling = new Tiling(data, 16, threads);
  const [blocks, shards] = [tiling.tiles.length, tiling.tiles[0].length];
  return Object.assign(new MarginalKernel(start, tiling, SEED), { blocks, shards });
}

function randomSheets(students, items, random) {
  return Array.from({ length: students }, () => {
    const theta = population.mean.map(() => random.uniform(-3, 3));
    return items.map((item, at) => ({
      item: at,
      correct: Number(random.uniform() < chance(item, theta)),
    }));
  });
}

/** Textbook Adam, climbing, for one number. */
function adam(rate) {
  let [mean, square, steps] = [0, 0, 0];
  return (gradient) => {
    steps++;
    mean = 0.9 * mean + 0.1 * gradient;
    square = 0.99 * square + 0.01 * gradient ** 2;
    return rate * (mean / (1 - 0.9 ** steps)) / Math.sqrt(square / (1 - 0.99 ** steps));
  };
}

/** The kernel's bell-shaped draw for one link's difficulty in one step. */
function noise(step, link) {
  const hash = (key) => {
    key = Math.imul(key ^ (key >>> 16), 0x21f0aaad);
    key = Math.imul(key ^ (key >>> 15), 0x735a2d97);
    return (key ^ (key >>> 15)) >>> 0;
  };
  const bits = hash(hash(~SEED + Math.imul(step + 1, 0x9e3779b9)) + link);
  return ([0, 8, 16, 24].reduce((sum, shift) => sum + ((bits >>> shift) & 255), 0) - 510) / 147.8;
}

/** Learns one item in float64, by finite differences. `firstLink` keys its noise. */
function plainLearner(start, firstLink) {
  const item = structuredClone(start);
  const drawn = structuredClone(start);
  const values = [Math.log(item.slope), logit(2 * item.guess), logit(2 * item.slip)];
  const expand = ([a, b, c]) => ({
    slope: Math.exp(a),
    guess: sigmoid(b) / 2,
    slip: sigmoid(c) / 2,
  });
  const climbers = STEP.itemRates.map(adam);
  const links = item.links.map(() => ({
    information: 0,
    climbDifficulty: adam(STEP.difficultyRate),
    climbGate: adam(STEP.gateRate),
  }));

  function step(number, thetas, outcomes) {
    const chances = thetas.map((theta) => chance(drawn, theta));
    const slopes = (changed) =>
      thetas.map((theta) => (chance(changed(1e-6), theta) - chance(changed(-1e-6), theta)) / 2e-6);
    const total = (terms) =>
      terms.reduce((sum, term, who) => sum + term / (chances[who] * (1 - chances[who])), 0);
    const gradient = (changed) =>
      total(slopes(changed).map((slope, who) => slope * (outcomes[who] - chances[who])));
    const byLink = (at, key) => (by) => ({
      ...drawn,
      links: drawn.links.with(at, { ...drawn.links[at], [key]: drawn.links[at][key] + by }),
    });

    const nextLinks = item.links.map((link, at) => {
      const own = links[at];
      const [mean, precision] = STEP.skillPriors.subarray(2 * link.skill);
      const fisher = total(slopes(byLink(at, "difficulty")).map((slope) => slope ** 2));
      own.information += STEP.informationRate * (fisher / link.gate - own.information);
      const variance = 1 / (precision + own.information);
      const gap = link.difficulty - mean;
      const divergence = (precision * (variance + gap ** 2) - 1 - Math.log(precision * variance)) /
        2;
      link.difficulty += own.climbDifficulty(
        gradient(byLink(at, "difficulty")) - link.gate * gap * precision,
      );
      link.difficultySpread = Math.sqrt(variance);
      if (link.gate < 1) {
        const cost = STEP.gateCost * (divergence + logit(link.gate) - STEP.gatePriorLogit) +
          STEP.gateCharge * Math.sqrt(outcomes.length) * (1 - link.gate);
        const byLogit = link.gate * (1 - link.gate) * (gradient(byLink(at, "gate")) - cost);
        link.gate = sigmoid(logit(link.gate) + own.climbGate(byLogit));
      }
      const draw = link.difficultySpread * noise(number, firstLink + at);
      return { ...link, difficulty: link.difficulty + draw };
    });
    const moves = values.map((value, at) =>
      climbers[at](
        gradient((by) => ({ ...drawn, ...expand(values.with(at, value + by)) })) +
          STEP.itemPriorPrecisions[at] * (STEP.itemPriorMeans[at] - value),
      )
    );
    moves.forEach((move, at) => values[at] += move);
    Object.assign(item, expand(values));
    Object.assign(drawn, expand(values), { links: nextLinks });
  }
  return { item, step };
}

Deno.test("ten whole steps for the items agree with a plain float64 version", async () => {
  for (const seed of [1, 2, 3]) {
    const random = new Random(seed);
    const items = randomItems(9, SKILLS, random);
    const sheets = randomSheets(40, items, random);
    const kernel = kernelFor(items, sheets, new Threads(1));
    const { firstLink } = packItems(items);
    const learners = items.map((item, at) => plainLearner(item, firstLink[at]));

    for (let step = 0; step < 10; step++) {
      const chains = kernel.chains();
      const position = (who, k) => chains[12 * ((who >> 2) * (SKILLS + 1) + k) + (who & 3)];
      const thetas = sheets.map((_, who) =>
        population.mean.map((mean, k) =>
          mean + population.general[k] * position(who, SKILLS) +
          population.specific[k] * position(who, k)
        )
      );
      learners.forEach((learner, at) =>
        learner.step(step, thetas, sheets.map((sheet) => sheet[at].correct))
      );
      await kernel.sweep(0, step, 1 / (step + 1));
      await kernel.stepItems(STEP);
    }

    const numbers = ({ slope, guess, slip, links }) => [
      ...[slope, guess, slip].map(Math.log),
      ...links.flatMap((link) => [link.gate, link.difficulty, link.difficultySpread]),
    ];
    assertClose(
      unpackItems(kernel.items()).flatMap(numbers),
      learners.flatMap(({ item }) => numbers(item)),
      1e-3,
    );
  }
});

Deno.test("a log of several blocks, each in shards, gives the same bytes on 1 and 2 threads", async () => {
  const random = new Random(1);
  const items = randomItems(1000, SKILLS, random);
  const sheets = randomSheets(520, items, random);
  const results = [];
  for (const threads of [new Threads(1), new Threads(2)]) {
    const kernel = kernelFor(items, sheets, threads);
    assert.ok(kernel.blocks > 1 && kernel.shards > 1);
    const sums = [];
    for (let step = 0; step < 6 * kernel.blocks; step++) {
      sums.push(await kernel.sweep(step % kernel.blocks, Math.floor(step / kernel.blocks), 0.5));
      sums.push(await kernel.stepItems(STEP));
    }
    assert.equal(threads.working, threads.shared ? 2 : 1);
    threads.close();
    results.push({ sums, items: kernel.items(), chains: kernel.chains() });
  }
  assert.deepEqual(results[1], results[0]);

  // Every student is swept once a pass: at the start, each sits at the population's mean.
  const fresh = kernelFor(items, sheets, new Threads(1));
  let swept = 0;
  for (let block = 0; block < fresh.blocks; block++) {
    swept += (await fresh.sweep(block, 0, 1)).logLikelihood;
  }
  const expected = sheets.map((sheet) => logLikelihoodOf(sheet, items, population.mean));
  assertClose(swept, expected.reduce((a, b) => a + b), 1e-5);
});
