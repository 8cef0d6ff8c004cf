// The items' likelihoods on a fixed, even grid of levels. On smooth, bell-shaped
// integrands this trapezoid rule converges exponentially (Trefethen and Weideman, 2014).
import { addTo, atMost, constant, ONE, sumOfLanes } from "../math/lanes";
import { log } from "../math/log";
import { Bank } from "./likelihood";
import { drawChances } from "./posterior";


@unmanaged
export class Grid {
  /** Nodes are four to a vector, and the vectors a multiple of four. A row is v128 [vectors]. */
  vectors: u32;
  items: u32;
  levels: usize; // v128 [vectors][skills], laid out like draws
  logPrior: usize; // a row
  tables: usize; // rows [items][log (1 − P), log P, P]
  /** v128 [items]: the share of each axis's resolution that one answer uses up. */
  resolution: usize;
  /**
   * Rows, or 0. The first is the log posterior of a student who gave each item's usual answer. Then for
   * each item comes what the other answer would add to that, and what no answer would.
   */
  differences: usize;
  usualAnswers: usize; // u8 [items]
}

const LARGEST_CHANCE = constant(1 - 1e-7);

export function gridTableBytes(items: u32, vectors: u32): f64 {
  return <f64>items * 3 * vectors * 16;
}


@inline
export function likelihoodRow(grid: Grid, item: u32, correct: u32): usize {
  return grid.tables + (3 * item + correct) * grid.vectors * 16;
}


@inline
export function chanceRow(grid: Grid, item: u32): usize {
  return likelihoodRow(grid, item, 2);
}


@inline
export function differenceRow(grid: Grid, item: u32, isUnanswered: u32): usize {
  return grid.differences + (1 + 2 * item + isUnanswered) * grid.vectors * 16;
}

export function fillGrid(grid: Grid, bank: Bank): void {
  const rowBytes = grid.vectors * 16;
  if (grid.differences) memory.copy(grid.differences, grid.logPrior, rowBytes);
  for (let item: u32 = 0; item < grid.items; item++) {
    const row = chanceRow(grid, item);
    drawChances(bank, item, grid.levels, grid.vectors, row);
    let total = f32x4.splat(0);
    for (let at = row; at < row + rowBytes; at += 16) {
      const chance = atMost(v128.load(at), LARGEST_CHANCE);
      v128.store(at - rowBytes, log(chance));
      v128.store(at - 2 * rowBytes, log(f32x4.sub(ONE, chance)));
      total = f32x4.add(total, chance);
    }
    if (grid.differences)
      fillDifferences(grid, item, u32(sumOfLanes(total) > <f32>grid.vectors * 2));
  }
}

function fillDifferences(grid: Grid, item: u32, usualAnswer: u32): void {
  store<u8>(grid.usualAnswers + item, usualAnswer);
  for (let offset: u32 = 0; offset < grid.vectors * 16; offset += 16) {
    const usual = v128.load(likelihoodRow(grid, item, usualAnswer) + offset);
    const other = v128.load(likelihoodRow(grid, item, 1 - usualAnswer) + offset);
    addTo(grid.differences + offset, usual);
    v128.store(differenceRow(grid, item, 0) + offset, f32x4.sub(other, usual));
    v128.store(differenceRow(grid, item, 1) + offset, f32x4.neg(usual));
  }
}
