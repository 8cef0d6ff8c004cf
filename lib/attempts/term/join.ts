import { type Attempts, type ItemOptions, NO_GROUP, NO_OPTION, type QMatrix } from "../types.ts";
import type { Items } from "./items.ts";
import type { Part } from "./part.ts";
import type { Students } from "./students.ts";

type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

/** A part's answers, with where its students and items stand in the class. */
interface Placed extends Attempts {
  readonly part: Part;
  readonly students: Uint32Array;
  readonly items: Uint32Array;
}

/** Names that differ only in case are one, and keep their first spelling. */
class Names {
  readonly list: string[] = [];
  readonly #positions = new Map<string, number>();

  positionOf(name: string): number {
    const key = name.toLowerCase();
    if (!this.#positions.has(key)) this.#positions.set(key, this.list.push(name) - 1);
    return this.#positions.get(key)!;
  }
}

/** One array for all the parts' answers. */
export function concatenated<T extends Numbers, P extends Pick<Attempts, "item">>(
  kind: new (length: number) => T,
  parts: readonly P[],
  valueOf: (part: P, at: number, index: number) => number,
): T {
  const all = new kind(parts.reduce((sum, { item }) => sum + item.length, 0));
  let to = 0;
  parts.forEach((part, index) => {
    for (let at = 0; at < part.item.length; at++) all[to++] = valueOf(part, at, index);
  });
  return all;
}

/** All the parts' answers in turn, without their order and times. */
export function joinAnswers(
  given: readonly Part[],
  { ids: studentIds, positions: students }: Students,
  { ids: itemIds, positions: items }: Items,
): { responses: Attempts; q?: QMatrix } {
  const parts = given.map((part, at): Placed => (
    { ...part.responses, part, students: students[at], items: items.get(part)! }
  ));
  const has = (name: keyof Attempts): boolean => parts.some((part) => part[name]);
  /** For each student or item, the first value that a part gives. */
  function gathered<T>(
    of: "students" | "items",
    valueOf: (part: Placed, at: number) => T | undefined,
  ): (T | undefined)[] {
    const values = new Array<T | undefined>((of === "items" ? itemIds : studentIds).length).fill(
      undefined,
    );
    for (const part of parts) part[of].forEach((to, at) => values[to] ??= valueOf(part, at));
    return values;
  }
  const fullMarks = Float32Array.from(
    gathered("items", ({ part }, at) => part.clues.fullMarks[at]) as number[],
  );
  const groups = new Names();
  for (const id of parts.flatMap(({ groupIds = [] }) => groupIds)) groups.positionOf(id);
  const groupOf = ({ group, groupIds }: Placed, at: number): number | undefined =>
    !group || group[at] === NO_GROUP ? undefined : groups.positionOf(groupIds![group[at]]);
  const { q, ...skills } = has("skillSet") ? joinSkills(parts, itemIds) : { q: undefined };
  const responses: Attempts = {
    studentIds,
    itemIds,
    ...joinPairs(parts, (part) => part),
    correct: concatenated(Uint8Array, parts, ({ correct }, at) => correct[at]),
    ...has("weight") &&
      { weight: concatenated(Float32Array, parts, ({ weight }, at) => weight?.[at] ?? 1) },
    ...has("credit") &&
      {
        credit: concatenated(
          Float32Array,
          parts,
          ({ credit, correct }, at) => (credit ?? correct)[at],
        ),
      },
    ...(has("credit") || new Set(fullMarks).size > 1) && { fullMarks },
    ...has("option") && joinOptions(parts, itemIds.length),
    ...skills,
    // A passage's name holds only within its file.
    ...has("bundles") && {
      bundles: gathered(
        "items",
        ({ bundles, part }, at) =>
          bundles?.[at] && (parts.length > 1 ? `${part.name} / ` : "") + bundles[at],
      ),
    },
    ...has("group") && {
      group: Uint16Array.from(gathered("students", groupOf), (group) => group ?? NO_GROUP),
      groupIds: groups.list,
    },
    ...has("samplingWeight") && {
      samplingWeight: Float32Array.from(
        gathered("students", (part, at) => part.samplingWeight?.[at]),
        (weight) => weight ?? 1,
      ),
    },
    ...has("studentNames") && {
      studentNames: gathered("students", (part, at) => part.studentNames?.[at] || undefined).map((
        name,
      ) => name ?? ""),
    },
    ...has("blanks") && { blanks: joinBlanks(parts.filter(({ blanks }) => blanks)) },
  };
  return { responses, ...q && { q } };
}

function joinPairs(
  parts: readonly Placed[],
  pairsOf: (part: Placed) => Pick<Attempts, "student" | "item">,
): Pick<Attempts, "student" | "item"> {
  const pairs = parts.map(pairsOf);
  return {
    student: concatenated(
      Uint32Array,
      pairs,
      ({ student }, at, part) => parts[part].students[student[at]],
    ),
    item: concatenated(Uint32Array, pairs, ({ item }, at, part) => parts[part].items[item[at]]),
  };
}

function joinBlanks(parts: readonly Placed[]): Attempts["blanks"] {
  const all = parts.map(({ blanks }) => blanks!);
  const isSure = concatenated(Uint8Array, all, ({ isSure }, at) => isSure[at]);
  return { ...joinPairs(parts, ({ blanks }) => blanks!), isSure };
}

function joinOptions(
  parts: readonly Placed[],
  items: number,
): Pick<Attempts, "option" | "options"> {
  const all = Array.from({ length: items }, () => ({ names: new Names(), key: new Set<number>() }));
  const moved = parts.map(({ options, items }) =>
    options?.map(({ names, key }, item) => {
      const joined = all[items[item]];
      const positions = names.map((name) => joined.names.positionOf(name));
      for (const right of key) joined.key.add(positions[right]);
      return positions;
    })
  );
  return {
    option: concatenated(
      Uint16Array,
      parts,
      ({ option, item }, at, part) => moved[part]?.[item[at]][option![at]] ?? NO_OPTION,
    ),
    options: all.map(({ names, key }): ItemOptions => ({ names: names.list, key: [...key] })),
  };
}

function joinSkills(
  parts: readonly Placed[],
  itemIds: readonly string[],
): Pick<Attempts, "skillSet" | "skillSets" | "skillIds"> & { q: QMatrix } {
  const [skills, sets] = [new Names(), new Names()];
  const needs = itemIds.map(() => new Set<number>());
  const ascending = (positions: Iterable<number>): number[] => [...positions].sort((a, b) => a - b);
  const moved = parts.map(({ skillIds = [], skillSets = [[]], items, part }) => {
    const positions = skillIds.map((name) => skills.positionOf(name));
    part.q?.needs.forEach((own, item) =>
      own.forEach((skill) => needs[items[item]].add(positions[skill]))
    );
    return skillSets.map((set) =>
      sets.positionOf(JSON.stringify(ascending(set.map((skill) => positions[skill]))))
    );
  });
  return {
    skillSet: concatenated(
      Uint32Array,
      parts,
      ({ skillSet }, at, part) => moved[part][skillSet?.[at] ?? 0],
    ),
    skillSets: sets.list.map((set) => JSON.parse(set)),
    skillIds: skills.list,
    q: { itemIds, skills: skills.list, needs: needs.map(ascending) },
  };
}
