// A simulated term of weekly quizzes, as three platforms would export it.
import { Random } from "../../lib/statistics/random.ts";
import { toCsv } from "../../lib/tables/csv-writer.ts";

const FIRST = ["Ansa", "Bo", "Zoë", "Dara", "Emeka", "Fen", "Gil", "Hana", "Ivo", "Jun"];
const LAST = ["Kestrel", "Marlowe", "Thornby", "Valdíz", "Quill", "Ode", "Brightwater", "Lark"];
const TOPICS = ["ferns", "tides", "basalt", "comets", "yeast", "otters"];
export const SKILLS = ["Algebra", "Graphs"];

/** For each week, the marks of those who came. */
export function simulatedTerm({ students = 80, weeks = 6, items = 10, seed = 1, from = 0 } = {}) {
  const random = new Random(seed);
  const people = Array.from({ length: students }, (_, own) => {
    const at = from + own;
    const [first, last] = [FIRST[at % 10], LAST[Math.floor(at / 10) % 8]];
    const levels = SKILLS.map(() => 4 * random.uniform() - 1.5);
    return { at, first, last, email: `stu${100 + at}@uni.example`, levels };
  });
  return Array.from({ length: weeks }, (_, week) => ({
    week: week + 1,
    items: Array.from({ length: items }, (_, item) => item + 1),
    rows: people.filter(() => random.uniform() > 0.1).map((who) => ({
      ...who,
      marks: Array.from(
        { length: items },
        (_, item) =>
          Number(random.uniform() < 1 / (1 + Math.exp(item / 4 - 1 - who.levels[item % 2]))),
      ),
    })),
  }));
}

const total = (marks) => marks.reduce((sum, mark) => sum + mark, 0);
const shouted = ({ email, at }, week) => (at + week) % 7 === 0 ? email.toUpperCase() : email;

export const moodle = ({ week, items, rows }) =>
  toCsv([
    [
      "Last name",
      "First name",
      "Email address",
      "Started on",
      `Grade/${2 * items.length}.00`,
      ...items.map((item) => `Q. ${item} /2.00`),
    ],
    ...rows.map((row) => [
      ...[row.last, row.first, shouted(row, week), `${4 * week} October 2026 9:00 AM`],
      ...[total(row.marks), ...row.marks].map((mark) => (2 * mark).toFixed(2)),
    ]),
  ]);

export const forms = ({ week, items, rows }) =>
  toCsv([
    [
      "Timestamp",
      "Username",
      ...items.flatMap((item) => [`Question ${item}`, `Question ${item} [Score]`]),
    ],
    ...rows.map((row) => [
      ...[`2026/10/${4 * week} 9:00:00 AM GMT`, shouted(row, week)],
      ...row.marks.flatMap((mark) => ["", `${2 * mark}.00 / 2`]),
    ]),
  ]);

/** Canvas has no addresses, and gives each copy of a question its own id. */
export const canvas = ({ week, items, rows }, copy = 5) =>
  toCsv([
    [
      "name",
      "id",
      ...items.flatMap((
        item,
      ) => [
        `${copy}${week}0${item}: Of ${TOPICS[week - 1]}, part ${"abcdefghij"[item - 1]}?`,
        "2.0",
      ]),
    ],
    ...rows.map((
      { first, last, at, marks },
    ) => [`${first} ${last}`, 7000 + at, ...marks.flatMap((mark) => ["x", 2 * mark])]),
  ]);

/** All the weeks in one long table. */
export const stacked = (term, idOf = (row, _week) => row.email) =>
  toCsv([
    ["student", "quiz", "question", "correct"],
    ...term.flatMap(({ week, rows }) =>
      rows.flatMap((row) =>
        row.marks.map((mark, at) => [idOf(row, week), `week${week}`, `Q${at + 1}`, mark])
      )
    ),
  ]);

export const filesOf = (term, ...platforms) =>
  term.map((one, at) => ({
    name: `week${one.week}.csv`,
    content: platforms[at % platforms.length](one),
  }));

export const qMatrixOf = (term, heading = (item) => `Q${item} /2`) =>
  toCsv([
    ["Quiz", "Question", ...SKILLS],
    ...term.flatMap(({ week, items }) =>
      items.map((item) => [`Week ${week}`, heading(item), item % 2, 1 - item % 2])
    ),
  ]);
