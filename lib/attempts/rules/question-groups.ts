// Exports repeat a group of columns for each question: `Answer 1` and `Points 1`, or `Q1` and
// `Q1_time`. Each such heading is a question and a field.
import {
  describesStudent,
  HEADINGS,
  isGrandTotal,
  isRecordKeeping,
  looksLikeItem,
  mayBeTotal,
  words,
  wordsOf,
} from "../../tables/headings.ts";
import { say, setting } from "../../text/message.ts";
import { parseMark, parseNumber } from "../cells/marks.ts";
import { type Column, itemFromHeading, type WideItem } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";

/** The names of each field, the most telling first. `bare` is the question's own heading. */
const FIELDS = {
  bare: [""],
  override: words("manualscore"),
  mark: words(
    `points pointsearned earnedpoints pts autoscore score scored itemscore mark marks correct
    iscorrect correctness result outcome grade punkte puntos pontos punti punten poang pisteet richtig`,
  ),
  maximum: [...HEADINGS.outOf, "weight", "worth"],
  key: [...HEADINGS.key, ...words("prikey primaryanswer primarykey correctanswers correctchoice")],
  choice: [...HEADINGS.choice, ...words("stu studentresponses answergiven chosen selected raw")],
  text: words("questiontext itemid"),
  detail: words(`feedback comment comments time timetaken timespent rt latency seconds secs duration
    status attempts attempt tries hint hints flag flagged confidence visits answered skipped
    questionid itemtype type altkey`),
};

type Field = keyof typeof FIELDS;
/** A question's columns, by the name of their field. */
type Question = Map<string, Column>;

const FIELD_NAMES = new Set(Object.values(FIELDS).flat());

/** The questions that have marks, or choices and their key, and the other columns that may be items. */
export function findGroups(sheet: Sheet, free: readonly Column[]): [WideItem[], WideItem[]] {
  const questions = [...questionsIn(free)];
  const having = (name: string): Column[] => questions.flatMap(([, own]) => own.get(name) ?? []);
  const needsKey = (field: Field): boolean =>
    questions.some(([, own]) => {
      const [column, key] = [pick(own, field), pick(own, "key")];
      return column && key && !isMarkedBeside(column, key.distinct);
    });
  const hasBareText = questions.some(([, own]) => pick(own, "choice") && !own.get("")?.holdsMarks);
  // Marks come before choices with a key, and the commonest name for marks before the others.
  const leaders = [
    ...FIELDS.mark.filter((name) => having(name).some((column) => column.holdsMarks))
      .sort((a, b) => having(b).length - having(a).length),
    ...needsKey("choice") && hasBareText ? FIELDS.choice : [],
    ...needsKey("bare") ? FIELDS.bare : [],
  ];
  for (const name of sheet.key ? [] : leaders) {
    const areChoices = !FIELDS.mark.includes(name);
    const members = questions.filter(([question, own]) => {
      const column = own.get(name);
      if (!column || isGrandTotal(question) || (isSummary(question) && !wasAsked(own))) {
        return false;
      }
      if (areChoices) return pick(own, "key");
      return (own.size > 1 || /\d/.test(question)) && (!column.values.length || column.holdsMarks);
    });
    const grouped = new Set(members.flatMap(([, own]) => [...own.values()]));
    const others = free.filter((column) => !grouped.has(column));
    // Two columns for each of a few topics are subtotals, if the items stand beside them.
    const areQuestions = members.length > 1 &&
      members.every(([question, own]) => /\d/.test(question) || wasAsked(own));
    const rivals = others.filter(({ heading, holdsOutcomes }) =>
      holdsOutcomes && (areQuestions ? looksLikeItem(heading) : !isSummary(heading))
    );
    if (rivals.length >= members.length || grouped.size === members.length) continue;
    const items = members.map(([question, own]) => ({
      ...itemOf(own, own.get(name)!, areChoices),
      ...question.startsWith("#") && { id: own.get("")?.heading ?? "" },
    }));
    return [withFullMarks(sheet, items, areChoices), others.map(itemFromHeading)];
  }

  // The bare headings hold the answers. "Reading time" may be an item too, unless others have one.
  const details = new Set<Column>();
  const items = new Map<Column, WideItem>();
  for (const [question, own] of questions.filter(([, own]) => own.has(""))) {
    const attached = [...own].filter(([name]) =>
      name && (sheet.key || !FIELDS.mark.includes(name)) &&
      (/\d/.test(question) || having(name).length > 1)
    );
    for (const [, column] of attached) details.add(column);
    if (attached.length === 0 || sheet.key) continue;
    items.set(own.get("")!, { ...itemOf(own, own.get("")!, false), idColumn: undefined });
  }
  const others = free.filter((column) => !details.has(column));
  return [[], others.map((column) => items.get(column) ?? itemFromHeading(column))];
}

