// One item's names: `week1 / Q. 1` in a model, and `Week 1` beside `Q1 /2` in a Q-matrix.
import { familyOf, keyOf, looksLikeItem, wordsOf } from "../../tables/headings.ts";
import { stemOf } from "../../tables/file-names.ts";
import type { Attempts } from "../types.ts";

export const QUIZ_JOINT = " / ";
/** What a heading adds to an item's id: its marks, or a platform's word for them. */
const MARKS = /\s+\/\s*[\d.,]+$|\s*[([][^()[\]]*\b(marks?|points?|pts?|score)\b[^()[\]]*[)\]]$/i;

const FIELD = /^(response|answer|points|score|marks?) ?(?=.*\d)| (points|score|marks?|correct)$/;

/** `1a` of `Q1a`, `Response 1a` and `Points - Question 1a`. */
export function numberOf(name: string): string | undefined {
  const plain = wordsOf(name).replace(FIELD, "").replace(/^f ?(?=\d)/, "");
  if (!looksLikeItem(plain) && !/^\d+ ?[a-z]?( \d+)?$/.test(plain)) return undefined;
  return plain.replace(/^\D*0*(?=\d)| (?=\D)/g, "");
}

/** Whether these names count from the start, as `Q1` to `Q10` do, or `a` to `f`. */
export function startsAtOne(names: readonly string[]): boolean {
  const numbers = new Set(
    names.map((name) =>
      /^[a-z]$/i.test(name) ? parseInt(name, 36) - 9 : Number(/\d+/.exec(name)?.[0] ?? NaN)
    ),
  );
  const sorted = [...numbers].sort((a, b) => a - b);
  const [first] = names;
  const alike = names.filter((name) => numberOf(name) || familyOf(name) === familyOf(first));
  return !numbers.has(NaN) && sorted[0] <= 2 && numbers.size >= sorted.at(-1)! / 2 &&
    alike.length === names.length && (numbers.size > 1 || names.length === 1);
}

export type Items =
  & Pick<Attempts, "itemIds">
  & Partial<Pick<Attempts, "item" | "quiz" | "quizIds">>;

/**
 * For each item, the entries of `listed` that may mean it. `file` stands for the quiz of items
 * that have none.
 */
export function findInList(listed: readonly string[], items: Items, file?: string): number[][] {
  const { itemIds, item, quiz, quizIds = [] } = items;
  const quizOf: (string | undefined)[] = [];
  quiz?.forEach((own, at) => quizOf[item![at]] ??= quizIds[own]);
  const own = itemIds.map((id, at) => split(id, quizOf[at] ?? file));
  const entries = listed.map((id) => split(id));
  const index = new Map<string, number[]>();
  const add = (key: string, at: number): unknown =>
    index.get(key)?.push(at) ?? index.set(key, [at]);
  entries.forEach(({ quiz, name, key }, at) => {
    add(`id ${listed[at]}`, at);
    add(`id ${listed[at].replace(MARKS, "")}`, at);
    add(quiz === undefined ? `plain ${name}` : `in ${quiz} ${key}`, at);
    if (quiz !== undefined) add(`anywhere ${name}`, at), add(`quiz ${quiz}`, at);
  });
  own.forEach(({ quiz, name }, at) => (add(`own quiz ${quiz}`, at), add(`own ${name}`, at)));
  const listedQuiz = quizFinder(entries, own);

  return own.map(({ quiz, name, key }, at) => {
    const there = listedQuiz(quiz);
    const [fellows, others] = [index.get(`own quiz ${quiz}`)!, index.get(`quiz ${there}`) ?? []];
    // A platform may know by its id or text the item that a teacher knows by its number.
    const isByPlace = fellows.length === others.length &&
      !startsAtOne(fellows.slice(0, 9).map((one) => own[one].name));
    const found = index.get(`id ${itemIds[at]}`) ?? index.get(`in ${there} ${key}`) ??
      (isByPlace ? index.get(`in ${there} ${fellows.indexOf(at) + 1}`) : undefined) ??
      (index.get(`own ${name}`)!.length > 1 ? undefined : index.get(`plain ${name}`)) ??
      (there === undefined && !itemIds[at].includes(QUIZ_JOINT)
        ? index.get(`anywhere ${name}`)
        : undefined);
    return [...new Set(found)];
  });
}

interface Name {
  readonly quiz?: string;
  readonly name: string;
  readonly key: string;
}

function split(id: string, quiz?: string): Name {
  const joint = id.replace(MARKS, "").indexOf(QUIZ_JOINT);
  if (joint >= 0) [quiz, id] = [id.slice(0, joint), id.slice(joint + QUIZ_JOINT.length)];
  // Canvas heads a question with its id and its text.
  const name = id.replace(MARKS, "").replace(/^(\d+): .*/s, "$1");
  return { quiz: quiz && wordsOf(stemOf(quiz)), name, key: numberOf(name) ?? keyOf(name) };
}

/** Finds a quiz in the list by its name, or by its number if that is enough to tell them apart. */
function quizFinder(entries: Name[], own: Name[]): (quiz?: string) => string | undefined {
  const [listed, owned] = [entries, own].map((
    names,
  ) => [...new Set(names.flatMap(({ quiz }) => quiz ?? []))]);
  const numberIn = (quiz: string): string => String(Number(/\d+/.exec(quiz)?.[0] ?? NaN) || quiz);
  const [byName, byNumber] = [keyOf, numberIn].map((key) =>
    new Map(listed.map((one) => [key(one), one]))
  );
  const areApart = byNumber.size === listed.length &&
    new Set(owned.map(numberIn)).size === owned.length;
  return (quiz) =>
    quiz && (byName.get(keyOf(quiz)) ?? (areApart ? byNumber.get(numberIn(quiz)) : undefined));
}

/** The ids that these items have in an earlier model, where either is of several quizzes. */
export function idsAsIn(earlier: Items | undefined, items: Items, file: string): readonly string[] {
  if (!earlier || !(earlier.quizIds ?? items.quizIds)) return items.itemIds;
  const ids = findInList(earlier.itemIds, items, file)
    .map((found, at) => found.length === 1 ? earlier.itemIds[found[0]] : items.itemIds[at]);
  return new Set(ids).size === ids.length ? ids : items.itemIds;
}
