import { InputError } from "../../../text/errors.ts";
import type { Entry } from "../entries.ts";

/** A cell that starts with a quote, and its rest if that is closed where a cell can end. */
const QUOTED_CELL = /(?<=^|[,;\t|])"((?:[^"]|"")*"(?= *(?:[,;\t|]|$)))?/gm;

/**
 * An unclosed quote would swallow the rows after it. Its row is emptied and becomes an entry that
 * is left out, since there is no telling where its cells end.
 */
export function withoutUnclosedQuotes(text: string): { text: string; faulty: Entry[] } {
  const lines = text.split("\n");
  const faulty: Entry[] = [];
  let [offset, line] = [0, 0];
  for (const { 1: rest, index } of text.matchAll(QUOTED_CELL)) {
    if (rest !== undefined) continue;
    for (; offset < index; offset++) if (text[offset] === "\n") line++;
    if (lines[line].split('"').length % 2 === 1) continue;
    faulty.push({
      line: line + 1,
      text: lines[line],
      read(): never {
        throw new InputError('One of its cells starts with a " that is never closed.');
      },
    });
    lines[line] = "";
  }
  return { text: lines.join("\n"), faulty };
}
