import { withoutFormulaGuard } from "./csv-writer.ts";

/** One row of a table. */
export class Row {
  /** As the file has them. `text` tidies one. */
  readonly cells: readonly string[];
  /** Where the row starts in its file, counting from 1. */
  readonly line: number;
  /** The text that the cells were split from, where it is more than they are joined. */
  readonly source?: string;

  constructor(cells: readonly string[], line: number, source?: string) {
    this.source = source;
    this.cells = cells;
    this.line = line;
  }

  text(column: number): string {
    return tidy(this.cells[column] ?? "");
  }

  texts(): string[] {
    return this.cells.map(tidy);
  }

  /** Whether no cell from `column` on holds anything. */
  isBlankFrom(column: number): boolean {
    while (column < this.cells.length && isBlank(this.cells[column])) column++;
    return column >= this.cells.length;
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

function isBlank(cell: string): boolean {
  const first = cell.charCodeAt(0);
  return !(first > 0x20 && first < 0x7f) && cell.trim() === "";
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
