// Splits delimited text in place. Making a string of each cell takes longer than all else in a log.

/** Many rows of a long file. */
export interface Block {
  readonly text: string;
  /** A byte for each character, and eight to spare. Those beyond ASCII share the bytes from 128 up. */
  readonly codes: DataView;
  /** Where each cell starts, row after row. It ends one before the next starts, and has its quotes. */
  readonly starts: Int32Array;
  /** rows + 1: the position in `starts` of each row's first cell. */
  readonly rowStarts: Int32Array;
  readonly hasQuotes: boolean;
  /** For each row, the line ends inside its quotes, if any row has one. */
  readonly breaks?: Int32Array;
}

const BEYOND_ASCII = 0x80;
export const QUOTE = 0x22;
const LINE_FEED = 10;

/** Enough for the usual block. Its first entry stays 0. */
const SCRATCH = /* @__PURE__ */ new Int32Array(1 << 18);

/** `text` is whole lines. It makes no block if a quote is out of place or is not closed. */
export function blockOf(text: string, delimiter: string): Block | undefined {
  const bytes = codesOf(text);
  const scratch = text.length + 2 <= SCRATCH.length ? SCRATCH : new Int32Array(text.length + 2);
  const broken: number[] = [];
  const starts = cellStarts(text, bytes, delimiter.charCodeAt(0), scratch, broken);
  // Tab-separated text often has no quoting, so its quotes need judging before they join lines.
  if (!starts || (broken.length > 0 && delimiter === "\t")) return undefined;
  const rowStarts = rowStartsOf(bytes, starts, scratch);
  const breaks = broken.length > 0 ? countByRow(broken, rowStarts) : undefined;
  const codes = new DataView(bytes.buffer);
  return { text, codes, starts, rowStarts, hasQuotes: text.includes('"'), breaks };
}

export function cellIn({ text, codes, starts }: Block, cell: number): string {
  const start = starts[cell];
  const end = starts[cell + 1] - 1;
  if (codes.getUint8(start) !== QUOTE) return text.slice(start, end);
  const inner = text.slice(start + 1, end - 1);
  return inner.includes('"') ? inner.replaceAll('""', '"') : inner;
}

/** A cell's first character, where that is ASCII and no quote, and otherwise 0. */
export function firstCode({ codes, starts }: Block, cell: number): number {
  const code = codes.getUint8(starts[cell]);
  return code < BEYOND_ASCII && code !== QUOTE && starts[cell + 1] > starts[cell] + 1 ? code : 0;
}

function codesOf(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length + 8);
  const { read, written } = new TextEncoder().encodeInto(text, bytes);
  if (read === text.length && written === read) return bytes;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    bytes[at] = code < BEYOND_ASCII ? code : code | BEYOND_ASCII;
  }
  return bytes;
}

/** For each line end inside quotes, adds its cell to `broken`. */
function cellStarts(
  text: string,
  bytes: Uint8Array,
  delimiter: number,
  starts: Int32Array,
  broken: number[],
): Int32Array | undefined {
  for (let at = 0, count = 1;;) {
    const quote = text.indexOf('"', at);
    // A branch here would be mispredicted at every cell. For a byte, `(byte ^ x) - 1` is negative at x.
    for (const end = quote < 0 ? text.length : quote; at < end; at++) {
      const byte = bytes[at];
      starts[count] = at + 1;
      count += ((byte ^ delimiter) - 1 | (byte ^ LINE_FEED) - 1) >>> 31;
    }
    if (quote < 0) return starts.slice(0, count);
    if (quote !== starts[count - 1]) return undefined;
    while (bytes[at] === QUOTE) {
      while (bytes[++at] !== QUOTE) {
        if (bytes[at] !== LINE_FEED) continue;
        if (at === text.length - 1) return undefined;
        broken.push(count - 1);
      }
      at++;
    }
    if (bytes[at] !== delimiter && bytes[at] !== LINE_FEED) return undefined;
  }
}

function rowStartsOf(bytes: Uint8Array, starts: Int32Array, rows: Int32Array): Int32Array {
  let count = 1;
  for (let cell = 1; cell < starts.length; cell++) {
    rows[count] = cell;
    count += (bytes[starts[cell] - 1] ^ LINE_FEED) - 1 >>> 31;
  }
  return rows.slice(0, count);
}

/** `cells` are in order. */
function countByRow(cells: readonly number[], rowStarts: Int32Array): Int32Array {
  const counts = new Int32Array(rowStarts.length - 1);
  let row = 0;
  for (const cell of cells) {
    while (cell >= rowStarts[row + 1]) row++;
    counts[row]++;
  }
  return counts;
}
