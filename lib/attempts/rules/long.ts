// The columns of a table with one answer a row.
import { HEADINGS, isGrandTotal } from "../../tables/headings.ts";
import { isShare, isVerdict } from "../cells/marks.ts";
import { headed } from "../platforms/platforms.ts";
import { type Column, idAt, isOneEach } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { startsAtOne } from "../term/item-names.ts";
import { isShuffled } from "./question-groups.ts";
import type { ColumnRules } from "./rule.ts";
import { BY_HEADING, fullest, studentCandidates } from "./students.ts";

/** So many students would not all be right, or all wrong, on every item. */
const SMALLEST_CLASS = 5;

export const LONG_ID_RULES: ColumnRules = {
  "named student": ["student", BY_HEADING, namedStudent],
  "named item": ["item", BY_HEADING, namedItem],
  "named quiz": ["quiz", BY_HEADING, namedQuiz],
  "named bundle": ["bundle", BY_HEADING, namedBundle],
};

export const OUTCOME_RULES: ColumnRules = {
  "choices to mark": ["correct", "the key marks it", (sheet) => sheet.key && choices(sheet)[0]],
  "named marks": ["correct", BY_HEADING, namedMarks],
  "verdicts": [
    "correct",
    "it says right or wrong",
    ({ free }) => free.find((one) => one.share(isVerdict) === 1),
  ],
  "named outcome": ["correct", BY_HEADING, (sheet) => choices(sheet)[0] ?? outcomes(sheet)[0]],
  "KC model": ["skill", "the fullest KC model", fullestSkillModel],
  "named skills": ["skill", BY_HEADING, namedSkills],
  "skills' names": [
    "skillName",
    "it names the skills' ids",
    (sheet) => sheet.one("skill")?.key.startsWith("skillid") && sheet.named("skillname", "skill"),
  ],
  "key beside choices": ["key", "it marks the choices", keyForOutcome],
  "named maximum": ["out-of", BY_HEADING, namedMaximum],
  "teacher's mark": [
    "override",
    "it replaces the machine's mark",
    (sheet) => marks(sheet)?.key === "autoscore" && sheet.named("manualscore"),
  ],
  "named choice": [
    "choice",
    BY_HEADING,
    (sheet) => marks(sheet) && !sheet.platform?.listsOptions && choices(sheet)[0],
  ],
};

export function takeByPosition(sheet: Sheet): void {
  const { header, free, columns } = sheet;
  if (header.present || free.length < columns.length || free.length < 2) return;
  for (const [at, role] of (["student", "item", "correct"] as const).entries()) {
    sheet.assign(role, free.slice(at, at + 1), { rule: "position", reason: "by place" });
  }
  const taken = "its columns were taken as student, item and outcome";
  sheet.warn("no-headings", `The table has no headings, so ${taken}.`);
}

export function followShuffledText(sheet: Sheet): void {
  const [text] = headed(sheet.columns, sheet.platform?.text);
  if (!text || sheet.options.itemColumn !== undefined) return;
  const [student, item] = [sheet.all("student"), sheet.all("item")];
  if (isShuffled(sheet.rows.map((row) => [idAt(student, row), idAt(item, row), text.cells[row]]))) {
    sheet.assign("item", [text], { rule: "shuffled", reason: "students had other orders" });
  }
}

/** An item's column varies, and is more than a count of the student's answers so far. */
function namedItem(sheet: Sheet): Column[] {
  const all = sheet.allNamed(HEADINGS.item);
  const varying = all.filter(({ distinct }) => distinct.length > 1);
  const real = varying.filter((one) =>
    !varying.some((other) => !isOneEach(other, [one]) && isCounter(sheet, one, other))
  );
  return fullest(
    sheet,
    [real, varying, all].find(({ length }) => length)?.map((one) => [one]) ?? [],
  );
}

/** Whether a column counts each student's rows, in all or with each value of another column. */
function isCounter(sheet: Sheet, { cells }: Column, other: Column): boolean {
  const student = sheet.all("student");
  return [student, [...student, other]].some((ids) => {
    const latest = new Map<string, number>();
    return sheet.rows.filter((row) => {
      const [id, count] = [idAt(ids, row), Number(cells[row])];
      const follows = latest.has(id) ? count === latest.get(id)! + 1 : count <= 1;
      latest.set(id, count);
      return follows;
    }).length >= 0.9 * sheet.rows.length;
  });
}

/** A database's `id` is the answer's, if it is new in every row while students come again. */
function namedStudent(sheet: Sheet): Column[] {
  const all = studentCandidates(sheet);
  const others = all.filter(([one]) => one.key !== "id" || sheet.recurs([one]));
  return fullest(sheet, others.some((columns) => sheet.recurs(columns)) ? others : all);
}

