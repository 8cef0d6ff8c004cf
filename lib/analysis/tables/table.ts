import type { SkillModel } from "../../models/model.ts";
import type { Passes } from "./passes.ts";

/** null is a value that the model cannot give. */
export type Cell = string | number | null;
export type Rows = Iterable<readonly Cell[]>;

export interface ModelTable {
  readonly columns: readonly string[];
  /** It can be read once. */
  readonly rows: Rows;
  readonly warnings: readonly string[];
}

export interface TableOptions {
  /** The share of the marks that counts as mastery, above 0 and below 1. */
  readonly cut?: number;
  /** For a model of learning, the day on which to say what students will have kept. */
  readonly date?: string;
}

export interface TableSource<M extends SkillModel = SkillModel> {
  /** What the table holds, in a line. */
  readonly holds: string;
  readonly takesDate?: boolean;
  /** Why this model has no such table, if it has none. */
  whyNot?(model: M, options: TableOptions): string | undefined;
  make(model: M, options: TableOptions, passes: Passes): ModelTable;
}

/** Rows are made as they are read, so a large table needs little memory. */
export function table(
  columns: readonly string[],
  rows: Rows,
  warnings: readonly string[] = [],
): ModelTable {
  function* tidied(): Rows {
    for (const row of rows) yield row.map(tidy);
  }
  return { columns, rows: tidied(), warnings };
}

/** Drops the digits that single precision never had. */
export function tidy<T>(cell: T | number): T | number {
  return typeof cell === "number" && !Number.isInteger(cell) ? Number(cell.toPrecision(6)) : cell;
}
