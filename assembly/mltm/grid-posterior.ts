// One student's posterior as weights on a grid's nodes.
import { exp } from "../math/exp";
import {
  atLeast,
  constant,
  largestLane,
  multiplyAdd,
  ONE,
  sumOfLanes,
  sumsOfFour,
} from "../math/lanes";
import { chanceRow, differenceRow, Grid, likelihoodRow } from "./grid";
import { Answers } from "./likelihood";


@unmanaged
export class GridPosterior {
  /** A row: at first the log posterior, and then for each live vector its nodes' shares, over `scale`. */
  shares: usize;
  /** u32 [vectors]: the offsets in a row of the vectors whose shares are not negligible. */
  live: usize;
  /** `gridRoomBytes`: the addresses of rows to add up, and a byte for each item. */
  room: usize;
  liveCount: u32;
  scale: f32;
}

/** Rows are added at most this many at a time. */
const RUN: u32 = 512;
/** A node whose log posterior is this far below the highest has under a millionth of its share. */
const NEGLIGIBLE = constant(14);

export function gridRoomBytes(): u32 {
  return RUN * 4 + RUN / 2;
}

/**
 * Finds each node's share of prior · Π P(answer)^weight. Returns false instead if the record could make
 * the posterior too narrow for the grid.
 */
export function weighNodes(
  posterior: GridPosterior,
  grid: Grid,
  answers: Answers,
  student: u32,
): bool {
  const firstCell = load<u32>(answers.firstCell + student * 4);
  const count = load<u32>(answers.firstCell + student * 4, 4) - firstCell;
  const first = answers.cells + firstCell * 4;
  const end = first + count * 4;
  const weights = answers.weights ? answers.weights + firstCell * 16 : 0;
  const resolutions = grid.resolution;
  let resolution = f32x4.splat(0);
  for (let at = first; at < end; at += 4) {
    const own = v128.load(resolutions + (load<u32>(at) >> 8) * 16);
    resolution = f32x4.add(
      resolution,
      weights ? f32x4.mul(own, v128.load(weights + (at - first) * 4)) : own,
    );
  }
  if (v128.any_true(f32x4.gt(resolution, ONE))) return false;

  let highest: v128;
  if (weights) highest = addAnswers(posterior, grid, first, end, weights);
  else if (isNearlyWhole(grid, count)) highest = addDifferences(posterior, grid, first, end);
  else highest = addAnswers(posterior, grid, first, end, 0);
  exponentiate(posterior, grid.vectors * 16, largestLane(highest));
  return true;
}

/** Whether a record has fewer differences from the usual answers, as a rule, than it has answers. */
@inline
function isNearlyWhole(grid: Grid, count: u32): bool {
  return grid.differences != 0 && 2 * grid.items < min(3 * count, RUN) && count <= grid.items;
}

// The next three write the log posterior to `shares`, and return each lane's highest.

function addAnswers(
  posterior: GridPosterior,
  grid: Grid,
  cell: usize,
  end: usize,
  weights: usize,
): v128 {
  const rows = posterior.room;
  const tables = grid.tables;
  const rowBytes = grid.vectors * 16;
  let start = grid.logPrior;
  let highest: v128;
  do {
    let next = rows;
    for (const last = min(end, cell + RUN * 4); cell < last; cell += 4, next += 4) {
      const own = load<u32>(cell);
      store<u32>(next, tables + (3 * (own >> 8) + ((own >> 4) & 1)) * rowBytes);
    }
    if (weights) {
      highest = addRows(posterior.shares, start, rowBytes, rows, next, weights, true);
      weights += RUN * 16;
    } else highest = addRows(posterior.shares, start, rowBytes, rows, next, 0, false);
    start = posterior.shares;
  } while (cell < end);
  return highest;
}

function addDifferences(posterior: GridPosterior, grid: Grid, cell: usize, end: usize): v128 {
  const rows = posterior.room;
  const isAnswered = rows + RUN * 4;
  let next = rows;
  // A row that is not wanted is written over, which is quicker than a branch that cannot be foreseen.
  for (; cell < end; cell += 4) {
    const item = load<u32>(cell) >> 8;
    const correct = (load<u32>(cell) >> 4) & 1;
    const isRepeat = <u32>load<u8>(isAnswered + item);
    store<u8>(isAnswered + item, 1);
    store<u32>(next, isRepeat ? likelihoodRow(grid, item, correct) : differenceRow(grid, item, 0));
    next += 4 * (isRepeat | (correct ^ load<u8>(grid.usualAnswers + item)));
  }
  for (let item: u32 = 0; item < grid.items; item++) {
    store<u32>(next, differenceRow(grid, item, 1));
    next += 4 - 4 * <u32>load<u8>(isAnswered + item);
    store<u8>(isAnswered + item, 0);
  }
  return addRows(posterior.shares, grid.differences, grid.vectors * 16, rows, next, 0, false);
}

