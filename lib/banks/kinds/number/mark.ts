import { keysOf, type Question } from "../../question.ts";
import { type Marking, markingOf } from "../kind.ts";
import {
  inDoubt,
  isWithin,
  type Notation,
  readKey,
  type Spelling,
  spellingsIn,
  spellingsOf,
} from "./numbers.ts";

const COPIED = "That is how the question writes it. Give it in the form that is asked for.";
const OTHER_FORM = "The value is right, but it is not in the form that is asked for.";

/**
 * The first answer that is near enough decides. Whether a number can be read must not depend on the
 * key's value, or asking would give the key away without an attempt.
 */
export function markNumber(question: Question, given: string): Marking {
  const keys = keysOf(question).map(({ text }) => readKey(text));
  const spellings = spellingsOf(given);
  const [typed] = spellings;
  if (keys.every(({ notation }) => notation === "percent") && typed?.notation !== "percent") {
    return { unreadable: "Give a percentage with its sign, such as 12%." };
  }
  if (!typed || !isAllowed(typed.notation, keys)) {
    const example = isAllowed("fraction", keys) ? "12, −0.5 or 5/17" : "12 or −0.5";
    return { unreadable: `Give just a number, such as ${example}.` };
  }
  if (spellings.length > 1) return { unreadable: inDoubt(given, spellings) };
  const near = question.answers.filter(({ text, tolerance }) =>
    isWithin(typed.value, readKey(text).value, tolerance)
  );
  // A teacher may list 6/8 as wrong beside the key 3/4.
  const known = near.find(({ text, tolerance }) => !tolerance && isSame(readKey(text), typed)) ??
    near[0];
  if (!known?.right) return markingOf(known);
  const nearKeys = near.filter(({ right }) => right).map(({ text }) => readKey(text));
  if (numbersIn(question).some((own) => isSame(own, typed)) && isCopy(typed, nearKeys)) {
    return { right: false, known: [], reason: COPIED };
  }
  const hasForm = nearKeys.some((key) => hasNotationOf(key, typed) && key.places === typed.places);
  return question.requireForm && !hasForm
    ? { right: false, known: [], reason: OTHER_FORM }
    : markingOf(known);
}

const numbers = new WeakMap<Question, Spelling[]>();

/** Those in its text. A mended key marks a whole class's answers at once, so they are kept. */
export function numbersIn(question: Question): Spelling[] {
  if (!numbers.has(question)) numbers.set(question, spellingsIn(question.text));
  return numbers.get(question)!;
}

/** Whether a number from the question is written otherwise than the keys, or is not yet rounded. */
export function isCopy(number: Spelling, keys: readonly Spelling[]): boolean {
  return !keys.some((key) =>
    isSame(key, number) || (hasNotationOf(key, number) && number.places <= key.places)
  );
}

/** A fraction or a percentage is a sum, so it is read only where a key is one. */
function isAllowed(notation: Notation, keys: readonly Spelling[]): boolean {
  const family = (one: Notation): Notation => one === "mixed" ? "fraction" : one;
  return notation === "decimal" || notation === "power" ||
    keys.some((key) => family(key.notation) === family(notation));
}

function hasNotationOf(key: Spelling, number: Spelling): boolean {
  return key.notation === number.notation && key.scale === number.scale;
}

/** Signs, and zeros at either end, make no difference. */
function isSame(one: Spelling, other: Spelling): boolean {
  return hasNotationOf(one, other) && isWithin(Math.abs(one.value), Math.abs(other.value));
}
