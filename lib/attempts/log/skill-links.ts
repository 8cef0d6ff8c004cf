import { CellCache } from "../../tables/cell-cache.ts";
import type { Row } from "../../tables/row.ts";
import type { Column } from "../sheet/column.ts";
import { isMissing } from "../cells/marks.ts";
import type { QMatrix } from "../types.ts";
import { positionsIn } from "../views/records.ts";

/** The skills in one cell. Names may hold commas and spaces, so those split only numbers. */
function splitSkills(text: string, { key }: Pick<Column, "key">): string[] {
  const list = /^\[(.*)\]$/.exec(text)?.[1];
  let parts: string[];
  if (list !== undefined) parts = list.match(/'[^']*'|"[^"]*"|[^,\s][^,]*/g) ?? [];
  else if (text.includes("~~") || key.startsWith("kc")) parts = text.split("~~");
  else if (/^[\d\s_,;|]+$/.test(text)) parts = text.split(/[\s_,;|]+/);
  else parts = text.split(key.endsWith("s") && !/[;|]/.test(text) ? "," : /[;|]/);
  return parts.map((part) => part.trim().replace(/^(['"])(.*)\1$|^(\d+)\.0$/, "$2$3"))
    .filter((part) => !isMissing(part));
}

/** Gathers the skills that each row names, and from them each item's. */
export class SkillLinks {
  /** Whether some item's rows name different skills. */
  varyWithinItems = false;
  readonly #columns: readonly Column[];
  readonly #nameColumn?: Column;
  readonly #readers: readonly CellCache<number>[];
  readonly #names = new Map<string, string>();
  readonly #sets: string[][] = [];
  readonly #unions = new Map<string, number>();
  /** By item, the positions in `#sets` that its rows have named. */
  readonly #needs: Set<number>[] = [];
  /** By item, the last of those, which spares most rows a look in the set. */
  readonly #latest: number[] = [];

  constructor(columns: readonly Column[], nameColumn?: Column) {
    this.#columns = columns;
    this.#nameColumn = nameColumn;
    // Names that differ only in case are one skill.
    const spellings = new Map<string, string>();
    const keyOfName = (name: string): string => name.normalize("NFKC").toLowerCase();
    const spelt = (name: string): string =>
      spellings.get(keyOfName(name)) ?? (spellings.set(keyOfName(name), name), name);
    this.#readers = columns.map((column) =>
      new CellCache((text) => this.#sets.push(splitSkills(text, column).map(spelt)) - 1, Infinity)
    );
  }

  /** Returns the position of the row's skills among the sets. */
  add(item: number, row: Row): number {
    let all = 0;
    for (let at = 0; at < this.#columns.length; at++) {
      const set = this.#readers[at].in(row, this.#columns[at].index);
      all = at === 0 ? set : this.union(all, set) ?? all;
      if (this.#latest[item] === set) continue;
      this.#latest[item] = set;
      const needs = this.#needs[item] ??= new Set();
      if (needs.size === needs.add(set).size) continue;
      this.varyWithinItems ||= needs.size > 1;
      if (this.#sets[set].length !== 1) continue;
      const name = row.text(this.#nameColumn?.index ?? -1);
      if (!isMissing(name)) this.#names.set(this.#sets[set][0], name);
    }
    return all;
  }

  /** The set that holds the skills of both, or nothing if the second adds none to the first. */
  union(first: number, second: number): number | undefined {
    const skills = [...new Set([...this.#sets[first], ...this.#sets[second]])];
    if (skills.length === this.#sets[first].length) return undefined;
    const key = JSON.stringify(skills);
    if (!this.#unions.has(key)) this.#unions.set(key, this.#sets.push(skills) - 1);
    return this.#unions.get(key);
  }

  /** The Q-matrix of `wanted`, some of the items `all`, or nothing if none has a skill. */
  finish(all: readonly string[], wanted = all): { q: QMatrix; sets: number[][] } | undefined {
    const named = Array.from(
      positionsIn(all, wanted),
      (item) => [...this.#needs[item] ?? []].flatMap((set) => this.#sets[set]),
    );
    const skillAt = new Map([...new Set(named.flat())].map((id, at) => [id, at]));
    if (skillAt.size === 0) return undefined;
    const positions = (ids: string[]): number[] =>
      [...new Set(ids)].flatMap((id) => skillAt.get(id) ?? []).sort((a, b) => a - b);
    const taken = new Set<string>();
    const skills = [...skillAt.keys()].map((id) => {
      const name = this.#names.get(id) ?? id;
      return taken.size === taken.add(name).size ? `${name} (${id})` : name;
    });
    const q = { itemIds: wanted, skills, needs: named.map(positions) };
    return { q, sets: this.#sets.map(positions) };
  }
}
