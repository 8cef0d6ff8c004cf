import Papa from "papaparse";
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import { sizeInWords } from "../limits.ts";
import { Row } from "../row.ts";
import type { Visit } from "../table.ts";
import type { TextFile } from "../text.ts";

/** What is left round a table that was copied from a chat or a README. */
const CODE_FENCE = /^\s*```\w*\s*$/;
/** A quoted cell, with any spaces before it. */
const QUOTED = /(?<! ) *((?:"[^"]*")+)/g;
/** Makes the quote after it plain text. Cells are trimmed, so it is never seen. */
const NOT_OPENING = "\u00a0";

/** Returns a function that visits the whole rows in a text with Papa Parse, and returns the rest. */
export function csvRows(
  { name, limits }: TextFile,
  delimiter: string,
  visit: Visit,
): (text: string, isLast: boolean) => string {
  const dialect = { delimiter, newline: "\n", fastMode: false } as const;
  let [line, isDone] = [1, false];
  /** The number of cells in the last row that had several. */
  let width = 0;
  const error = (cause: string): InputError => new InputError(`${name}, line ${line}: ${cause}.`);

  function offer(cells: string[], source?: string): void {
    if (delimiter === " ") {
      // Spaces may be many to a gap, and only quotes make an empty cell.
      source ??= cells.join(" ");
      cells = cells.filter(Boolean);
    }
    if (cells.length > limits.columns) {
      throw error(`the row has more than the limit of ${counted(limits.columns, "column")}`);
    }
    const row = new Row(cells, line++, source);
    if (cells.length > 1) width = cells.length;
    else if (CODE_FENCE.test(cells[0])) return;
    isDone = !row.isBlankFrom(0) && visit(row) === true;
  }

  /** Tab-separated text often has no quoting. Then a row is whole on its line, and so is the next. */
  function isUnquoted(text: string): boolean {
    const lines = text.split("\n", width === 0 ? 3 : 2).filter(Boolean);
    const widths = lines.map((one) => one.split("\t").length);
    return delimiter === "\t" && widths.every((one) => one > 1 && one === (width || widths[0]));
  }

  /** Visits rows until one has quotes that make no sense. Returns the rest, with that row mended. */
  function takeQuoted(text: string, isLast: boolean): { rest: string; isMended: boolean } {
    let start = 0;
    let mended: string | undefined;
    Papa.parse<string[]>(text, {
      ...dialect,
      step({ data, errors: [fault], meta: { cursor } }, parser): void {
        const end = text.indexOf("\n", start);
        const isLonger = cursor > end + 1;
        if (end < 0) return;
        if (fault || isLonger) {
          const [first, after] = [text.slice(start, end), text.slice(end)];
          const opening = fault ? fault.index! - 1 : end;
          if (opening < end && /^"([^"]|"")*"(?!")/.test(text.slice(opening, end))) {
            // R writes a quote as \", and people write `"Hamlet", act 1`.
            const escaped = first.replace(/\\"(?!$)/g, '""');
            mended = escaped !== first
              ? escaped + after
              : text.slice(start, opening) + NOT_OPENING + text.slice(opening);
          } else if (!isLast && after.length === 1) return parser.abort();
          else if (isUnquoted(first + after)) {
            mended = first.replace(/(?<=^|\t)"/g, `${NOT_OPENING}"`) + after;
          } else if (fault?.code === "InvalidQuotes") {
            throw error("a quote opens here and is not closed at the end of a cell");
          } else if (fault && isLast) throw error("a quote opens here and is never closed");
          if (fault || mended) return parser.abort();
        }
        const source = text.slice(start, start = cursor);
        offer(data, source);
        if (isLonger) line += source.split("\n").length - 2;
        if (isDone) parser.abort();
      },
    });
    return { rest: mended ?? text.slice(start), isMended: mended !== undefined };
  }

  function checkLength(text: string): void {
    if (text.length <= limits.lineBytes) return;
    if (text.split("\n").every(({ length }) => length <= limits.lineBytes)) return;
    throw tooLong();
  }

  function tooLong(): InputError {
    const limit = sizeInWords(limits.lineBytes);
    return error(`the line is longer than the limit of ${limit}, or a quote is left open`);
  }

  return (all, isLast) => {
    checkLength(all);
    const end = all.lastIndexOf("\n") + 1;
    let [rest, isMended] = [all.slice(0, end), true];
    if (!rest.includes('"')) {
      const rows = Papa.parse<string[]>(rest, dialect).data;
      for (let at = 0; at < rows.length - 1 && !isDone; at++) offer(rows[at]);
      return all.slice(end);
    }
    if (delimiter === " ") {
      rest = rest.replace(QUOTED, (all) => all.replace(/(?<=^ *)""$/, NOT_OPENING));
    } else if (rest.includes(`${delimiter} "`)) rest = withoutPadding(rest, delimiter);
    while (isMended) ({ rest, isMended } = takeQuoted(rest, isLast));
    if (rest.length > limits.lineBytes && !isDone) throw tooLong();
    return rest + all.slice(end);
  };
}

/** Papa Parse takes a quote to open a cell only if no space comes before it. */
function withoutPadding(text: string, delimiter: string): string {
  return text.replace(QUOTED, (all, cell, at) => text[at - 1] === delimiter ? cell : all);
}
