// Choosing the items from which some scores are best predicted. With A the covariances of the
// items' marks and those targets, sweeping A on a set of items (Goodnight, 1979) leaves what that
// set does not explain. So an item j would explain A_jt² / A_jj more of a target t.
import { mean, meanProduct, sum } from "../../statistics/moments.ts";
import type { DrawnItem } from "./students.ts";

/** Items that are taken together or not at all. */
export type Unit = readonly number[];

/** What is to be predicted, for each drawn student. */
export interface Target {
  readonly expected: Float64Array;
  /** For marks that are earned, and so share the items' own luck: each item's weight in them. */
  readonly weights?: readonly number[];
}

const MOST_EXCHANGE_PASSES = 10;
/** Keeps the logarithm finite while nothing of a target is explained. */
const LEAST_EXPLAINED = 0.01;
/** Keeps an item that has one outcome for everybody from dividing by zero. */
const LEAST_VARIANCE = 1e-6;

/**
 * The units, `count` items in all, that most raise the product of the targets' explained shares, so
 * that none is given up for another. It adds the best unit until full, and then tries exchanges.
 * Each of the sets in `covered` gets an item, as far as there is room.
 */
export function chooseUnits(
  items: readonly DrawnItem[],
  targets: readonly Target[],
  units: readonly Unit[],
  count: number,
  covered: readonly (readonly number[])[] = [],
): Unit[] {
  const matrix = covariances(items, targets);
  const chosen: Unit[] = [];
  const unchosen = (): Unit[] => units.filter((unit) => !chosen.includes(unit));
  const add = (rivals: readonly Unit[], kept: readonly Unit[]): Unit => {
    const taken = new Set(kept.flat());
    const lacking = covered.filter((set) => !set.some((item) => taken.has(item)));
    const fills = rivals.map((unit) =>
      lacking.filter((set) => unit.some((item) => set.includes(item))).length
    );
    const most = Math.max(...fills);
    return addBest(matrix, targets.length, rivals.filter((_, at) => fills[at] === most));
  };
  for (let room = count; room > 0; room -= chosen.at(-1)!.length) {
    const left = unchosen();
    const sizes = [...new Set(left.map(({ length }) => length))].filter((size) => {
      const others = left.toSpliced(left.findIndex(({ length }) => length === size), 1);
      return attainable(others, room)[room - size];
    });
    chosen.push(
      add(left.filter(({ length }) => sizes.includes(length)), chosen),
    );
  }
  for (let pass = 0, changed = true; changed && pass < MOST_EXCHANGE_PASSES; pass++) {
    changed = false;
    chosen.forEach((unit, at) => {
      for (const item of unit) sweep(matrix, item);
      const rivals = unchosen().filter(({ length }) => length === unit.length);
      chosen[at] = add([unit, ...rivals], chosen.toSpliced(at, 1));
      changed ||= chosen[at] !== unit;
    });
  }
  return chosen;
}

/** For each number of items up to `most`, whether some of the units have that many together. */
export function attainable(units: readonly Unit[], most: number): boolean[] {
  const totals = Array.from({ length: most + 1 }, (_, total) => total === 0);
  for (const { length } of units) {
    for (let total = most; total >= length; total--) totals[total] ||= totals[total - length];
  }
  return totals;
}

/** Sweeps the unit that gains most for each of its items. The targets are the matrix's last rows. */
function addBest(matrix: Float64Array[], targets: number, units: readonly Unit[]): Unit {
  const own = Array.from({ length: targets }, (_, at) => matrix.length - targets + at);
  const worth = (unexplained: number): number => Math.log(1 - unexplained + LEAST_EXPLAINED);
  const gains = units.map((unit) =>
    sum(own.map((target) => {
      const rows = [...unit, target];
      const part = rows.map((row) => Float64Array.from(rows, (column) => matrix[row][column]));
      for (const at of unit.keys()) sweep(part, at);
      return worth(part.at(-1)!.at(-1)!) - worth(matrix[target][target]);
    })) / unit.length
  );
  const best = units[gains.indexOf(Math.max(...gains))];
  for (const item of best) sweep(matrix, item);
  return best;
}

/** In place. Sweeping twice on one pivot undoes it. */
function sweep(matrix: Float64Array[], pivot: number): void {
  const line = matrix[pivot];
  const divisor = line[pivot];
  for (let column = 0; column < line.length; column++) line[column] /= divisor;
  for (const row of matrix) {
    if (row === line) continue;
    const factor = row[pivot];
    for (let column = 0; column < row.length; column++) row[column] -= factor * line[column];
    row[pivot] = -factor / divisor;
  }
  line[pivot] = 1 / divisor;
}

/** Of the items' shares of marks, and then of the targets, each scaled to a variance of 1. */
function covariances(
  items: readonly DrawnItem[],
  targets: readonly Target[],
): Float64Array[] {
  const columns = [...items, ...targets].map(({ expected }) => {
    const middle = mean(expected);
    return expected.map((value) => value - middle);
  });
  const matrix = columns.map(() => new Float64Array(columns.length));
  columns.forEach((values, row) => {
    for (let column = 0; column <= row; column++) {
      matrix[row][column] = matrix[column][row] = meanProduct(values, columns[column]);
    }
  });
  items.forEach(({ noise }, item) => matrix[item][item] += noise + LEAST_VARIANCE);
  targets.forEach(({ weights = [] }, at) => {
    const own = items.length + at;
    weights.forEach((weight, item) => {
      matrix[own][item] = matrix[item][own] += weight * items[item].noise;
      matrix[own][own] += weight * weight * items[item].noise;
    });
    const spread = Math.sqrt(matrix[own][own]) || 1;
    for (const other of matrix.keys()) {
      matrix[own][other] /= spread;
      matrix[other][own] /= spread;
    }
  });
  return matrix;
}
