// One student's posterior against fixed items, as draws, and what is computed from the draws.
import { exp } from "../math/exp";
import { log } from "../math/log";
import { atLeast, constant, multiplyAdd, ONE, sumOfLanes, sumsOfFour } from "../math/lanes";
import { chainBytes, moveChain, placeChain } from "./chain";
import {
  Answers,
  Bank,
  conjunction,
  itemAt,
  LEVEL_BYTES,
  Link,
  linkFactor,
  SMALLEST_PRODUCT,
  Workspace,
} from "./likelihood";
import { addGradient, ChanceRows, fillRecord, Record, rowOf } from "./record";

const SMALLEST_LIKELIHOOD = constant(1e-7);

/** Short enough that a small change in the answers makes only a small change in the draws. */
const STRIDE: f32 = 0.35;

/** What one thread needs to draw posteriors. */
@unmanaged
export class Sampler {
  bank: Bank;
  work: Workspace;
  chain: usize;
  draws: usize; // v128 [mostSteps][levels]
  mostSteps: u32;
  noise: usize; // from `fillNoise`, for warmUp + mostSteps steps
  /** Steps that a chain takes before its draws are kept. */
  warmUp: u32;
  chances: ChanceRows;
  record: Record;
}

/**
 * Runs four chains for one student, and returns how many steps it wrote to the sampler's `draws`
 * and `chances`. Every student gets the same noise, so equal answers give equal draws.
 */
export function drawPosterior(sampler: Sampler, answers: Answers, student: u32): u32 {
  const bank = sampler.bank;
  const work = sampler.work;
  const chain = sampler.chain;
  const chances = sampler.chances;
  const first = load<u32>(answers.firstCell + student * 4);
  const end = load<u32>(answers.firstCell + student * 4, 4);
  const cells = end - first;
  // A long record has a narrow posterior, which fewer draws describe as well.
  const kept = min(sampler.mostSteps, cells <= 128 ? u32.MAX_VALUE : cells <= 512 ? 48 : 24);
  const warmUp = sampler.warmUp;
  const record = sampler.record;
  const general = work.levels + bank.levels * LEVEL_BYTES + 32;
  const isWhole = fillRecord(record, bank, answers, first, end, work.levels, chances) == end;
  let draws = sampler.draws;
  memory.fill(chain, 0, chainBytes(bank.coordinates));
  for (let step: u32 = 0; step < warmUp + kept; step++) {
    placeChain(bank, chain, work);
    if (step >= warmUp) {
      for (let k: u32 = 0; k < bank.levels; k++, draws += 16) {
        v128.store(draws, v128.load(work.levels + k * LEVEL_BYTES));
      }
    }
    if (step < warmUp) v128.store(general, f32x4.splat(0));
    for (let at = first; at < end;) {
      at = isWhole ? end : fillRecord(record, bank, answers, at, end, work.levels, chances);
      if (step < warmUp) addGradient(record, general, 0, true);
      else addGradient(record, general, step - warmUp, false);
    }
    // A step that kept following the position would bias the draws.
    const adaptation: f32 = step < warmUp ? 2 / <f32>(step + 2) : 0;
    const noise = sampler.noise + step * bank.coordinates * 16;
    moveChain(bank, chain, work, STRIDE, adaptation, noise);
  }
  memory.fill(chances.items, 0xff, chances.count * 4);
  for (let at = first; at < end; at++) {
    const item = load<u32>(answers.cells + at * 4) >> 8;
    store<u32>(chances.items + rowOf(chances, item) * 4, item);
  }
  return kept;
}

/** Where P(correct) on an item is for every draw, v128 [kept]. The chains leave an answered item's. */
export function chancesOn(sampler: Sampler, item: u32, kept: u32): usize {
  const chances = sampler.chances;
  const holder = chances.items + rowOf(chances, item) * 4;
  const row = chances.rows + rowOf(chances, item) * chances.rowBytes;
  if (load<u32>(holder) != item) drawChances(sampler.bank, item, sampler.draws, kept, row);
  store<u32>(holder, item);
  return row;
}