/** Adds the rows whose addresses are in [first, end) to the row `start`. */
@inline
function addRows(
  shares: usize,
  start: usize,
  rowBytes: u32,
  first: usize,
  end: usize,
  weights: usize,
  isWeighted: bool,
): v128 {
  let highest = f32x4.splat(-f32.MAX_VALUE);
  for (let offset: u32 = 0; offset < rowBytes; offset += 64) {
    let a = v128.load(start + offset);
    let b = v128.load(start + offset, 16);
    let c = v128.load(start + offset, 32);
    let d = v128.load(start + offset, 48);
    for (let at = first; at < end; at += 4) {
      const row = load<u32>(at) + offset;
      const weight = isWeighted ? v128.load(weights + (at - first) * 4) : ONE;
      d = addTimes(d, v128.load(row, 48), weight, isWeighted);
      c = addTimes(c, v128.load(row, 32), weight, isWeighted);
      b = addTimes(b, v128.load(row, 16), weight, isWeighted);
      a = addTimes(a, v128.load(row), weight, isWeighted);
    }
    v128.store(shares + offset, a);
    v128.store(shares + offset, b, 16);
    v128.store(shares + offset, c, 32);
    v128.store(shares + offset, d, 48);
    highest = atLeast(highest, atLeast(atLeast(a, b), atLeast(c, d)));
  }
  return highest;
}


@inline
function addTimes(sum: v128, value: v128, weight: v128, isWeighted: bool): v128 {
  return f32x4.add(sum, isWeighted ? f32x4.mul(weight, value) : value);
}

function exponentiate(posterior: GridPosterior, rowBytes: u32, highest: v128): void {
  const shares = posterior.shares;
  const live = posterior.live;
  const floor = f32x4.sub(highest, NEGLIGIBLE);
  let end = live;
  for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
    store<u32>(end, offset);
    end += 4 * u32(v128.any_true(f32x4.gt(v128.load(shares + offset), floor)));
  }
  let total = f32x4.splat(0);
  for (let at = live, to = shares; at < end; at += 4, to += 16) {
    const share = exp(f32x4.sub(v128.load(shares + load<u32>(at)), highest));
    v128.store(to, share);
    total = f32x4.add(total, share);
  }
  posterior.liveCount = <u32>(end - live) / 4;
  posterior.scale = 1 / sumOfLanes(total);
}

/** Σ share · value over the nodes, where `values` has a vector in every `stride` of them. */
@inline
function meanOf(posterior: GridPosterior, values: usize, stride: u32): f32 {
  const end = posterior.live + posterior.liveCount * 4;
  let sum = f32x4.splat(0);
  for (let at = posterior.live, share = posterior.shares; at < end; at += 4, share += 16) {
    sum = multiplyAdd(v128.load(share), v128.load(values + load<u32>(at) * stride), sum);
  }
  return posterior.scale * sumOfLanes(sum);
}

/** `drawMoments` for weighted nodes. */
export function gridMoments(
  posterior: GridPosterior,
  grid: Grid,
  skills: u32,
  moments: usize,
): void {
  const end = posterior.live + posterior.liveCount * 4;
  for (let k: u32 = 0; k < skills; k++) {
    const levels = grid.levels + k * 16;
    const mean = meanOf(posterior, levels, skills);
    let squares = f32x4.splat(0);
    let cubes = squares;
    for (let at = posterior.live, share = posterior.shares; at < end; at += 4, share += 16) {
      const deviation = f32x4.sub(v128.load(levels + load<u32>(at) * skills), f32x4.splat(mean));
      const square = f32x4.mul(v128.load(share), f32x4.mul(deviation, deviation));
      squares = f32x4.add(squares, square);
      cubes = multiplyAdd(square, deviation, cubes);
    }
    const sums = f32x4.mul(
      sumsOfFour(squares, squares, cubes, cubes),
      f32x4.splat(posterior.scale),
    );
    v128.store(moments + k * 16, f32x4.replace_lane(sums, 0, mean));
  }
}

/** P(correct) on one item, averaged over the nodes. */
export function gridChance(posterior: GridPosterior, grid: Grid, item: u32): f64 {
  return meanOf(posterior, chanceRow(grid, item), 1);
}

/** `leftOutChance` for weighted nodes. */
export function gridLeftOutChance(
  posterior: GridPosterior,
  grid: Grid,
  item: u32,
  right: bool,
  weight: f32,
): f32 {
  const row = chanceRow(grid, item);
  const logLikelihoods = likelihoodRow(grid, item, u32(right));
  const end = posterior.live + posterior.liveCount * 4;
  let weighted = f32x4.splat(0);
  let total = weighted;
  for (let at = posterior.live, share = posterior.shares; at < end; at += 4, share += 16) {
    const offset = load<u32>(at);
    const inverse = exp(f32x4.mul(f32x4.splat(-weight), v128.load(logLikelihoods + offset)));
    const importance = f32x4.mul(v128.load(share), inverse);
    weighted = multiplyAdd(importance, v128.load(row + offset), weighted);
    total = f32x4.add(total, importance);
  }
  return sumOfLanes(weighted) / sumOfLanes(total);
}
