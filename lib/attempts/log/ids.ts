import { CellCache } from "../../tables/cell-cache.ts";
import { type Row, tidy } from "../../tables/row.ts";
import { stemOf } from "../../tables/file-names.ts";
import { counted, quoted } from "../../text/wording.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { studentKey } from "../views/records.ts";

export const NO_ID = -1;
/** A question's whole text may be its id. */
const LONGEST_ID = 32_767;
/** Stands between the cells of an id that takes several columns. */
const JOINT = "\x1f";

/** Numbers the students or the items in the order in which they appear. */
export class Ids {
  readonly list: string[] = [];
  readonly #positions = new Map<string, number>();
  /** By another id of a student, the one to use. */
  readonly #same: Map<string, string>;
  readonly #columns: readonly number[];
  readonly #cells: CellCache<number>;

  constructor(private readonly sheet: Sheet, readonly kind: string, columns: readonly Column[]) {
    this.#same = new Map(
      Object.entries(sheet.options.same ?? {}).map(([id, to]) => [studentKey(id), to]),
    );
    this.#columns = columns.map(({ index }) => index);
    this.#cells = new CellCache((cells) => {
      if (columns.length === 0) return this.add(stemOf(sheet.options.name ?? "1"));
      const parts = columns.length > 1 ? cells.split(JOINT).map(tidy) : [cells];
      const id = parts.filter(Boolean).join(kind === "item" ? " / " : " ");
      return id === "" ? NO_ID : this.add(id);
    }, sheet.limits.ids);
  }

  /** The position of a row's id, or `NO_ID`. With no columns, the file's name is the id. */
  of(row: Row): number {
    const columns = this.#columns;
    if (columns.length === 1) return this.#cells.in(row, columns[0]);
    return this.#cells.of(columns.map((column) => row.cell(column)).join(JOINT));
  }

  add(id: string): number {
    const isStudent = this.kind === "student";
    if (isStudent) id = this.#same.get(studentKey(id)) ?? id;
    const key = isStudent ? studentKey(id) : id;
    const known = this.#positions.get(key);
    if (known !== undefined) {
      if (this.list[known] !== id) this.list[known] = key;
      return known;
    }
    const limit = this.sheet.limits.ids;
    if (this.list.length === limit) throw this.sheet.tooMany(limit, this.kind);
    if (id.length > LONGEST_ID) {
      const limit = counted(LONGEST_ID, "character");
      throw this.sheet.error(
        `the ${this.kind} id ${quoted(id)} is longer than the limit of ${limit}.`,
      );
    }
    this.#positions.set(key, this.list.length);
    return this.list.push(id) - 1;
  }
}

/** Renumbers `positions` in place, without those that it never uses. Returns the ones that it does. */
export function dropUnused(count: number, positions: Uint32Array): number[] {
  const used = new Uint8Array(count);
  for (let at = 0, unseen = count; at < positions.length && unseen > 0; at++) {
    if (used[positions[at]] === 1) continue;
    used[positions[at]] = 1;
    unseen--;
  }
  const kept: number[] = [];
  const moved = Uint32Array.from(used, (isUsed, at) => isUsed ? kept.push(at) - 1 : 0);
  if (kept.length === count) return kept;
  for (let at = 0; at < positions.length; at++) positions[at] = moved[positions[at]];
  return kept;
}
