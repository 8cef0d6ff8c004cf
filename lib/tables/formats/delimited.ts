import { InputError } from "../../text/errors.ts";
import { roleOf } from "../headings.ts";
import { csvRows } from "./csv-rows.ts";
import { collect, feed } from "../streams.ts";
import { sampleOf, type Table, type Visit } from "../table.ts";
import { HEAD_LINES, type TextFile } from "../text.ts";

/** In order of preference, for a file that two of them fit equally well. */
const DELIMITERS = ["\t", ";", ",", "|", " "];
const PIECE_LENGTH = 1 << 14;
const ROWS_WITH_HEADINGS = 5;
const EXCEL_HINT = /^"?sep=([\t -~])"?\n/i;
/** A delimiter left inside a cell. A comma between digits may be a decimal mark. */
const OTHER_DELIMITER = /[\t;|]|\D,|,\D|,\d+,/;

/** Opens text whose cells are separated by commas, tabs, semicolons, bars or spaces. */
export function openDelimited(file: TextFile, given?: string): Table {
  const hint = EXCEL_HINT.exec(file.head)?.[1];
  const delimiter = given ?? hint ?? likeliestDelimiter(file);
  const { sample, complete } = sampleOf(
    (visit) => splitHead(file, delimiter, visit),
    file.complete,
  );
  return {
    name: file.name,
    sample: hint === undefined ? sample : sample.slice(1),
    complete,
    async scan(visit): Promise<void> {
      const first = hint === undefined ? 1 : 2;
      const split = csvRows(file, delimiter, (row) => void (row.line >= first && visit(row)));
      await collect(feed(file.pieces, split));
    },
    facts: () => ({ ...file.facts, format: "text", delimiter }),
  };
}

function splitHead(file: TextFile, delimiter: string, visit: Visit): void {
  const [head, take] = [
    file.complete ? `${file.head}\n` : file.head,
    csvRows(file, delimiter, visit),
  ];
  for (let at = 0, rest = ""; at < head.length;) {
    const piece = head.slice(at, at += Math.max(PIECE_LENGTH, rest.length));
    rest = take(rest + piece, file.complete && at >= head.length);
  }
}

/** The delimiter that gives the most rows the same number of cells. */
function likeliestDelimiter(file: TextFile): string {
  let best = { delimiter: ",", score: 0 };
  let failure: InputError | undefined;
  for (const delimiter of DELIMITERS) {
    try {
      const rows: string[][] = [];
      splitHead(file, delimiter, (row) => rows.push(row.texts()) === HEAD_LINES);
      const score = regularity(rows, delimiter);
      if (score > best.score) best = { delimiter, score };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure ??= error;
    }
  }
  if (best.score === 0 && failure !== undefined) throw failure;
  return best.delimiter;
}

function regularity(rows: readonly string[][], delimiter: string): number {
  const rowsByWidth = new Map<number, number>();
  let split = 0;
  for (const cells of rows) {
    // Any file has spaces in its names and dates, so they count only where nothing else would.
    const misfit = delimiter === " " && cells.some((cell) => OTHER_DELIMITER.test(cell));
    if (cells.length < 2 || misfit) continue;
    split++;
    rowsByWidth.set(cells.length, (rowsByWidth.get(cells.length) ?? 0) + 1);
  }
  // Splitting a row at all counts for more, since some programs drop trailing empty cells.
  const fit = (2 * split + Math.max(0, ...rowsByWidth.values())) / Math.max(1, rows.length);
  const baresHeading = delimiter !== " " &&
    rows.slice(0, ROWS_WITH_HEADINGS).some((cells) =>
      cells.length > 1 && cells.slice(0, 3).some(roleOf)
    );
  return fit + (baresHeading ? 0.5 : 0);
}
