import { withoutFormulaGuard } from "./csv-writer.ts";

/** Many rows of a long file. Their cells stay where they lie, since making strings of them is slow. */
export interface Block {
  readonly text: string;
  /** A byte for each character, with `OTHER_CODE` for any beyond ASCII, and eight to spare. */
  readonly codes: DataView;
  readonly isAscii: boolean;
  /** Where each cell starts, row after row. It ends one before the next starts. */
  readonly starts: Int32Array;
}

export const OTHER_CODE = 0x7f;

/** One row of a table. */
export class Row {
  /** Where the row starts in its file, counting from 1. */
  readonly line: number;
  /** The text that the cells were split from, where it is more than they are joined. */
  readonly source?: string;
  length: number;
  block?: Block;
  /** The position of its first cell among the block's. */
  first = 0;
  #cells?: readonly string[];

  constructor(cells: readonly string[] | undefined, line: number, source?: string) {
    this.line = line;
    this.source = source;
    this.length = cells?.length ?? 0;
    this.#cells = cells;
  }

  static inBlock(block: Block, first: number, end: number, line: number): Row {
    const row = new Row(undefined, line);
    row.block = block;
    row.first = first;
    row.length = end - first;
    return row;
  }

  /** As the file has them. `text` tidies one. */
  get cells(): readonly string[] {
    return this.#cells ??= Array.from({ length: this.length }, (_, column) => this.cell(column));
  }

  cell(column: number): string {
    if (!(column >= 0 && column < this.length)) return "";
    if (this.#cells) return this.#cells[column] ?? "";
    const { text, starts } = this.block!;
    return text.slice(starts[this.first + column], starts[this.first + column + 1] - 1);
  }

  text(column: number): string {
    return tidy(this.cell(column));
  }

  texts(): string[] {
    return this.cells.map(tidy);
  }

  /** Whether a cell is exactly this text. */
  holds(column: number, text: string): boolean {
    const code = this.#firstCode(column);
    return (code === 0 || code === text.charCodeAt(0)) && this.cell(column) === text;
  }

  /** Whether no cell from `column` on holds anything. */
  isBlankFrom(column: number): boolean {
    for (; column < this.length; column++) {
      if (this.#firstCode(column) > 0x20 || this.cell(column).trim() !== "") return false;
    }
    return true;
  }

  /** A cell's first character, where that is ASCII and quick to find, and otherwise 0. */
  #firstCode(column: number): number {
    if (!this.block || column >= this.length) return 0;
    const { codes, starts } = this.block;
    const start = starts[this.first + column];
    const code = codes.getUint8(start);
    return starts[this.first + column + 1] > start + 1 && code !== OTHER_CODE ? code : 0;
  }
}

/** A cell's text, given its value in a workbook, a JSON record or a Parquet file. */
export function cellText(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  // A list is a list of skills or of answers, and "~~" is how DataShop joins those.
  if (Array.isArray(value)) return value.map((part) => memberText(part)).join("~~");
  return typeof value === "object" && value !== null ? "{…}" : String(value ?? "");
}

/** A list's member may be a list of one answer's skills, or a skill with its name and id. */
function memberText(member: unknown, isInner = false): string {
  if (Array.isArray(member) && !isInner) {
    return member.map((one) => memberText(one, true)).join("|") || "-";
  }
  const { name, id } = Object(member);
  const text = name ?? id ?? member;
  return typeof text === "object" && text !== null ? "{…}" : String(text ?? "");
}

/** Removes the differences that saving a file again brings, so that one id stays one id. */
export function tidy(raw: string): string {
  const text = raw.trim();
  if (!/^['=]|[^ -~]/.test(text)) return text;
  const plain = text.replace(/\r\n?/g, "\n").replace(/\u00a0/g, " ").replace(/\u200b/g, "")
    .trim().normalize();
  // Some exports keep an id's leading zeros by writing ="007".
  return withoutFormulaGuard(plain.replace(/^="([^"]*)"$/, "$1"));
}
