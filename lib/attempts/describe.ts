import { say, setting, type Text } from "../text/message.ts";
import { counted, inDigits, listed, percent, printable } from "../text/wording.ts";
import { LAYOUTS, type Reading, type ReadResult, USES } from "./reading.ts";
import type { Attempts, Blanks } from "./types.ts";
import { shareEarned } from "./views/marks.ts";

const MOST_FILES = 20;
const DELIMITERS: Readonly<Record<string, string>> = {
  ",": "commas",
  ";": "semicolons",
  "\t": "tabs",
  " ": "spaces",
};

export function countCorrect({ responses: { correct } }: ReadResult): number {
  let count = 0;
  for (let at = 0; at < correct.length; at++) count += correct[at];
  return count;
}

export type Fact = [label: string, text: Text];

/** How a file was read and why, as pairs of a label and a phrase, for a terminal or a page. */
export function readingFacts(result: ReadResult): Fact[] {
  const { responses, layout, q, reading } = result;
  const facts: Fact[] = [
    ["Layout", because(LAYOUTS[layout], reading.layoutRule?.reason)],
    ["Format", formatOf(reading)],
    ...columnFacts(reading),
  ];
  if (reading.files) facts.splice(0, facts.length, ...fileFacts(reading.files));
  if (responses.quizIds) {
    const absences = absencesIn(responses);
    const text = `${responses.quizIds.length} quizzes, in the order ${listed(responses.quizIds)}`;
    facts.push(["Term", `${text}, with ${counted(absences, "absence")}`]);
  }
  if (reading.repeatsKept !== undefined && responses.order === undefined) {
    facts.push(["Order", "the file's own, since no column gives one"]);
  }
  if (reading.dates) {
    const [first, last] = [reading.dates.first, reading.dates.last].map(inWords);
    facts.push(["Dates", first === last ? first : `${first} to ${last}`]);
  }
  if (responses.credit) {
    facts.push(["Marks", say`partial credit is kept; ${setting("pass")} makes it right or wrong`]);
  }
  if (responses.samplingWeight) {
    facts.push(["Sampling", "each student's weight is a sampling weight"]);
  }
  if (reading.groupColumns?.length && !responses.group) {
    facts.push([
      "Groups",
      say`none; ${setting("groupColumn")} could take ${listed(reading.groupColumns)}`,
    ]);
  }
  for (const { count, what } of reading.leftOut) {
    facts.push(["Left out", `${inDigits(count)} ${what}`]);
  }
  if (responses.blanks) facts.push(["Blanks", describeBlanks(responses.blanks)]);
  const found = [
    counted(responses.studentIds.length, "student"),
    counted(responses.itemIds.length, "item"),
    ...q ? [counted(q.skills.length, "skill")] : [],
    ...responses.groupIds ? [counted(responses.groupIds.length, "group")] : [],
    counted(responses.correct.length, "response"),
    responses.credit
      ? `${percent(shareEarned(responses))} of the marks`
      : `${inDigits(countCorrect(result))} correct`,
  ];
  return [...facts, ["Found", found.join(", ")]];
}

function fileFacts(files: NonNullable<Reading["files"]>): Fact[] {
  const shown = files.slice(0, MOST_FILES).map(({ name, layout, students, items }): Fact => {
    const found = `${counted(students, "student")}, ${counted(items, "item")}`;
    return ["File", `${printable(name)}: ${LAYOUTS[layout]}; ${found}`];
  });
  const more = files.length - shown.length;
  return more > 0 ? [...shown, ["File", `and ${inDigits(more)} more`]] : shown;
}

function absencesIn({ studentIds, student, quiz, quizIds = [] }: Attempts): number {
  const sat = new Uint8Array(studentIds.length * quizIds.length);
  quiz!.forEach((own, at) => sat[student[at] * quizIds.length + own] = 1);
  return sat.length - sat.reduce((sum, one) => sum + one, 0);
}

/** The columns by their use, and within a use by the reason for it. */
export function columnFacts(reading: Reading): [label: string, text: string][] {
  const all = reading.columns.map((one, at) => ({ ...one, name: one.heading || at + 1 }));
  return Object.entries(USES).flatMap(([use, label]) => {
    const columns = all.filter((one) => one.use === use);
    return Array.from(new Set(columns.map(({ reason }) => reason)), (reason): [string, string] => {
      const names = columns.flatMap((one) => one.reason === reason ? one.name : []);
      return [label, because(`column${names.length > 1 ? "s" : ""} ${listed(names)}`, reason)];
    });
  });
}

/** `3 Mar 2025 09:00`, which cannot be read the wrong way round. */
function inWords(iso: string): string {
  return new Date(iso).toUTCString().replace(/^.{5}0?|( 00:00)?:\d\d GMT$/g, "");
}

function describeBlanks({ isSure }: Blanks): Text {
  const [skipped, unsure] = [1, 0].map((mark) => isSure.filter((own) => own === mark).length);
  const kinds = [
    skipped > 0 && `${counted(skipped, "skipped question")}, for no marks`,
    unsure > 0 && `${counted(unsure, "question")} either skipped or not asked`,
  ];
  return say`${kinds.filter(Boolean).join("; ")}; ${setting("blank")} says otherwise`;
}

function because(text: string, reason?: string): string {
  return reason ? `${text} (${reason})` : text;
}

function formatOf({ format, packing, encoding, delimiter, sheet, headerRow }: Reading): string {
  return [
    { text: "text", xlsx: "workbook", json: "JSON", parquet: "Parquet" }[format],
    sheet && `sheet ${listed([sheet])}`,
    packing && `packed with ${packing}`,
    encoding,
    delimiter && `separated by ${DELIMITERS[delimiter] ?? `"${delimiter}"`}`,
    headerRow === 0 && "no headings",
    headerRow > 1 && `headings in row ${headerRow}`,
  ].filter(Boolean).join(", ");
}
