import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";
import { type PairRow, responsesFrom } from "./from-rows.ts";
import { type Time, toSeconds } from "./seconds.ts";
import { type Attempts, NO_GROUP } from "./types.ts";

export interface AttemptRow extends PairRow {
  /** Give this, or else `mark` and `outOf`. */
  readonly correct?: boolean | number;
  readonly mark?: number;
  readonly outOf?: number;
  /** A date, or seconds. Give it for every row or for none: the rows' order then stands for it. */
  readonly time?: Time;
  /** The skills that this answer needed. */
  readonly skills?: readonly string[];
  /** The student's group. The first to be named is the reference. */
  readonly group?: string;
  readonly weight?: number;
}

/** Packs answers that are already in memory, with their marks, times, skills and groups. */
export function attemptsFrom(rows: Iterable<AttemptRow>): Attempts {
  const list = [...rows];
  const credit = Float32Array.from(list, creditOf);
  const responses = responsesFrom(list.map((row, at) => ({
    ...row,
    correct: row?.mark === undefined ? row?.correct! : credit[at] === 1,
  })));
  const has = (field: keyof AttemptRow): boolean => list.some((row) => row[field] !== undefined);
  const time = has("time") &&
    Float64Array.from(list, (row, at) => toSeconds(row.time, `Row ${at + 1}: a`));
  const fullMarks = fullMarksOf(list, responses);
  return {
    ...responses,
    ...fullMarks.some((marks) => marks !== fullMarks[0]) && { fullMarks },
    ...credit.some((share) => share > 0 && share < 1) && { credit, fullMarks },
    ...time && { order: time, time },
    ...has("skills") && skillsOf(list),
    ...has("group") && groupsOf(list, responses),
  };
}

function creditOf(row: AttemptRow, at: number): number {
  if (row?.mark === undefined) return Number(row?.correct);
  const { mark, outOf = NaN } = row;
  if (mark >= 0 && mark <= outOf && outOf > 0 && outOf < Infinity) return mark / outOf;
  throw new InputError(
    `Row ${at + 1}: a mark lies between 0 and its outOf, and ${mark} of ${row.outOf} does not.`,
  );
}

function fullMarksOf(rows: readonly AttemptRow[], { itemIds, item }: Attempts): Float32Array {
  const fullMarks = new Float32Array(itemIds.length);
  rows.forEach(({ outOf = 1 }, at) => fullMarks[item[at]] = Math.max(fullMarks[item[at]], outOf));
  return fullMarks;
}

function skillsOf(
  rows: readonly AttemptRow[],
): Pick<Attempts, "skillSet" | "skillSets" | "skillIds"> {
  const [skills, sets] = [new Map<string, number>(), new Map<string, number>()];
  const skillSet = Uint32Array.from(rows, ({ skills: names = [] }, at) => {
    if (!Array.isArray(names)) {
      throw new InputError(`Row ${at + 1}: skills must be a list of names.`);
    }
    const positions = new Set(names.map((name) => positionIn(skills, String(name))));
    return positionIn(sets, JSON.stringify([...positions].sort((a, b) => a - b)));
  });
  return {
    skillSet,
    skillSets: [...sets.keys()].map((set) => JSON.parse(set)),
    skillIds: [...skills.keys()],
  };
}

function groupsOf(
  rows: readonly AttemptRow[],
  { studentIds, student }: Attempts,
): Pick<Attempts, "group" | "groupIds"> {
  const groups = new Map<string, number>();
  const group = new Uint16Array(studentIds.length).fill(NO_GROUP);
  rows.forEach((row, at) => {
    if (row.group === undefined) return;
    const position = positionIn(groups, String(row.group));
    if (position >= NO_GROUP) throw new InputError(`Row ${at + 1}: there are too many groups.`);
    if (group[student[at]] !== NO_GROUP && group[student[at]] !== position) {
      throw new InputError(
        `Row ${at + 1} puts student ${quoted(studentIds[student[at]])} in a second group.`,
      );
    }
    group[student[at]] = position;
  });
  return { group, groupIds: [...groups.keys()] };
}

function positionIn(known: Map<string, number>, name: string): number {
  if (!known.has(name)) known.set(name, known.size);
  return known.get(name)!;
}
