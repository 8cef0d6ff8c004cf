// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import { MOST_EMPTY_LINES, sizeInWords } from "../limits.ts";
import { type Block, blockOf } from "../block.ts";
import { Row } from "../row.ts";
import type { Visit } from "../table.ts";
import type { TextFile } from "../text.ts";

/** What is left round a table that was copied from a chat or a README. */
const CODE_FENCE = /^\s*```\w*\s*$/;
/** A quoted cell, with any spaces before it. */
const QUOTED = /(?<! ) *((?:"[^"]*"){1,1000})/g;
/** Makes the quote after it plain text. Cells are trimmed, so it is never seen. */
const NOT_OPENING = "\u00a0";

const WINDOW = 1 << 17;
/** Each delimiter and quote in a row costs the parser memory. */
const MOST_SIGNS = 1_000_000;

/** Returns a function that visits the whole rows in a text, and returns the rest. Papa Parse reads what is no block. */
export function csvRows(
  { name, limits }: TextFile,
  delimiter: string,
  visit: Visit,
): (text: string, isLast: boolean) => string {
  const dialect = { delimiter, newline: "\n", fastMode: false } as const;
  let [line, lastFilled, isDone] = [1, 0, false];
  /** The number of cells in the last row that had several. */
  let width = 0;
  const error = (cause: string): InputError => new InputError(`${name}, line ${line}: ${cause}.`);

  function takeBlock(block: Block): void {
    for (let place = 0; place + 1 < block.rowStarts.length && !isDone; place++) {
      const row = Row.inBlock(block, place, line);
      offer(row);
      if (row.place > place) [place, lastFilled] = [row.place, row.line + 1];
      line = row.line + 1 + (block.breaks?.[place] ?? 0);
    }
  }

  function offer(row: Row): void {
    if (row.length > limits.columns) throw tooWide();
    line++;
    if (row.length > 1) width = row.length;
    else if (CODE_FENCE.test(row.cell(0))) return;
    if (!row.isBlankFrom(0)) {
      lastFilled = line;
      isDone = visit(row) === true;
    } else if (line - lastFilled > MOST_EMPTY_LINES) {
      throw error(`more than the limit of ${counted(MOST_EMPTY_LINES, "empty line")} end here`);
    }
  }

  /** Tab-separated text often has no quoting. Then a row is whole on its line, and so is the next. */
  function isUnquoted(text: string): boolean {
    const lines = text.split("\n", width === 0 ? 3 : 2).filter(Boolean);
    const widths = lines.map((one) => one.split("\t").length);
    return delimiter === "\t" && widths.every((one) => one > 1 && one === (width || widths[0]));
  }

  /**
   * Visits the rows in the first `size` characters, until one has quotes that make no sense. Returns
   * the rest, with that row mended.
   */
  function takeQuoted(
    all: string,
    size: number,
    isLast: boolean,
  ): { rest: string; isMended: boolean } {
    let start = 0;
    let mended: string | undefined;
    Papa.parse<string[]>(all.slice(0, size), {
      ...dialect,
      step({ data, errors: [fault], meta: { cursor } }, parser): void {
        const end = all.indexOf("\n", start);
        const isLonger = cursor > end + 1;
        if (start === size) return;
        if (fault || isLonger) {
          const [first, after] = [all.slice(start, end), all.slice(end)];
          const opening = fault ? fault.index! - 1 - start : Infinity;
          if (first.slice(opening + 1).replaceAll('""', "").includes('"')) {
            mended = withQuoteAsText(first, opening) + after;
          } else if (!isLast && after.length === 1) return parser.abort();
          else if (isUnquoted(first + after)) mended = withQuotesAsText(first) + after;
          else if (fault?.code === "InvalidQuotes") {
            throw error("a quote opens here and is not closed at the end of a cell");
          } else if (fault && isLast && size === all.length) {
            throw error("a quote opens here and is never closed");
          }
          if (fault || mended) return parser.abort();
        }
        const source = all.slice(start, start = cursor);
        // Spaces may be many to a gap, and only quotes make an empty cell.
        offer(new Row(delimiter === " " ? data.filter(Boolean) : data, line, source));
        if (isLonger) line += source.split("\n").length - 2;
        if (isDone) parser.abort();
      },
    });
    return { rest: mended ?? all.slice(start), isMended: mended !== undefined };
  }

  /** R writes a quote as \", and people write `"Hamlet", act 1`. A line with many such has no quoting. */
  function withQuoteAsText(row: string, opening: number): string {
    const escaped = row.replace(/\\"(?!$)/g, '""');
    if (escaped !== row) return escaped;
    if (row.split(NOT_OPENING, 4).length > 3) return withQuotesAsText(row);
    return row.slice(0, opening) + NOT_OPENING + row.slice(opening);
  }

  function withQuotesAsText(row: string): string {
    return row.split(delimiter).map((cell) => cell.replace(/^"/, `${NOT_OPENING}"`)).join(
      delimiter,
    );
  }

  function checkLength(text: string): void {
    if (text.length > limits.lineBytes) {
      const limit = sizeInWords(limits.lineBytes);
      throw error(`the line is longer than the limit of ${limit}, or a quote is left open`);
    }
  }

  function tooWide(): InputError {
    return error(`the row has more than the limit of ${counted(limits.columns, "column")}`);
  }

  return (all, isLast) => {
    const isCrowded = (sign: string): boolean => all.split(sign, MOST_SIGNS).length === MOST_SIGNS;
    if (isDone) return "";
    if (all.length > MOST_SIGNS && [delimiter, '"'].some(isCrowded)) throw tooWide();
    const end = all.lastIndexOf("\n") + 1;
    let rest = withoutPadding(all.slice(0, end), delimiter);
    // A little is parsed at a time, and less after a fault, since the parser searches on past one.
    for (let reach = WINDOW; rest !== "" && !isDone;) {
      const size = rest.lastIndexOf("\n", reach) + 1 || rest.indexOf("\n") + 1;
      const text = rest.slice(0, size);
      checkLength(reach > WINDOW ? text : text.slice(0, text.indexOf("\n")));
      const block = delimiter !== " " && blockOf(text, delimiter);
      if (block) {
        takeBlock(block);
        [rest, reach] = [rest.slice(size), WINDOW];
        continue;
      }
      const before = line;
      const taken = takeQuoted(rest, size, isLast);
      const isStuck = !taken.isMended && line === before;
      if (isStuck && size === rest.length) break;
      reach = taken.isMended ? 0 : isStuck ? 2 * Math.max(reach, size) : Math.min(WINDOW, 2 * size);
      rest = taken.rest;
    }
    if (!isDone) checkLength(rest += all.slice(end));
    return rest;
  };
}

/** Papa Parse takes a quote to open a cell only if no space comes before it. */
function withoutPadding(text: string, delimiter: string): string {
  if (delimiter === " ") {
    return text.replace(
      QUOTED,
      (all, cell) => cell === '""' ? all.replace(cell, NOT_OPENING) : all,
    );
  }
  if (!text.includes('"') || !text.includes(`${delimiter} "`)) return text;
  return text.replace(QUOTED, (all, cell, at) => text[at - 1] === delimiter ? cell : all);
}