/** Writes f32 [skills][mean, variance, third central moment, unused] to `moments`. */
export function drawMoments(bank: Bank, draws: usize, kept: u32, moments: usize): void {
  const stride = bank.levels * 16;
  const share = f32x4.splat(1 / (4 * <f32>kept));
  const end = draws + kept * stride;
  for (let k: u32 = 0; k < bank.skills; k++) {
    let sum = f32x4.splat(0);
    for (let at = draws + k * 16; at < end; at += stride) sum = f32x4.add(sum, v128.load(at));
    const mean = f32x4.mul(f32x4.splat(sumOfLanes(sum)), share);
    let squares = f32x4.splat(0);
    let cubes = f32x4.splat(0);
    for (let at = draws + k * 16; at < end; at += stride) {
      const deviation = f32x4.sub(v128.load(at), mean);
      const square = f32x4.mul(deviation, deviation);
      squares = f32x4.add(squares, square);
      cubes = multiplyAdd(square, deviation, cubes);
    }
    v128.store(moments + k * 16, f32x4.mul(sumsOfFour(sum, squares, cubes, sum), share));
  }
}

/** Writes P(correct) on one item for every draw to `chances`, v128 [kept]. */
export function drawChances(bank: Bank, index: u32, draws: usize, kept: u32, chances: usize): void {
  const item = itemAt(bank.items, index);
  const end = chances + kept * 16;
  const stride = bank.levels * 16;
  for (let at = chances; at < end; at += 16) v128.store(at, ONE);
  // A link at a time, whose parameters then stay in registers.
  for (let own = item.firstLink, last = own + item.linkCount; own < last; own++) {
    const link = changetype<Link>(bank.links + own * 16);
    const slope = f32x4.splat(link.slope);
    const difficulty = f32x4.splat(link.difficulty);
    const shut = f32x4.splat(1 - link.gate);
    for (let at = chances, theta = draws + link.level * 16; at < end; at += 16, theta += stride) {
      const factor = linkFactor(v128.load(theta), slope, difficulty, shut);
      v128.store(at, f32x4.mul(v128.load(at), factor));
    }
  }
  const span = f32x4.splat(item.span);
  const guess = f32x4.splat(item.guess);
  for (let at = chances; at < end; at += 16) {
    v128.store(at, multiplyAdd(atLeast(v128.load(at), SMALLEST_PRODUCT), span, guess));
  }
}

/** P(correct) on one item, averaged over the draws. */
export function meanChance(bank: Bank, index: u32, draws: usize, kept: u32): f64 {
  const item = itemAt(bank.items, index);
  // The guess is added last, so that it does not round away what the skills contribute.
  let sum: f64 = 0;
  for (let step: u32 = 0; step < kept; step++, draws += bank.levels * 16) {
    sum += sumOfLanes(conjunction(bank.links, item, draws));
  }
  return item.guess + (item.span * sum) / (4 * <f64>kept);
}

/**
 * P(correct) on an item that the student answered, as if that answer were unknown: dividing each
 * draw's weight by the answer's likelihood takes it out of the posterior again (Gelfand, Dey and
 * Chang, 1992). With L the answer's likelihood in a draw, it is Σ P · L^−weight / Σ L^−weight.
 */
export function leftOutChance(chances: usize, kept: u32, right: bool, weight: f32): f32 {
  let weighted = f32x4.splat(0);
  let total = f32x4.splat(0);
  for (let at = chances, end = chances + kept * 16; at < end; at += 16) {
    const chance = v128.load(at);
    const likelihood = atLeast(right ? chance : f32x4.sub(ONE, chance), SMALLEST_LIKELIHOOD);
    const importance =
      weight == 1
        ? f32x4.div(ONE, likelihood)
        : exp(f32x4.mul(f32x4.splat(-weight), log(likelihood)));
    weighted = multiplyAdd(importance, chance, weighted);
    total = f32x4.add(total, importance);
  }
  return sumOfLanes(weighted) / sumOfLanes(total);
}
