// Several files, or the quizzes in one stacked file, as one class.
import { type Notice, notice, noticed } from "../../notices/notice.ts";
import { stemOf } from "../../tables/file-names.ts";
import { InputError } from "../../text/errors.ts";
import { say, setting } from "../../text/message.ts";
import { counted, listed } from "../../text/wording.ts";
import { parseTime } from "../cells/times.ts";
import { DROPPED, dropRepeats } from "../log/repeats.ts";
import { leftOutOf, type Reading, type ReadResult } from "../reading.ts";
import type { ReadOptions } from "../settings.ts";
import type { Attempts } from "../types.ts";
import { positionsIn, selectResponses } from "../views/records.ts";
import { QUIZ_JOINT } from "./item-names.ts";
import { isQuiz, type Items, linkItems, numberQuizzes, type Sitting } from "./items.ts";
import { concatenated, joinAnswers } from "./join.ts";
import { naturally, type Part } from "./part.ts";
import { linkStudents } from "./students.ts";

const MOST_QUIZZES = 1000;
/** Beyond this many files, each kind of notice is given once. */
const MOST_NAMED = 12;

export async function joinTerm(given: readonly Part[], options: ReadOptions): Promise<ReadResult> {
  const parts = inOrder(given);
  const labels = labelsOf(parts.map(({ name }) => name));
  const students = linkStudents(parts, labels);
  const sittings = parts.map((part, at) => sittingsOf(part, labels[at], students.positions[at]));
  const all = sittings.flatMap((own) =>
    [...new Set(own)].sort((a, b) => a.meanTime - b.meanTime || naturally(a.label, b.label))
  );
  numberQuizzes(all);
  const items = linkItems(all, options.quizItems);
  if (items.areSplit) checkKey(all, options.key);
  const { responses: joined, q } = joinAnswers(parts, students, items);

  const quizIds: string[] = [];
  for (const { quiz, label } of all) quizIds[quiz] ??= label;
  const isTerm = quizIds.length > 1 && quizIds.length <= MOST_QUIZZES && all.some(isQuiz);
  const logs = parts.map(({ responses }) => responses);
  const quiz = concatenated(
    Uint16Array,
    logs,
    ({ item }, at, part) => sittings[part][item[at]].quiz,
  );
  const timed = { ...joined, ...timingOf(parts, quiz), ...isTerm && { quiz, quizIds } };
  const { responses, repeats } = await withoutRepeats(timed, parts, options);

  const notices = [...noticesOf(parts), ...howItemsWent(all, items, options)];
  if (students.byName.length > 0) {
    const text = `The files have different ids for ${
      counted(students.byName.length, "student")
    }, who were matched by name.`;
    notices.push(notice("matched-by-name", "warning", text, { students: students.byName }));
  }
  if (repeats > 0 && options.attempt === undefined) {
    const again = `Students met an item again in another quiz or file ${counted(repeats, "time")}.`;
    notices.push(
      notice(
        "repeated-answers",
        "warning",
        say`${again} The first attempt counts; ${setting("attempt")} changes that.`,
      ),
    );
  }
  const absent = [...new Set(parts.flatMap(({ unanswered = [] }) => unanswered))];
  const places = positionsIn(students.ids, absent);
  const unanswered = absent.filter((_, at) => places[at] < 0);
  return {
    responses,
    layout: parts[0].layout,
    ...q && { q },
    ...unanswered.length > 0 && { unanswered },
    ...noticed(notices),
    reading: readingOf(parts, repeats, options),
  };
}

/** Where quizzes have their own items, a key that names no quiz would mark them all alike. */
function checkKey(sittings: readonly Sitting[], key: ReadOptions["key"] = {}): void {
  const isPlain = Array.isArray(key)
    ? key.length > 1
    : Object.keys(key).some((id) => !id.includes(QUIZ_JOINT));
  if (!isPlain) return;
  const example = setting("key", `${sittings[0].label}${QUIZ_JOINT}Q1=B`);
  throw new InputError(
    say`Each quiz has its own items, so the key must name the quiz, as in ${example} or in a column "quiz". Or give each file a row labelled Key.`,
  );
}