function questionsIn(columns: readonly Column[]): Map<string, Question> {
  const questions = new Map<string, Question>();
  function add(question: string, name: string, column?: Column): void {
    const own = questions.get(question) ?? new Map();
    if (column && !own.has(name)) questions.set(question, own.set(name, column));
  }

  // A field's name may be the whole heading each time, to which pandas and R add `.1`, `.2`.
  const stems = columns.map(({ heading }) => partsOf(heading.replace(/\.\d+$/, "")).join(""));
  const repeats = [...new Set(stems)].filter((stem) => stem && FIELD_NAMES.has(stem))
    .map((stem) => [stem, columns.filter((_, at) => stems[at] === stem)] as const)
    .filter(([stem, same]) => same.length > 1 && same[0].key === stem);
  const single = columns.filter((column) => !repeats.some(([, same]) => same.includes(column)));
  for (const [name, same] of repeats) {
    same.forEach((column, at) => {
      add(`#${at}`, name, column);
      // Among repeated headings, the one that differs is the question's text.
      const after = same[at - 1]?.index ?? 2 * column.index - same[1].index;
      const text = single.findLast(({ index }) => index > after && index < column.index);
      if (FIELDS.mark.includes(name)) add(`#${at}`, "", text);
    });
  }

  const headings = new Set(single.map(({ heading }) => partsOf(heading).join(" ")));
  for (const column of single.filter(({ key }) => key !== "")) {
    const parts = partsOf(column.heading);
    add(questionOf(parts), "", column);
    if (FIELD_NAMES.has(parts.join(""))) continue;
    const cuts = [3, 2, 1].filter((count) => count < parts.length).flatMap((count) => [
      { name: parts.slice(0, count).join(""), rest: parts.slice(count) },
      { name: parts.slice(-count).join(""), rest: parts.slice(0, -count) },
    ]).filter(({ name }) => FIELD_NAMES.has(name));
    // "Points - Possible moons" is the points of a question, and not the maximum of "moons".
    const cut = cuts.find(({ rest }) =>
      headings.has(rest.join(" ")) || /^\d+$/.test(questionOf(rest))
    ) ?? cuts[0];
    if (cut) add(questionOf(cut.rest), cut.name, column);
  }
  return questions;
}

function partsOf(heading: string): string[] {
  return wordsOf(heading).match(/\d+|[^\d ]+/g) ?? [];
}

/** `Q1`, `Question 1`, `#1` and the 1 of `Key1` are one question. */
function questionOf(parts: readonly string[]): string {
  const text = parts.join(" ");
  return looksLikeItem(text) || /^no \d+$/.test(text) ? parts.slice(1).join(" ") : text;
}

function pick(own: Question, field: Field): Column | undefined {
  return FIELDS[field].map((name) => own.get(name)).find(Boolean);
}

function wasAsked(own: Question): boolean {
  return !!(pick(own, "bare") ?? pick(own, "choice") ?? pick(own, "key"));
}

/** A question's item, given the column that holds its mark or, failing that, its choice. */
function itemOf(own: Question, column: Column, holdsChoices: boolean): WideItem {
  const other = (field: Field): Column | undefined =>
    [pick(own, field)].find((one) => one !== column);
  const choice = holdsChoices ? undefined : other("choice") ?? other("bare");
  const maximum = other("maximum");
  return {
    ...itemFromHeading(column),
    ...maximum?.holdsMarks && { maximum, outOf: highestIn(maximum) },
    choice,
    key: holdsChoices || choice ? other("key") : undefined,
    override: other("override"),
    idColumn: other("text") ?? (other("choice") || holdsChoices ? other("bare") : undefined),
  };
}

/** Whether a column holds marks, since it has only 0 and 1 or nothing like its key. */
export function isMarkedBeside({ distinct }: Column, keys: readonly string[]): boolean {
  return distinct.every(
    keys.some(parseMark) ? (one) => [0, 1].includes(parseNumber(one)) : parseMark,
  );
}

function isSummary(heading: string): boolean {
  return mayBeTotal(heading) || isRecordKeeping(heading) || describesStudent(heading);
}

function highestIn({ distinct }: Column): number {
  return Math.max(0, ...distinct.map((cell) => parseNumber(cell) || 0));
}

/** Gives full marks where the file does not, and drops the names of questions that never move. */
function withFullMarks(sheet: Sheet, items: readonly WideItem[], areChoices: boolean): WideItem[] {
  const moves = isShuffled(
    items.flatMap(({ idColumn }, place) =>
      idColumn?.cells.map((text, row) => [String(row), String(place), text] as const) ?? []
    ),
  );
  const highest = items.map(({ column, maximum, outOf }) =>
    areChoices || maximum || outOf || sheet.options.outOf ? NaN : highestIn(column)
  );
  const least = Number(highest.some((mark) => mark >= 1));
  const fullMarks = highest.map((mark) => isNaN(mark) ? undefined : Math.max(least, mark) || 1);
  if (fullMarks.some((marks) => (marks ?? 1) !== 1)) {
    const taken = "The file does not give full marks, so each question's highest mark was taken.";
    sheet.warn("guessed-full-marks", say`${taken} ${setting("outOf")} sets them.`);
  }
  return items.map((item, at) => ({
    ...item,
    outOf: item.outOf ?? fullMarks[at],
    idColumn: moves ? item.idColumn : undefined,
    wording: item.idColumn?.distinct.length === 1 ? item.idColumn.values[0] : undefined,
  }));
}

/** Whether a question's text turns up in different places, as when each student had another order. */
export function isShuffled(
  placings: readonly (readonly [student: string, place: string, text: string])[],
): boolean {
  const moves = (keyOf: (student: string, text: string) => string): number => {
    const places = new Map<string, string>();
    return placings.filter(([student, place, text]) => {
      const key = keyOf(student, text);
      if (!places.has(key)) places.set(key, place);
      return text !== "" && places.get(key) !== place;
    }).length;
  };
  // Two questions can have one text, but then one student meets it twice.
  const twice = moves((student, text) => `${student} ${text}`);
  return moves((_, text) => text) > 2 * twice && twice < placings.length / 50;
}
