import type { Interval, SkillModel } from "../../models/model.ts";
import { type Notice, type Noticed, noticed } from "../../notices/notice.ts";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import type { ValuesOf } from "../../settings/setting.ts";
import { sixDigits } from "../../text/decimal.ts";
import type { Text } from "../../text/message.ts";
import type { TableCache } from "./cache.ts";

/** null is a value that the model cannot give. */
export type Cell = string | number | null;
export type Rows = Iterable<readonly Cell[]>;

export interface ModelTable extends Noticed {
  readonly columns: readonly string[];
  /** It can be read once. */
  readonly rows: Rows;
}

export type TableOptions = ValuesOf<typeof REVIEW_SETTINGS>;

export interface TableSource<M extends SkillModel = SkillModel> {
  /** What the table holds, in a line. */
  readonly holds: string;
  readonly takesDate?: boolean;
  /** Why this model has no such table, if it has none. */
  whyNot?(model: M, options: TableOptions): Text | undefined;
  make(model: M, options: TableOptions, cache: TableCache): ModelTable;
}

/** A fixed heading, or a skill's name. */
export type Heading = string | { readonly skill: string };

export function skillHeadings({ skills }: SkillModel): Heading[] {
  return skills.map((skill) => ({ skill }));
}

/** A skill that is named like a fixed column gives way, as "decision (skill)". */
function distinct(headings: readonly Heading[]): string[] {
  return headings.map((heading) => {
    if (typeof heading === "string") return heading;
    return headings.includes(heading.skill) ? `${heading.skill} (skill)` : heading.skill;
  });
}

/** Rows are made as they are read, so a large table needs little memory. */
export function table(
  headings: readonly Heading[],
  rows: Rows,
  notices: readonly Notice[] = [],
): ModelTable {
  function* tidied(): Rows {
    for (const row of rows) yield row.map(tidy);
  }
  return { columns: distinct(headings), rows: tidied(), ...noticed(notices) };
}

/** A row by its columns' names, in their order. A value that is undefined is an empty cell. */
export type Fields = Readonly<Record<string, Cell | undefined>>;

/** For a table with at least one row, all with the same fields. */
export function fieldTable(records: Iterable<Fields>, notices?: readonly Notice[]): ModelTable {
  const all = records[Symbol.iterator]();
  let next = all.next();
  function* rows(): Rows {
    for (; !next.done; next = all.next()) {
      yield Object.values(next.value).map((cell) => cell ?? null);
    }
  }
  return table(Object.keys(next.value ?? {}), rows(), notices);
}

/** An estimate under `name`, and the ends of its interval under `low` and `high`, after any prefix. */
export function withInterval(
  name: string,
  measure?: Partial<Record<keyof Interval, number | null>> | null,
  prefix = "",
): Fields {
  return {
    [name]: measure?.estimate,
    [`${prefix}low`]: measure?.low,
    [`${prefix}high`]: measure?.high,
  };
}

export function tidy<T>(cell: T | number): T | number {
  return typeof cell === "number" ? sixDigits(cell) : cell;
}