/** By their dates if all have some, and otherwise by their names. */
function inOrder(parts: readonly Part[]): Part[] {
  const areDated = parts.every(({ reading }) => reading.dates);
  const startOf = ({ responses: { time } }: Part): number =>
    areDated ? time![time!.length >> 1] : 0;
  return parts.toSorted((a, b) => startOf(a) - startOf(b) || naturally(a.name, b.name));
}

/** Each file's name, with its folders only if it needs them. */
export function labelsOf(names: readonly string[]): string[] {
  const paths = names.map((name) => [...name.split(/[\\/]/).slice(0, -1), stemOf(name)]);
  for (let depth = 1; depth <= 4; depth++) {
    const labels = paths.map((path) => path.slice(-depth).join(" "));
    if (new Set(labels).size === names.length) return labels;
  }
  return paths.map((path, at) => `${path.at(-1)} (${at + 1})`);
}

/** For each of a part's items, its sitting. */
function sittingsOf(part: Part, file: string, students: Uint32Array): Sitting[] {
  const { itemIds, student, item, time } = part.responses;
  const byLabel = new Map<string, Sitting>();
  const sittings = itemIds.map((_, at) => {
    const label = part.clues.quizzes?.[at] ?? file;
    const sitting = byLabel.get(label.toLowerCase()) ??
      { label, part, items: [], students: new Set(), answers: 0, meanTime: 0, quiz: 0 };
    byLabel.set(label.toLowerCase(), sitting);
    sitting.items.push(at);
    return sitting;
  });
  for (let at = 0; at < item.length; at++) {
    const sitting = sittings[item[at]];
    sitting.students.add(students[student[at]]);
    sitting.answers++;
    if (time && part.reading.dates) {
      sitting.meanTime += (time[at] - sitting.meanTime) / sitting.answers;
    }
  }
  return sittings;
}

/** Times come from the files, else from a date in each name. Without them, quizzes follow in turn. */
function timingOf(parts: readonly Part[], quiz: Uint16Array): Pick<Attempts, "order" | "time"> {
  const logs = parts.map(({ responses }) => responses);
  if (parts.length === 1) {
    const [{ order, time }] = logs;
    return { ...order && { order }, ...time && { time } };
  }
  const named = parts.map(({ name }) =>
    parseTime(/(?<!\d)20\d\d([-_.]?)\d\d\1\d\d(?!\d)/.exec(stemOf(name))?.[0] ?? "")
  );
  const isDated = (part: number): boolean => parts[part].reading.dates !== undefined;
  // Times from each student's own start need no calendar, where each file has its own students.
  const areTimed = quiz.every((one) => one === 0) && logs.every(({ time }) => time);
  if (areTimed || parts.every((_, at) => isDated(at) || named[at] > 0)) {
    const time = concatenated(
      Float64Array,
      logs,
      ({ time }, at, part) => areTimed || isDated(part) ? time![at] : named[part],
    );
    return { time, order: time };
  }
  const ranks = logs.map(({ order }) => order && ranksOf(order));
  const longest = logs.reduce((most, { item }) => Math.max(most, item.length), 0);
  return {
    order: concatenated(
      Float64Array,
      logs,
      (_, at, part) => part * longest + (ranks[part]?.[at] ?? at),
    ),
  };
}

function ranksOf(values: Uint32Array | Float64Array): Uint32Array {
  const ranks = new Uint32Array(values.length);
  Uint32Array.from(values.keys()).sort((a, b) => values[a] - values[b] || a - b)
    .forEach((at, rank) => ranks[at] = rank);
  return ranks;
}

