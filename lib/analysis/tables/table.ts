import type { SkillModel } from "../../models/model.ts";
import { type Notice, type Noticed, noticed } from "../../notices/notice.ts";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import type { ValuesOf } from "../../settings/setting.ts";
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

/** Drops the digits that single precision never had. */
export function tidy<T>(cell: T | number): T | number {
  return typeof cell === "number" && !Number.isInteger(cell) ? Number(cell.toPrecision(6)) : cell;
}
