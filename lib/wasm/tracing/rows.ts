// Lays out the parameters of assembly/tracing/layout.ts.
import type { Core, Region } from "../core.ts";

/** Floats at the head of a row, before its values. */
export const HEAD = 4;
/** Where the head of a skill's row says whether it gains. */
const GAINS = 3;
/** The factors that each skill has to itself. */
export const SKILL_FACTORS = 4;
/** Shared factors come four at a time, as the core's vectors do. */
export const FEWEST_FACTORS = 4;
export const MOST_FACTORS = 16;
/** Up to three outcomes under a leading 1, and whether the item was just asked. */
export const CONTEXTS = 32;

/** Runs of wrong answers in a skill have from 0 to 8. */
export const RUNS = 9;
/** The `Regimes` of assembly/tracing/layout.ts. */
export const REGIME_VALUES = 28;

export const TABLES = ["shared", "logMotion", "contexts", "skills", "items"] as const;
export type Table = typeof TABLES[number];

/** Each table's rows of values, one after another. Row 0 of `items` stands for any unknown item. */
export interface Tables extends Readonly<Record<Table, Float32Array>> {
  /** How many factors all skills share: a multiple of 4. */
  readonly factors: number;
  /** Constants, which no fit changes. */
  readonly regimes: Float32Array;
  /** The skills in which practice brings no gain. */
  readonly pinned?: Uint32Array;
}

/** The parts of a table's rows in their order, each with its length. */
export function partsOf(table: Table, factors: number): Readonly<Record<string, number>> {
  if (table === "logMotion") {
    const [own, shared] = [SKILL_FACTORS, factors];
    return {
      ...{ spread: own, gain: own, noise: own },
      ...{ skillStep: own, skillMinutes: own, skillDays: own, skillBetween: own },
      ...{ step: shared, minutes: shared, days: shared, between: shared },
      runs: 4 * RUNS,
    };
  }
  const item = { difficulty: 1, logSlope: 1, guess: 1, slip: 1, loadings: factors, past: 8 };
  const scales = { skillDifficulty: 1, logGain: 1, logForgetting: 1, logSpread: 1 };
  return table === "items" ? item : { ...item, growth: factors, ...scales };
}

/** For each value of a row, its part and its place within that. */
export function columnsOf(table: Table, factors: number): { part: string; place: number }[] {
  return Object.entries(partsOf(table, factors)).flatMap(([part, length]) =>
    Array.from({ length }, (_, place) => ({ part, place }))
  );
}

export function widthOf(table: Table, factors: number): number {
  return columnsOf(table, factors).length;
}

/** Where each part begins in a row. */
export function offsetsOf(table: Table, factors: number): Record<string, number> {
  const columns = columnsOf(table, factors);
  return Object.fromEntries(columns.map(({ part, place }, at) => [part, at - place]));
}

export function eachTable<T>(make: (table: Table) => T): Record<Table, T> {
  return Object.fromEntries(TABLES.map((table) => [table, make(table)])) as Record<Table, T>;
}

/** One table in the core's memory. */
export interface Rows {
  readonly pointer: number;
  readonly count: number;
  /** Values in a row. */
  readonly width: number;
}

export function rowAddress({ pointer, width }: Rows, row: number): number {
  return pointer + 4 * row * (HEAD + width);
}

export interface LaidModel {
  readonly struct: number;
  readonly rows: Readonly<Record<Table, Rows>>;
  /** All the tables together. */
  readonly region: Region<Float32Array>;
}

export function layOutModel(
  core: Core<{ refreshMotion(model: number): void }>,
  tables: Tables,
): LaidModel {
  const shapes = eachTable((table) => {
    const width = widthOf(table, tables.factors);
    return { width, count: tables[table].length / width };
  });
  const floats = Object.values(shapes).map(({ count, width }) => count * (HEAD + width));
  const region = core.allocate(Float32Array, floats.reduce((total, each) => total + each));
  const view = region.view();
  let cell = 0;
  const rows = eachTable((table) => {
    const [{ count, width }, values] = [shapes[table], tables[table]];
    const pointer = region.pointer + 4 * cell;
    for (let row = 0; row < count; row++) {
      cell += HEAD;
      for (let at = row * width; at < (row + 1) * width; at++) view[cell++] = values[at];
    }
    return { pointer, count, width };
  });
  const gainsAt = (skill: number): number =>
    (rowAddress(rows.skills, skill) - region.pointer) / 4 + GAINS;
  for (let skill = 0; skill < rows.skills.count; skill++) view[gainsAt(skill)] = 1;
  for (const skill of tables.pinned ?? []) view[gainsAt(skill)] = 0;
  const struct = core.struct([
    4 * tables.factors,
    rows.shared.pointer,
    rows.logMotion.pointer,
    core.allocate(Float32Array, rows.logMotion.width).pointer,
    rows.contexts.pointer,
    rows.items.pointer,
    core.copy(Float32Array, tables.regimes).pointer,
  ]);
  core.kernels.refreshMotion(struct);
  return { struct, rows, region };
}

/** The values of whatever mirrors the rows `offset` bytes on. */
export function readRows(
  core: Core<unknown>,
  { pointer, count, width }: Rows,
  offset: number,
): Float32Array {
  const from = new Float32Array(core.memory.buffer, pointer + offset);
  const values = new Float32Array(count * width);
  for (let row = 0, cell = HEAD; row < count; row++, cell += HEAD) {
    for (let at = row * width; at < (row + 1) * width; at++) values[at] = from[cell++];
  }
  return values;
}
