// Which items of a class's files, or of the quizzes in one stacked file, are the same.
import { wordsOf } from "../../tables/headings.ts";
import { numberOf, QUIZ_JOINT, startsAtOne } from "./item-names.ts";
import type { Part } from "./part.ts";

/** One group of students taking one quiz. */
export interface Sitting {
  readonly label: string;
  readonly part: Part;
  /** Positions among the part's items. */
  readonly items: number[];
  readonly students: Set<number>;
  answers: number;
  /** 0 without dates. */
  meanTime: number;
  /** Sections that sat the same quiz share this. */
  quiz: number;
}

export interface Items {
  readonly ids: string[];
  /** For each part, its items' positions in `ids`. */
  readonly positions: Map<Part, Uint32Array>;
  /** Whether a name stands for several items, and whether an item is in several sittings. */
  readonly areSplit: boolean;
  readonly areShared: boolean;
}

/** With this share of its answers to an item met before, a log is practice on one bank of items. */
const MANY_REPEATS = 0.3;

/** A sitting is a new quiz for students who sat an earlier one, and the same quiz for other students. */
export function numberQuizzes(sittings: readonly Sitting[]): void {
  const sectionOf = new Map<number, Section>();
  type Section = { sittings: Sitting[]; size: number };
  const sections: Section[] = [];
  for (const sitting of sittings) {
    const shared = new Map<Section | undefined, number>();
    for (const who of sitting.students) {
      shared.set(sectionOf.get(who), (shared.get(sectionOf.get(who)) ?? 0) + 1);
    }
    const section = [...shared].find(([one, count]) =>
      one && count >= Math.min(one.size, sitting.students.size) / 2
    )?.[0] ?? sections[sections.push({ sittings: [], size: 0 }) - 1];
    section.sittings.push(sitting);
    for (const who of sitting.students) {
      if (!sectionOf.has(who)) {
        sectionOf.set(who, section), section.size++;
      }
    }
  }
  // Sections keep step, unless one missed a quiz. Then the numbers in the names match them.
  const inStep = sections.every((one) => one.sittings.length === sections[0].sittings.length);
  const keys = new Map<Sitting, string>();
  for (const { sittings: own } of sections) {
    const numbers = own.map(({ label }) => label.match(/\d+/g)?.at(-1) ?? label);
    const areApart = new Set(numbers).size === own.length;
    own.forEach((one, at) => keys.set(one, inStep ? `${at}` : areApart ? numbers[at] : one.label));
  }
  const quizzes = [...new Set(sittings.map((one) => keys.get(one)))];
  for (const one of sittings) one.quiz = quizzes.indexOf(keys.get(one));
}

export function linkItems(sittings: readonly Sitting[], given?: "same" | "separate"): Items {
  const restarting = given ? new Set() : restartingSittings(sittings);
  const unworded = new Set(sittings.filter((one) => !wordingsOf(one)).map(({ quiz }) => quiz));
  const known = new Map<string, number>();
  const items: { name: string; label: string; isOwn: boolean }[] = [];
  const positions = new Map<Part, Uint32Array>();
  let areShared = false;
  sittings.forEach((sitting, at) => {
    const { part, quiz, label } = sitting;
    const names = namesOf(sitting);
    const wordings = given || unworded.has(quiz) ? undefined : wordingsOf(sitting);
    const restarts = restarting.has(sitting);
    const numbers = names.map((name) => numberOf(name) ?? name);
    const byNumber = new Set(numbers).size === names.length ? numbers : names;
    if (!positions.has(part)) positions.set(part, new Uint32Array(part.responses.itemIds.length));
    names.forEach((name, own) => {
      const wording = wordings?.[own];
      const keys = given === "separate"
        ? [`${at} ${name}`]
        : restarts
        ? [wording ? `text ${wording}` : `quiz ${quiz} number ${byNumber[own]}`]
        // A copy of a quiz for another section has other ids, but the same text.
        : [`id ${name}`, ...wording ? [`quiz ${quiz} text ${wording}`] : []];
      const earlier = keys.map((key) => known.get(key)).find((item) => item !== undefined);
      areShared ||= earlier !== undefined;
      const item = earlier ??
        items.push({ name, label, isOwn: restarts || given === "separate" }) - 1;
      for (const key of keys) known.set(key, item);
      positions.get(part)![sitting.items[own]] = item;
    });
  });
  const areSplit =
    new Set(items.map(({ name, isOwn }) => isOwn && numberOf(name) || name)).size < items.length;
  const ids = items.map(({ name, label, isOwn }) =>
    isOwn && areSplit ? label + QUIZ_JOINT + name : name
  );
  return { ids, positions, areSplit, areShared };
}

function namesOf({ items, part: { clues, responses } }: Sitting): string[] {
  return items.map((item) => clues.names?.[item] ?? responses.itemIds[item]);
}

/** The items' texts, unless some are alike or they only number the items. */
function wordingsOf({ items, part }: Sitting): string[] | undefined {
  const texts = items.map((item) => wordsOf(part.clues.wordings?.[item] ?? ""));
  const onlyCount = texts.every((text, at) => text.replace(/\D/g, "") === String(at + 1));
  return onlyCount || texts.includes("") || new Set(texts).size < texts.length ? undefined : texts;
}

/**
 * Those whose items are numbered from the start. Where most that share such a name do not start
 * there, the names are a bank's ids.
 */
function restartingSittings(sittings: readonly Sitting[]): Set<Sitting> {
  const starting = new Set(sittings.filter((one) => isQuiz(one) && startsAtOne(namesOf(one))));
  const names = new Set([...starting].flatMap(namesOf));
  const sharing = sittings.filter((one) => namesOf(one).some((name) => names.has(name)));
  return new Set(starting.size > sharing.length / 2 ? sharing : []);
}

/** A week of practice is no quiz: students meet a few of the items, or meet them again. */
export function isQuiz(
  { part: { responses, reading }, items, students, answers }: Sitting,
): boolean {
  if (reading.columns.some(({ use }) => use === "answers")) return true;
  const { repeatsLeftOut = 0, item } = responses;
  const repeats = (reading.repeatsKept ?? repeatsLeftOut) / (item.length + repeatsLeftOut);
  const isWeek = reading.columns.some(({ use, heading }) =>
    use === "quiz" && /week/i.test(heading)
  );
  return repeats < MANY_REPEATS && !(isWeek && answers < items.length * students.size / 2);
}
