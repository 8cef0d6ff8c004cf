// Which edits leave a question the same question, so that earlier answers can be marked again.

import { KINDS } from "./kinds/registry.ts";
import { keysOf, type Question } from "./question.ts";
import { picturesIn } from "./text/markup.ts";
import { asTyped } from "./text/signs.ts";

/**
 * Whether an answer to one is an answer to the other. Their wording must be the same. Options may
 * be reordered and wrong ones replaced, as long as each version offered the other's key.
 */
export function asksTheSame(one: Question, other: Question): boolean {
  if (wordingOf(one) !== wordingOf(other)) return false;
  if (KINDS[one.kind].typed || KINDS[other.kind].typed) {
    return KINDS[one.kind].typed && KINDS[other.kind].typed;
  }
  const offers = ({ answers }: Question, keyed: Question): boolean =>
    keysOf(keyed).every((key) => answers.some(({ text }) => text === key.text));
  return one.kind === other.kind && offers(one, other) && offers(other, one);
}

function wordingOf({ passage = "", text }: Question): string {
  return [passage, text].flatMap((part) => [asTyped(part), ...picturesIn(part).map(({ id }) => id)])
    .join("\n");
}