function choices(sheet: Sheet): Column[] {
  return sheet.allNamed(HEADINGS.choice);
}

function outcomes(sheet: Sheet): Column[] {
  const key = keyBeside(sheet, choices(sheet)[0]);
  return sheet.allNamed(HEADINGS.correct).filter((one) => one !== key);
}

function namedMarks(sheet: Sheet): Column | undefined {
  const student = sheet.all("student");
  const isTotal = (one: Column): boolean =>
    isGrandTotal(one.heading) && one.share(isShare) < 1 && sheet.recurs(student) &&
    isOneEach(one, student);
  // Blackboard leaves the machine's mark blank where a teacher gave one.
  return [...outcomes(sheet), ...choices(sheet)]
    .find((one) => (one.holdsMarks && !isTotal(one)) || one.key === "autoscore");
}

/** The outcomes, unless they are choices that a key has yet to mark. */
function marks(sheet: Sheet): Column | undefined {
  return sheet.key || sheet.one("key") ? undefined : sheet.one("correct");
}

function keyForOutcome(sheet: Sheet): Column | false | undefined {
  const outcome = marks(sheet);
  return HEADINGS.choice.includes(outcome?.key ?? "") && keyBeside(sheet, outcome);
}

/** Beside what the student chose, `correct` may hold what they should have chosen. */
function keyBeside(sheet: Sheet, choice?: Column): Column | undefined {
  if (!choice) return undefined;
  const [chosen, item] = [new Set(choice.distinct), sheet.all("item")];
  const isClass = sheet.body.length >= SMALLEST_CLASS * (item[0]?.distinct.length ?? Infinity);
  return sheet.named(...HEADINGS.key) ??
    sheet.allNamed(["correct"]).find((one) =>
      one.share((cell) => chosen.has(cell)) > 0.5 && isOneEach(one, item) &&
      (one.share(isShare) < 1 || (isClass && one.distinct.length > 1))
    );
}

function namedMaximum(sheet: Sheet): Column | false | undefined {
  const outcome = marks(sheet);
  // A 1 under "correct" is right, whatever the question was worth.
  const isRightOrWrong = outcome?.key.includes("correct") && outcome.holdsOutcomes;
  return outcome && !isRightOrWrong && !sheet.options.outOf && sheet.named(...HEADINGS.outOf);
}

/** The columns of each of DataShop's KC models. It gives a step's second skill the same heading. */
export function skillModels({ columns }: Sheet): Column[][] {
  const all = columns.filter(({ heading }) => /^KC\s*\(/i.test(heading));
  return Array.from(new Set(all.map(stemOf)), (stem) => all.filter((one) => stemOf(one) === stem));
}

function stemOf({ heading }: Column): string {
  return heading.replace(/\.\d+$/, "");
}

/** The fullest KC model. DataShop adds one with one skill for all steps, and one with one for each. */
function fullestSkillModel(sheet: Sheet): Column | undefined {
  const rank = ({ key, values }: Column): number =>
    values.length * (/^kc(singlekc|uniquestep)$/.test(key) ? 1e-6 : 1) +
    Number(key === "kcdefault") / 2e7;
  return skillModels(sheet).map(([one]) => one).sort((a, b) => rank(b) - rank(a))[0];
}

function namedSkills(sheet: Sheet): Column | undefined {
  const named = sheet.allNamed(HEADINGS.skill);
  return named.find(({ values }) => values.length > 0) ?? named[0];
}

function namedBundle(sheet: Sheet): Column | undefined {
  return sheet.allNamed(HEADINGS.bundle)
    .find((one) =>
      one.distinct.length > 1 && isOneEach(one, [...sheet.all("quiz"), ...sheet.all("item")])
    );
}

/** A week or an assignment in a log of practice is no quiz, and its items are a bank's. */
function namedQuiz(sheet: Sheet): Column | undefined {
  const [item, ...more] = sheet.all("item");
  if (!item || more.length > 0 || sheet.platform) return undefined;
  return sheet.allNamed(HEADINGS.quiz).find((one) =>
    (sheet.options.earlier?.quizIds || one.distinct.length > 1
      ? !one.holdsOutcomes
      : !sheet.table.complete && one.values.length > 0) &&
    (/^(quiz|test|exam)/.test(one.key) || startsAtOne(item.distinct))
  );
}

export function takeFurtherSkills(sheet: Sheet): void {
  const skill = sheet.one("skill");
  if (!skill?.heading) return;
  const twins = sheet.free.filter((one) => stemOf(one) === skill.heading);
  sheet.assign("skill", [skill, ...twins], skill.why);
}
