import { type Block, cellIn, firstCode } from "./block.ts";
import { withoutFormulaGuard } from "./csv-writer.ts";

const SPACE = 0x20;
const ZERO = 0x30;

/** One row of a table. */
export class Row {
  /** Where the row starts in its file, counting from 1. */
  line: number;
  /** The text that the cells were split from, where it is more than they are joined. */
  readonly source?: string;
  length: number;
  block?: Block;
  /** Its position among the block's rows, and that of its first cell among the block's cells. */
  place = 0;
  first = 0;
  #cells?: readonly string[];

  constructor(cells: readonly string[] | undefined, line: number, source?: string) {
    this.line = line;
    this.source = source;
    this.length = cells?.length ?? 0;
    this.#cells = cells;
  }

  static inBlock(block: Block, place: number, line: number): Row {
    const row = new Row(undefined, line);
    row.block = block;
    row.place = place;
    row.first = block.rowStarts[place];
    row.length = block.rowStarts[place + 1] - row.first;
    return row;
  }

  /**
   * Becomes the next row of its block, if that is as long and starts with a plain character. The
   * table then does not offer that row, which spares a long log most of each row's checks.
   */
  advance(): boolean {
    const { block, length } = this;
    if (block === undefined || length < 2 || this.place + 2 >= block.rowStarts.length) return false;
    const next = this.first + length;
    if (block.rowStarts[this.place + 2] !== next + length || firstCode(block, next) <= SPACE) {
      return false;
    }
    this.first = next;
    this.line += 1 + (block.breaks?.[this.place] ?? 0);
    this.place++;
    this.#cells = undefined;
    return true;
  }

  /** As the file has them. `text` tidies one. */
  get cells(): readonly string[] {
    return this.#cells ??= Array.from({ length: this.length }, (_, column) => this.cell(column));
  }

  cell(column: number): string {
    if (!(column >= 0 && column < this.length)) return "";
    if (this.#cells) return this.#cells[column] ?? "";
    return cellIn(this.block!, this.first + column);
  }

  text(column: number): string {
    return tidy(this.cell(column));
  }

  texts(): string[] {
    return this.cells.map(tidy);
  }

  /** 0 or 1 if the cell is just that, and otherwise -1. */
  bit(column: number): number {
    const { block } = this;
    const cell = this.first + column;
    let code = 0;
    if (block && column < this.length && block.starts[cell + 1] === block.starts[cell] + 2) {
      code = block.codes.getUint8(block.starts[cell]);
    } else if (this.cell(column).length === 1) code = this.cell(column).charCodeAt(0);
    return (code | 1) === ZERO + 1 ? code - ZERO : -1;
  }

  /** Whether a cell is exactly this text. */
  holds(column: number, text: string): boolean {
    // Quotes only make a cell longer.
    const starts = column < this.length ? this.block?.starts : undefined;
    const cell = this.first + column;
    if (starts && starts[cell + 1] - starts[cell] <= text.length) return false;
    const code = this.#firstCode(column);
    return (code === 0 || code === text.charCodeAt(0)) && this.cell(column) === text;
  }

  /** Whether no cell from `column` on holds anything. */
  isBlankFrom(column: number): boolean {
    for (; column < this.length; column++) {
      if (this.#firstCode(column) > SPACE || this.cell(column).trim() !== "") return false;
    }
    return true;
  }

  #firstCode(column: number): number {
    return this.block && column < this.length ? firstCode(this.block, this.first + column) : 0;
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
