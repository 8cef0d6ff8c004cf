// Which empty cells are questions that were set and left blank. Those earn no marks. A cell that a
// booklet or a random draw left empty was never asked, and counts for nothing.
import { grouped } from "../../statistics/grouped.ts";
import { sum } from "../../statistics/moments.ts";
import type { Attempts, Blanks, Pairs } from "../types.ts";
import { appended, groupBy, sortResponses } from "./records.ts";

/** Where this share of a form's cells is filled, the rest were skipped. */
const NEARLY_FULL = 0.9;
/** Where less than this share of the cells is filled, nobody can have been asked everything. */
const MOSTLY_EMPTY = 0.5;

const ZERO = /* @__PURE__ */ "0".charCodeAt(0);

/** The students who answered exactly the same items, which are the bits of `items`. */
interface Pattern {
  readonly items: bigint;
  readonly length: number;
  readonly students: readonly number[];
}

/** One student's blank items, and those of them that may never have been asked. */
interface OwnBlanks {
  readonly items: readonly number[];
  readonly unsure?: ReadonlySet<number>;
}

/** For a file that says which questions were set: `skipped` has those that got no answer. */
export function statedBlanks(
  attempts: Pairs,
  skipped: Pick<Pairs, "student" | "item">,
): Blanks | undefined {
  const [answeredBy, skippedBy] = [attempts, skipped].map(({ student, item }) => {
    const { starts, positions } = groupBy(student, attempts.studentIds.length);
    return (who: number) =>
      new Set(positions.subarray(starts[who], starts[who + 1]).map((at) => item[at]));
  });
  const blanks = new Array<OwnBlanks | undefined>(attempts.studentIds.length);
  for (const student of new Set(skipped.student)) {
    const answered = answeredBy(student);
    const items = [...skippedBy(student)].filter((item) => !answered.has(item));
    blanks[student] = { items: items.sort((a, b) => a - b) };
  }
  return packed(blanks);
}

/** For a table with a cell for every student and item, from the pattern of the empty ones. */
export function inferredBlanks(attempts: Pairs): Blanks | undefined {
  const { studentIds, itemIds } = attempts;
  const patterns = patternsOf(attempts);
  const everyone = takers(patterns);
  const all = { items: (1n << BigInt(itemIds.length)) - 1n, length: itemIds.length, students: [] };

  // A booklet is what some answered in full and next to nobody went beyond, or a short form that very many sat.
  const isWidest = (own: Pattern): boolean =>
    takers(patterns.filter((other) => other !== own && holds(other, own))) <
      own.students.length / 10;
  const isShortForm = ({ students, length }: Pattern): boolean =>
    students.length >= Math.max(30, everyone / 5) && length <= 0.75 * all.length;
  const booklets = patterns
    .filter((own) => own.students.length >= Math.max(3, everyone / 100))
    .filter((own) => isWidest(own) || isShortForm(own))
    .sort((a, b) => a.length - b.length);
  const drawn = drawLength(patterns);
  const hasBooklets = takers(booklets) >= everyone / 4;
  if (!hasBooklets && !drawn && filled(patterns, all) < MOSTLY_EMPTY) return undefined;
  const forms = hasBooklets ? booklets : drawn && drawn < all.length ? [] : [all];
  // Many who answered the same part of a form may have had a shorter one, or all have skipped alike.
  const parts = patterns.filter((own) =>
    own.students.length >= Math.max(5, everyone / 20) && !forms.includes(own)
  );

  const blanks = new Array<OwnBlanks | undefined>(studentIds.length);
  for (
    const [form, members] of grouped(patterns, (own) => forms.find((form) => holds(form, own)))
  ) {
    const isSatInFull = form !== undefined &&
      (form.students.length > takers(members) / 2 || filled(members, form) >= NEARLY_FULL);
    for (const own of members) {
      if (!form && own.length >= (drawn ?? forms[0].length)) continue;
      const surelySet = parts.filter((part) => holds(part, own))
        .reduce((items, part) => items & part.items, isSatInFull ? form.items : 0n);
      const empty = (form ?? all).items & ~own.items;
      const found = { items: itemsIn(empty), unsure: new Set(itemsIn(empty & ~surelySet)) };
      for (const student of own.students) blanks[student] = found;
    }
  }
  return packed(blanks);
}

/** A test's answers with each blank as a wrong one, and with no groups: what scores rest on. */
export function asScored(attempts: Attempts, countsUnsure = false): Attempts {
  const { studentIds, itemIds, student, item, correct, weight, credit, blanks } = attempts;
  const counted = [...blanks?.isSure.keys() ?? []].filter((at) =>
    countsUnsure || blanks!.isSure[at]
  );

  return sortResponses({
    studentIds,
    itemIds,
    student: appended(student, counted.map((at) => blanks!.student[at])),
    item: appended(item, counted.map((at) => blanks!.item[at])),
    correct: appended(correct, counted.map(() => 0)),
    weight: weight && appended(weight, counted.map(() => 1)),
    credit: credit && appended(credit, counted.map(() => 0)),
  });
}

/** Someone who answered nothing is absent, and has no pattern. */
function patternsOf({ studentIds, itemIds, student, item }: Pairs): Pattern[] {
  const { starts, positions } = groupBy(student, studentIds.length);
  const [digits, decoder] = [new Uint8Array(itemIds.length), new TextDecoder()];
  const byDigits = grouped(studentIds.keys(), (who) => {
    digits.fill(ZERO);
    for (const at of positions.subarray(starts[who], starts[who + 1])) digits[item[at]] = ZERO + 1;
    return decoder.decode(digits.reverse());
  });
  return [...byDigits].map(([digits, students]) => (
    { items: BigInt(`0b${digits}`), length: digits.replaceAll("0", "").length, students }
  )).filter(({ length }) => length > 0);
}

/** In a random draw, most students answer the same number of items and next to nobody more. */
function drawLength(patterns: readonly Pattern[]): number | undefined {
  const everyone = takers(patterns);
  return [...grouped(patterns, ({ length }) => length)].find(([length, own]) =>
    takers(own) > everyone / 2 &&
    takers(patterns.filter((other) => other.length > length)) <= everyone / 50
  )?.[0];
}

function filled(patterns: readonly Pattern[], form: Pattern): number {
  return sum(patterns.map(({ length, students }) => length * students.length)) /
    (takers(patterns) * form.length);
}

function takers(patterns: readonly Pattern[]): number {
  return sum(patterns.map(({ students }) => students.length));
}

function holds(whole: Pattern, part: Pattern): boolean {
  return (whole.items & part.items) === part.items;
}

function itemsIn(bits: bigint): number[] {
  const digits = bits.toString(2);
  return Array.from(digits.matchAll(/1/g), ({ index }) => digits.length - 1 - index).reverse();
}

function packed(byStudent: readonly (OwnBlanks | undefined)[]): Blanks | undefined {
  const count = byStudent.reduce((total, own) => total + (own?.items.length ?? 0), 0);
  if (count === 0) return undefined;
  const blanks = {
    student: new Uint32Array(count),
    item: new Uint32Array(count),
    isSure: new Uint8Array(count),
  };
  let at = 0;
  byStudent.forEach((own, student) => {
    for (const item of own!.items) {
      blanks.student[at] = student;
      blanks.item[at] = item;
      blanks.isSure[at++] = Number(!own!.unsure?.has(item));
    }
  });
  return blanks;
}