async function withoutRepeats(
  all: Attempts,
  parts: readonly Part[],
  { attempt: keep = "first", signal }: ReadOptions,
): Promise<{ responses: Attempts; repeats: number }> {
  const outcome = all.correct.slice();
  const { attempts: repeats } = await dropRepeats({ ...all, outcome }, { keep, signal });
  const kept = outcome.includes(DROPPED)
    ? selectResponses(all, (at) => outcome[at] !== DROPPED)
    : all;
  const repeatsLeftOut = parts.reduce(
    (sum, one) => sum + (one.responses.repeatsLeftOut ?? 0),
    keep === "all" ? 0 : repeats,
  );
  const blanks = all.blanks && stillBlank(all, all.blanks);
  return {
    responses: { ...kept, ...blanks && { blanks }, ...repeatsLeftOut > 0 && { repeatsLeftOut } },
    repeats,
  };
}

/** In order, once each, and without the items that the student answered in another quiz. */
function stillBlank(
  { student, item, itemIds: { length } }: Attempts,
  blanks: NonNullable<Attempts["blanks"]>,
): Attempts["blanks"] {
  const cells = new Map(
    Array.from(blanks.item, (one, at) => [blanks.student[at] * length + one, blanks.isSure[at]]),
  );
  for (let at = 0; at < item.length; at++) cells.delete(student[at] * length + item[at]);
  const left = [...cells.keys()].sort((a, b) => a - b);
  return {
    student: Uint32Array.from(left, (cell) => cell / length),
    item: Uint32Array.from(left, (cell) => cell % length),
    isSure: Uint8Array.from(left, (cell) => cells.get(cell)!),
  };
}

function howItemsWent(
  sittings: readonly Sitting[],
  items: Items,
  { quizItems }: ReadOptions,
): Notice[] {
  if (quizItems || !(items.areSplit || items.areShared)) return [];
  const where = listed(sittings.map(({ label }) => label));
  const text = items.areSplit
    ? say`The items' numbers start again in ${where}, so each quiz has its own items. If an id is one item in all of them, use ${
      setting("quizItems", "same")
    }.`
    : say`${where} were taken to share the items that have the same id or text. If each has its own, use ${
      setting("quizItems", "separate")
    }.`;
  return [notice(items.areSplit ? "quiz-items-separate" : "quiz-items-same", "info", text)];
}

function noticesOf(parts: readonly Part[]): Notice[] {
  if (parts.length === 1) return [...parts[0].notices];
  const alike = new Map<string, { first: Notice; files: string[] }>();
  for (const { name, notices } of parts) {
    for (const first of notices) {
      const key = parts.length > MOST_NAMED ? first.kind : JSON.stringify(first);
      alike.set(key, alike.get(key) ?? { first, files: [] }).get(key)!.files.push(name);
    }
  }
  return Array.from(
    alike.values(),
    ({ first, files }) => ({ ...first, ...say`In ${listed(files)}: ${first}` }),
  );
}

/** The first file's columns, with what all the files add up to. */
function readingOf(parts: readonly Part[], repeats: number, { attempt }: ReadOptions): Reading {
  const readings = parts.map(({ reading }) => reading);
  const leftOut = new Map([[
    "answers to an item met in another quiz",
    attempt === "all" ? 0 : repeats,
  ]]);
  for (const [what, count] of parts.flatMap(({ clues }) => [...clues.leftOut])) {
    leftOut.set(what, (leftOut.get(what) ?? 0) + count);
  }
  const dates = readings.flatMap(({ dates }) => dates ? [dates.first, dates.last] : []).sort();
  const files = parts.map(({ name, layout, responses: { studentIds, itemIds } }) => (
    { name, layout, students: studentIds.length, items: itemIds.length }
  ));
  return {
    ...readings[0],
    rows: readings.reduce((sum, { rows }) => sum + rows, 0),
    leftOut: leftOutOf(leftOut),
    ...attempt === "all" && { repeatsKept: repeats },
    ...dates.length > 0 && { dates: { first: dates[0], last: dates.at(-1)! } },
    ...parts.length > 1 && { files },
  };
}
