import { describesStudent, HEADINGS, isUnnamed, looksLikeItem } from "../../tables/headings.ts";
import { isShare, parseNumber } from "../cells/marks.ts";
import { type Column, idAt } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { ColumnRules } from "./rule.ts";

export const BY_HEADING = "by heading";
const NO_ID = /^(-*|NA)$/;
const ADDRESS = /^[^@\s]+@[^@\s]+$/;

/** The column that names a wide table's rows. In a transposed table those are items. */
export const WIDE_STUDENT_RULES: ColumnRules = {
  "form sent twice": ["student", "an address recurs, so the id counts responses", recurringAddress],
  "named student": ["student", BY_HEADING, namedRows],
  "column of ids": ["student", "different in each row", unnamedIds],
};

export const STUDENT_FACT_RULES: ColumnRules = {
  "names": ["name", BY_HEADING, (sheet) => sheet.layout !== "transposed" && namesBesideIds(sheet)],
  "weights": [
    "weight",
    BY_HEADING,
    (sheet) => sheet.layout !== "transposed" && sheet.named(...HEADINGS.weight),
  ],
};

/** The columns whose headings or e-mail addresses say that they name a student, best first. */
export function studentCandidates(sheet: Sheet): Column[][] {
  const addresses = sheet.free.filter((column) =>
    !/teacher|tutor|parent|instructor/.test(column.key) && column.distinct.length > 1 &&
    column.share((cell) => ADDRESS.test(cell)) > 0.7
  );
  const ids = [...sheet.allNamed([...HEADINGS.studentId, ...HEADINGS.email]), ...addresses];
  // A survey may number its students anew in each school or country.
  const coded = sheet.allNamed(HEADINGS.idOfStudent)
    .filter((one) => sheet.layout === "long" || !sheet.recurs([one]));
  return [...ids.map((one) => [one]), ...nameColumns(sheet), ...coded.map((one) => [one])];
}

/** The columns that may name a wide table's rows. An item may be called "Name" or "Subject". */
export function rowLabels(sheet: Sheet): Column[][] {
  if (sheet.layout === "transposed") return sheet.allNamed(HEADINGS.item).map((one) => [one]);
  return studentCandidates(sheet).filter(([one]) => !(one.values.length > 2 && one.holdsOutcomes));
}

/** The first candidate that leaves no more rows without an id than any other does. */
export function fullest({ rows }: Sheet, candidates: readonly (readonly Column[])[]): Column[] {
  const filled = candidates.map((columns) =>
    rows.filter((row) => !NO_ID.test(idAt(columns, row))).length
  );
  return [...candidates[filled.indexOf(Math.max(1, ...filled))] ?? []];
}

function nameColumns(sheet: Sheet): Column[][] {
  const { fullName, firstName, lastName } = HEADINGS;
  const first = sheet.named(...firstName);
  const last = sheet.named(...lastName) ?? (first && sheet.named("name"));
  return [
    ...first && last ? [[first, last]] : [],
    ...sheet.allNamed([...fullName, ...lastName, ...firstName]).map((one) => [one]),
  ];
}

function namesBesideIds(sheet: Sheet): Column[] | undefined {
  const isName = (column: Column): boolean =>
    column.key !== "subject" && column.share((cell) => /\p{L}/u.test(cell)) > 0.5;
  return [...nameColumns(sheet), ...sheet.allNamed(["student"]).map((one) => [one])]
    .find((columns) => columns.every(isName));
}

function namedRows(sheet: Sheet): Column[] {
  return fullest(sheet, [...rowLabels(sheet), sheet.platform?.student ?? []]);
}

/** A form numbers its responses, and a student may send several. */
function recurringAddress(sheet: Sheet): Column[] | false | undefined {
  const [id] = namedRows(sheet);
  const addresses = rowLabels(sheet)
    .find(([{ cells }]) => sheet.rows.every((row) => ADDRESS.test(cells[row])));
  return id?.key === "id" && (id.countsRows || sheet.platform?.wholeAttempts) && addresses &&
    sheet.recurs(addresses) && addresses;
}

/** Ids under an unknown heading stand at an edge. Row numbers serve only if nothing else does. */
function unnamedIds({ columns, free, header, platform }: Sheet): Column | undefined {
  if (platform?.items) return undefined;
  const [first, last] = [columns[0], columns.at(-1)];
  const rows = Math.max(...columns.map(({ values }) => values.length));
  const unique = free.filter((one) =>
    !looksLikeItem(one.heading) && !describesStudent(one.heading) &&
    one.distinct.length >= 0.8 * rows && one.share(isShare) < 1 && !one.holdsDates
  );
  const index = header.present && isUnnamed(first.heading) && free.includes(first) &&
    (first.heading === "" || unique.includes(first)) && first;
  if (index && !index.countsRows) return index;
  const isText = (one: Column): boolean => one.share((id) => isNaN(parseNumber(id))) > 0.5;
  const isCode = (one: Column): boolean =>
    one !== index && one.distinct.length === one.values.length &&
    (one.countsRows || one.share((id) => /^\d{3,}$/.test(id)) === 1);
  const atEdge = unique.filter((one) => one === first || one === last);
  return atEdge.find(isText) ?? atEdge.find(isCode) ??
    unique.find((one) => one === columns[1] && isText(one)) ??
    (index || atEdge.find((one) => one === first && one.distinct.length === rows));
}
