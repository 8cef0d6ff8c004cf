// One student's posterior as weights on a fixed, even grid of levels. On smooth, bell-shaped
// integrands this trapezoid rule converges exponentially (Trefethen and Weideman, 2014).
import { exp } from "../math/exp";
import {
  atLeast,
  atMost,
  constant,
  largestLane,
  multiplyAdd,
  ONE,
  sumOfLanes,
  sumsOfFour,
} from "../math/lanes";
import { log } from "../math/log";
import { Answers, Bank } from "./likelihood";
import { drawChances } from "./posterior";


@unmanaged
export class Grid {
  /** Nodes are four to a vector, and the vectors a multiple of four. */
  vectors: u32;
  levels: usize; // v128 [vectors][skills], laid out like draws
  logPrior: usize; // v128 [vectors]
  tables: usize; // v128 [items][log (1 − P), log P, P][vectors]
  /** v128 [items]: the share of each axis's resolution that one answer uses up. */
  resolution: usize;
}

const LARGEST_CHANCE = constant(1 - 1e-7);

export function gridTableBytes(items: u32, vectors: u32): f64 {
  return <f64>items * 3 * vectors * 16;
}


@inline
function chanceRow(grid: Grid, item: u32): usize {
  return grid.tables + (3 * item + 2) * grid.vectors * 16;
}

/** The row of the tables that has an answer's log likelihoods. */
@inline
function rowOf(cells: usize, at: u32): u32 {
  const cell = load<u32>(cells + at * 4);
  return 3 * (cell >> 8) + ((cell >> 4) & 1);
}

export function fillGrid(grid: Grid, bank: Bank, items: u32): void {
  const rowBytes = grid.vectors * 16;
  for (let item: u32 = 0; item < items; item++) {
    const row = chanceRow(grid, item);
    drawChances(bank, item, grid.levels, grid.vectors, row);
    for (let at = row; at < row + rowBytes; at += 16) {
      const chance = atMost(v128.load(at), LARGEST_CHANCE);
      v128.store(at - rowBytes, log(chance));
      v128.store(at - 2 * rowBytes, log(f32x4.sub(ONE, chance)));
    }
  }
}

/**
 * Writes each node's share of the posterior, prior · Π P(answer)^weight, to `shares`, v128 [vectors].
 * Returns false instead if the record could make the posterior too narrow for the grid.
 */
export function weighNodes(grid: Grid, answers: Answers, student: u32, shares: usize): bool {
  const first = load<u32>(answers.firstCell + student * 4);
  const end = load<u32>(answers.firstCell + student * 4, 4);
  const cells = answers.cells;
  const weights = answers.weights;
  const rowBytes = grid.vectors * 16;
  let resolution = f32x4.splat(0);
  for (let at = first; at < end; at++) {
    const weight = weights ? v128.load(weights + at * 16) : ONE;
    resolution = multiplyAdd(
      weight,
      v128.load(grid.resolution + (load<u32>(cells + at * 4) >> 8) * 16),
      resolution,
    );
  }
  if (v128.any_true(f32x4.gt(resolution, ONE))) return false;

  let highest = f32x4.splat(-f32.MAX_VALUE);
  for (let offset: u32 = 0; offset < rowBytes; offset += 64) {
    const tables = grid.tables + offset;
    let a = v128.load(grid.logPrior + offset);
    let b = v128.load(grid.logPrior + offset, 16);
    let c = v128.load(grid.logPrior + offset, 32);
    let d = v128.load(grid.logPrior + offset, 48);
    for (let at = first; !weights && at < end; at++) {
      const row = tables + rowOf(cells, at) * rowBytes;
      a = f32x4.add(v128.load(row), a);
      b = f32x4.add(v128.load(row, 16), b);
      c = f32x4.add(v128.load(row, 32), c);
      d = f32x4.add(v128.load(row, 48), d);
    }
    for (let at = first; weights && at < end; at++) {
      const row = tables + rowOf(cells, at) * rowBytes;
      const weight = v128.load(weights + at * 16);
      a = multiplyAdd(weight, v128.load(row), a);
      b = multiplyAdd(weight, v128.load(row, 16), b);
      c = multiplyAdd(weight, v128.load(row, 32), c);
      d = multiplyAdd(weight, v128.load(row, 48), d);
    }
    v128.store(shares + offset, a);
    v128.store(shares + offset, b, 16);
    v128.store(shares + offset, c, 32);
    v128.store(shares + offset, d, 48);
    highest = atLeast(highest, atLeast(atLeast(a, b), atLeast(c, d)));
  }
  highest = largestLane(highest);
  let total = f32x4.splat(0);
  for (let at = shares; at < shares + rowBytes; at += 16) {
    const share = exp(f32x4.sub(v128.load(at), highest));
    v128.store(at, share);
    total = f32x4.add(total, share);
  }
  const scale = f32x4.splat(1 / sumOfLanes(total));
  for (let at = shares; at < shares + rowBytes; at += 16) {
    v128.store(at, f32x4.mul(v128.load(at), scale));
  }
  return true;
}

/** `drawMoments` for weighted nodes. */
export function gridMoments(grid: Grid, skills: u32, shares: usize, moments: usize): void {
  const end = shares + grid.vectors * 16;
  for (let k: u32 = 0; k < skills; k++) {
    let sum = f32x4.splat(0);
    for (let at = shares, level = grid.levels + k * 16; at < end; at += 16, level += skills * 16) {
      sum = multiplyAdd(v128.load(at), v128.load(level), sum);
    }
    const mean = f32x4.splat(sumOfLanes(sum));
    let squares = f32x4.splat(0);
    let cubes = squares;
    for (let at = shares, level = grid.levels + k * 16; at < end; at += 16, level += skills * 16) {
      const deviation = f32x4.sub(v128.load(level), mean);
      const square = f32x4.mul(v128.load(at), f32x4.mul(deviation, deviation));
      squares = f32x4.add(squares, square);
      cubes = multiplyAdd(square, deviation, cubes);
    }
    v128.store(moments + k * 16, sumsOfFour(sum, squares, cubes, sum));
  }
}

/** P(correct) on one item, averaged over the nodes. */
export function gridChance(grid: Grid, item: u32, shares: usize): f64 {
  const row = chanceRow(grid, item);
  let sum = f32x4.splat(0);
  for (let offset: u32 = 0; offset < grid.vectors * 16; offset += 16) {
    sum = multiplyAdd(v128.load(shares + offset), v128.load(row + offset), sum);
  }
  return sumOfLanes(sum);
}

/** `leftOutChance` for weighted nodes. */
export function gridLeftOutChance(
  grid: Grid,
  item: u32,
  right: bool,
  weight: f32,
  shares: usize,
): f32 {
  const rowBytes = grid.vectors * 16;
  const row = chanceRow(grid, item);
  const logLikelihoods = row - (right ? 1 : 2) * rowBytes;
  let weighted = f32x4.splat(0);
  let total = weighted;
  for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
    const inverse = exp(f32x4.mul(f32x4.splat(-weight), v128.load(logLikelihoods + offset)));
    const importance = f32x4.mul(v128.load(shares + offset), inverse);
    weighted = multiplyAdd(importance, v128.load(row + offset), weighted);
    total = f32x4.add(total, importance);
  }
  return sumOfLanes(weighted) / sumOfLanes(total);
}
