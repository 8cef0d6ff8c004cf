import { HEADINGS, namesResult } from "../../tables/headings.ts";
import { CellCache, copyOf } from "../../tables/cell-cache.ts";
import type { Row } from "../../tables/row.ts";
import { say, setting } from "../../text/message.ts";
import { counted, listed, quoted } from "../../text/wording.ts";
import { isMissing, parseNumber } from "../cells/marks.ts";
import { studentCandidates } from "../rules/students.ts";
import { type Column, isOneEach } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { Clues } from "../term/part.ts";
import { type Attempts, NO_GROUP } from "../types.ts";
import { expand } from "./frequencies.ts";

/** A column with more values than this is not offered as groups. */
const MOST_OFFERED = 20;
const MOST_GROUPS = 1000;

export interface StudentFacts {
  read(row: Row, student: number): void;
  /** `studentsWere` are the students' positions as they were read. */
  addTo(attempts: Attempts, studentsWere: readonly number[]): Attempts;
  clues(studentsWere: readonly number[]): Pick<Clues, "idKind" | "aliases">;
}

/** Collects what rows say of their students: names, groups and frequencies. */
export function studentFacts(sheet: Sheet): StudentFacts {
  const [ids, nameColumns] = [sheet.all("student"), sheet.all("name")];
  const [group, frequency] = [sheet.one("group"), sheet.one("frequency")];
  const [names, groupIds]: string[][] = [[], []];
  const [groups, frequencies]: number[][] = [[], []];
  const mayGroup = (one: Column): boolean =>
    sheet.layout !== "transposed" && one.heading !== "" && !namesResult(one.heading) &&
    one.distinct.length <= MOST_OFFERED && !one.holdsDates && isOneEach(one, ids);
  /** The columns that could be groups, with the values seen so far. */
  const offers = new Map(sheet.free.filter(mayGroup).map((one) => [one, new Set<string>()]));
  const joined = (row: Row, columns: readonly Column[]): string =>
    columns.map(({ index }) => row.text(index)).join(" ").trim();
  const otherIds = studentCandidates(sheet).filter((columns) => columns.length === 1)
    .filter(([one]) =>
      !HEADINGS.firstName.includes(one.key) && !HEADINGS.lastName.includes(one.key)
    )
    .map(([column]) => ({ column, cells: [] as string[] }));
  let latest = -1;

  const groupOf = group && new CellCache((text) => {
    // "None" and "Absent" are no marks, but they can be groups.
    if (isMissing(text) && !/^(none|absent)$/i.test(text)) return NO_GROUP;
    const known = groupIds.findIndex((id) => isSameGroup(id, text));
    if (known < 0 && groupIds.length === MOST_GROUPS) throw sheet.tooMany(MOST_GROUPS, "group");
    return known < 0 ? groupIds.push(text) - 1 : known;
  });

  function readGroup(row: Row, student: number): void {
    const found = groupOf!.in(row, group!.index);
    if (found === NO_GROUP || found === (groups[student] ??= found)) return;
    const [who, now, before] = [joined(row, ids), groupIds[found], groupIds[groups[student]]]
      .map(quoted);
    const cause = `student ${who} is in group ${now} here, but in ${before} on an earlier row.`;
    throw sheet.error(`${cause} A student can be in only one.`, row.line, group);
  }

  function readFrequency(row: Row, student: number): void {
    const text = row.text(frequency!.index);
    const count = parseNumber(text);
    const isCount = Number.isInteger(count) && count >= 0;
    if (isCount && count === (frequencies[student] ??= count)) return;
    const cause = isCount
      ? "differs from an earlier row's with this id"
      : "is not a whole number from 0 up";
    throw sheet.error(`the frequency ${quoted(text)} ${cause}.`, row.line, frequency);
  }

  function grouping(own: readonly number[]): Pick<Attempts, "group" | "groupIds"> {
    const wanted = sheet.options.referenceGroup?.trim();
    const used = [...new Set(own)].filter((at) => at !== NO_GROUP);
    const reference = used.find((at) => wanted === undefined || isSameGroup(groupIds[at], wanted));
    if (reference === undefined) {
      const cause = used.length === 0
        ? "no student has a group."
        : `there is no group ${quoted(wanted!)}, only ${listed(used.map((at) => groupIds[at]))}.`;
      throw sheet.error(cause, undefined, group);
    }
    const order = [...new Set([reference, ...used])];
    return {
      group: Uint16Array.from(own, (at) => at === NO_GROUP ? at : order.indexOf(at)),
      groupIds: order.map((at) => groupIds[at]),
    };
  }

  return {
    read(row, student): void {
      if (group) readGroup(row, student);
      if (frequency) readFrequency(row, student);
      if (student <= latest) return;
      latest = student;
      if (nameColumns.length > 0) names[student] = copyOf(joined(row, nameColumns));
      for (const { column, cells } of otherIds) cells[student] = copyOf(row.text(column.index));
      for (const [column, values] of offers) {
        const text = row.text(column.index);
        if (!isMissing(text) && values.add(text).size > MOST_OFFERED) offers.delete(column);
      }
    },
    clues(studentsWere): ReturnType<StudentFacts["clues"]> {
      // A form or a data frame numbers its rows afresh in each file.
      const [{ key = "", countsRows = false } = {}] = ids;
      const isForm = sheet.platform?.layout === "microsoft-forms" && key === "id";
      const areRows = sheet.layout === "wide" &&
        (ids.length === 0 || isForm ||
          (countsRows && (key === "" || key === "id" && otherIds.length > 0)));
      const aliases = otherIds.map(({ cells }) =>
        studentsWere.map((at) => isMissing(cells[at] ?? "") ? "" : cells[at])
      );
      return { aliases, ...!areRows && { idKind: ids.map(({ key }) => key).join() || "id" } };
    },
    addTo(attempts, studentsWere): Attempts {
      const offered = [...offers].filter(([, { size }]) =>
        size > 1 && size <= studentsWere.length / 2
      );
      if (offered.length > 0) sheet.found.groupColumns = offered.map(([one]) => one.heading);
      const all = {
        ...attempts,
        ...nameColumns.length > 0 && { studentNames: studentsWere.map((at) => names[at] ?? "") },
        ...group && grouping(studentsWere.map((at) => groups[at] ?? NO_GROUP)),
      };
      warnOfNoGroup(sheet, all);
      if (frequency) return expand(all, studentsWere.map((at) => frequencies[at]), sheet);
      warnOfFrequencies(sheet);
      return all;
    },
  };
}

function warnOfNoGroup(sheet: Sheet, { studentIds, group }: Attempts): void {
  const students = studentIds.filter((_, at) => group?.[at] === NO_GROUP);
  if (students.length === 0) return;
  const text = `${sheet.one("group")!.label} is empty for ${counted(students.length, "student")} ` +
    `(${listed(students)}). They are scored, but left out where groups are compared.`;
  sheet.warn("no-group", text[0].toUpperCase() + text.slice(1), { students });
}

function warnOfFrequencies(sheet: Sheet): void {
  const column = sheet.allNamed(HEADINGS.frequency).find(({ distinct }) =>
    distinct.every((cell) => /^\d+(\.0)?$/.test(cell)) && distinct.some((cell) => Number(cell) > 1)
  );
  if (column === undefined) return;
  const remedy = setting("frequencyColumn", column.heading);
  sheet.warn(
    "frequencies",
    say`Each row was taken as one student. If ${column.label} says how many students gave its answers, use ${remedy}.`,
  );
}

function isSameGroup(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase() ||
    parseNumber(one) === parseNumber(other) && /\./.test(one + other);
}
