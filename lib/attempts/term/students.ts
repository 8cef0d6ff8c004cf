import { wordsOf } from "../../tables/headings.ts";
import { isAddress, studentKey } from "../views/records.ts";
import type { Part } from "./part.ts";

export interface Students {
  readonly ids: string[];
  /** For each file, its students' positions in `ids`. */
  readonly positions: Uint32Array[];
  /** Those who were known by their name alone. */
  readonly byName: string[];
}

const AMBIGUOUS = -1;

/**
 * Finds each file's students in the others. Platforms know a student by different ids, so where most
 * of a file's addresses, numbers or names are known already, those find the student too.
 */
export function linkStudents(parts: readonly Part[], labels: readonly string[]): Students {
  /** For each student, their id of each kind. */
  const students: Map<string, string>[] = [];
  const [byId, byAlias] = [new Map<string, number>(), new Map<string, number>()];
  const byName = new Set<number>();

  const positions = parts.map((part, at) => {
    const { ids, kind, columns, names } = keysOf(part, labels[at]);
    const isKnown = (column: readonly string[]): boolean =>
      column.filter((key) => byAlias.has(key)).length >= Math.min(ids.length, students.length) / 2;
    const links = columns.filter(isKnown);
    const found = ids.map((id) => byId.get(studentKey(id)));
    const present = new Set(found);
    for (const column of links) {
      const counts = new Map<string, number>();
      for (const key of column) counts.set(key, (counts.get(key) ?? 0) + 1);
      column.forEach((key, own) => {
        const who = byAlias.get(key) ?? AMBIGUOUS;
        if (found[own] !== undefined || counts.get(key)! > 1 || who === AMBIGUOUS) return;
        // A namesake has another id of this kind.
        if (present.has(who) || students[who].has(kind)) return;
        present.add(found[own] = who);
        if (column === names) byName.add(who);
      });
    }
    return Uint32Array.from(ids, (id, own) => {
      const who = found[own] ?? students.push(new Map()) - 1;
      const earlier = students[who].get(kind) ?? id;
      students[who].set(kind, earlier === id ? id : studentKey(earlier));
      byId.set(studentKey(id), who);
      for (const key of columns.map((column) => column[own]).filter(Boolean)) {
        byAlias.set(key, (byAlias.get(key) ?? who) === who ? who : AMBIGUOUS);
      }
      return who;
    });
  });
  const [usual] = students[0].keys();
  const ids = students.map((own) => own.get(usual) ?? [...own.values()][0]);
  return { ids, positions, byName: Array.from(byName, (who) => ids[who]) };
}

interface Keys {
  readonly ids: readonly string[];
  readonly kind: string;
  /** All that names the students, in a form to compare. The names come last. */
  readonly columns: readonly (readonly string[])[];
  readonly names?: readonly string[];
}

/** A row's number says nothing of who it is in another file, so any other id stands in for it. */
function keysOf({ responses: { studentIds, studentNames }, clues }: Part, label: string): Keys {
  const { idKind, aliases } = clues;
  const isWhole = (column?: readonly string[]): boolean =>
    new Set(column).size === studentIds.length && !column!.includes("");
  const ids = idKind
    ? studentIds
    : [...aliases, studentNames].find(isWhole) ?? studentIds.map((id) => `${label} / ${id}`);
  const namesAreIds = /name/.test(idKind ?? "") && ids.some((id) => id.includes(" "));
  const names = (studentNames ?? (namesAreIds ? ids : undefined))?.map(nameKey);
  const columns = [ids, ...aliases].map((column) => column.map(studentKey));
  const kind = ids.every(isAddress) ? "@" : idKind ?? "";
  return { ids, kind, names, columns: names ? [...columns, names] : columns };
}

/** `Lee, Ann` is `Ann Lee`. */
export function nameKey(name: string): string {
  return name && `name ${wordsOf(name).split(" ").sort().join(" ")}`;
}
