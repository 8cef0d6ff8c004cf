import type { KnownAnswer, Question } from "../../question.ts";
import { asTyped, standardSigns } from "../../text/signs.ts";
import { type Marking, markingOf } from "../kind.ts";

/** A star between numbers, brackets or single letters. In a key, any other stands for any text. */
export const TIMES_STAR = /(?<=(?:[\d)]|(?<!\p{L})\p{L}) ?)\*(?= ?(?:[-−]?[\d(]|\p{L}(?!\p{L})))/gu;
/** Stands for a wildcard while a key is tidied. It is a letter, so the spaces beside it count. */
const ANY = "ꙮ";
/** A space counts between two words, between two numbers, and before an option as in `ls -l`. */
const SPACE =
  /(?<=[\p{L}\p{M}]) (?=\p{L})|(?<=\d) (?=\d)|(?<=(?<![\p{L}\d])\p{L}{2,}) (?=-+\p{L})|( )/gu;

/** The closest match decides, so that `CO` and `Co` can be different answers. */
export function markShort({ answers, requireForm }: Question, given: string): Marking {
  if (given === "") return { unreadable: "This needs an answer." };
  const find = (fold: (text: string) => string, wildcards: boolean): KnownAnswer | undefined => {
    const typed = fold(spaced(given));
    return answers.find(({ text }) => {
      const key = fold(spaced(withWildcards(text)));
      if (key.includes(ANY)) {
        return wildcards && (fits(typed, key) || fits(tight(typed), tight(key)));
      }
      return tight(typed) === tight(key);
    });
  };
  const exact = answers.find(({ text }) => text === given) ?? find((text) => text, false);
  const anyCase = exact ?? find(lowerCase, false) ?? find(lowerCase, true);
  if (!requireForm) return markingOf(anyCase);
  const known = exact ?? find((text) => text, true);
  if (known || !anyCase?.right) return markingOf(known);
  return { right: false, known: [], reason: "Mind your capital and small letters." };
}

/** Equal for short answers that differ only in case, spacing, a full stop or the style of signs. */
export function wordsKey(text: string): string {
  return tight(lowerCase(spaced(text)));
}

export function hasWildcard(key: string): boolean {
  return withWildcards(key).includes(ANY);
}

function withWildcards(key: string): string {
  return key.replace(TIMES_STAR, "×").replace(/\\?\*/g, (star) => star === "*" ? ANY : "×");
}

function spaced(text: string): string {
  return standardSigns(asTyped(text).replaceAll("*", "×")).replace(/(?<=\p{L})[.。]$/u, "");
}

function tight(text: string): string {
  return text.replace(SPACE, (space, isIdle) => isIdle ? "" : space)
    .replace(/(?<=\d)×(?=[\p{L}(])/gu, "");
}

function lowerCase(text: string): string {
  return text.toLowerCase();
}

function fits(text: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split(ANY);
  const last = rest.pop()!;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}
