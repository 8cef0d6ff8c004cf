import { type Notice, notice } from "../../notices/notice.ts";
import { keyOf } from "../../tables/headings.ts";
import { type Limits, limitsOf } from "../../tables/limits.ts";
import type { Row } from "../../tables/row.ts";
import type { SampleRow, Table } from "../../tables/table.ts";
import { say, setting, type Text } from "../../text/message.ts";
import { counted, listed, quoted, shortened } from "../../text/wording.ts";
import type { Export } from "../platforms/platforms.ts";
import {
  type ColumnUse,
  type Layout,
  leftOutOf,
  type Reading,
  type Reason,
  TableError,
} from "../reading.ts";
import type { ColumnChoice, ReadOptions } from "../settings.ts";
import { Column, idAt, type WideItem } from "./column.ts";
import { findHeader, type Header } from "./header.ts";

const PLACES = { text: "line", xlsx: "row", json: "record", parquet: "row" };
const PREVIEW = { rows: 6, cellLength: 60 };
/** Roles that a reading shows as another. `view` is DataShop's count of visits to a problem. */
const SHOWN_AS = {
  unit: "item",
  override: "correct",
  skillName: "skill",
  view: "order",
  clock: "time",
} as const;

export type Role = ColumnUse | keyof typeof SHOWN_AS;

/** What a row of a wide table can hold, if it is no student's. */
export type OtherRow = "totals or averages" | "full marks" | "right choices" | "further headings";

type Words = (cases: string, where: string) => Text;

/** A table with its headings found, and what the rules have decided about it. */
export class Sheet {
  readonly limits: Limits;
  readonly header: Header;
  /** The sampled rows under the headings. */
  readonly body: readonly SampleRow[];
  /** The columns that the user has not asked to ignore. */
  readonly columns: readonly Column[];
  /** The positions in `body` of the rows that hold answers. */
  rows: readonly number[];
  layout: "long" | "wide" | "transposed" = "long";
  platform?: Export;
  /** A wide table's columns of answers. In a transposed one they are students. */
  items: readonly WideItem[] = [];
  /** The user's key, or the one in a row of the table. */
  key: ReadOptions["key"];
  /** Says what a wide table's row is, given its text by column, or nothing if it is a student's. */
  otherRow: (text: (column: number) => string, line: number) => OtherRow | undefined = () => void 0;
  /** What the rules and the scan found, for `reading`. */
  readonly found: Pick<
    Reading,
    "layoutRule" | "groupColumns" | "repeatsKept" | "dates" | "practice"
  > = {};
  readonly leftOut = new Map<string, number>();
  readonly #allColumns: readonly Column[];
  readonly #roles = new Map<Role, readonly Column[]>();
  readonly #notices: Notice[] = [];
  readonly #counted = new Map<string, { count: number; words(count: number): Text }>();
  #rowsRead = 0;

  /** The table has a layout if it was made from one in another shape. */
  constructor(readonly table: Table & { layout?: Layout }, public options: ReadOptions) {
    this.limits = limitsOf(options.limits);
    this.key = options.key;
    this.header = findHeader(table, options);
    this.table = table.unmergedAfter?.(this.header.line) ?? table;
    this.body = this.table.sample
      .filter(({ line, cells }) => line > this.header.line && !this.#repeatsHeader(cells));
    this.#allColumns = this.header.headings.map((heading, index) => {
      const cells = this.body.map((row) => row.cells[index] ?? "");
      return new Column(index, heading, cells, options.missing ?? []);
    });
    const ignored = (options.ignore ?? []).flatMap((choice) => this.chosen(choice));
    this.columns = this.#allColumns.filter((column) =>
      !ignored.includes(column) &&
      (column.heading !== "" || column.values.length > 0 || !this.header.present)
    );
    // A row with one cell is a note.
    this.rows = [...this.body.keys()].filter((row) =>
      this.columns.length < 2 || this.body[row].cells.filter(Boolean).length > 1
    );
  }

  /** Settles `overTimeIfPractice`, with the reason why the table is practice, if it is. */
  settlePractice(reason: string | undefined): void {
    this.found.practice = reason ?? null;
    const overTime = reason !== undefined && { overTime: true, attempt: "all" } as const;
    this.options = { ...this.options, overTimeIfPractice: false, ...overTime };
  }

  /** The columns that have no role yet. */
  get free(): Column[] {
    return this.columns.filter(({ use }) => use === "unused");
  }

  /** The free columns that have any of these names, in the order of the names. */
  allNamed(keys: readonly string[]): Column[] {
    return this.free.filter(({ key }) => keys.includes(key))
      .sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key));
  }

  named(...keys: readonly string[]): Column | undefined {
    return this.allNamed(keys)[0];
  }

  /** The columns that a setting means: none if it is not set, and several for `a+b`. */
  chosen(choice: ColumnChoice | undefined): Column[] {
    if (choice === undefined) return [];
    const whole = this.#find(choice);
    const parts = whole ? [whole] : String(choice).split("+").map((part) => this.#find(part));
    if (parts.every((part) => part !== undefined)) return parts;
    throw this.error(`there is no column ${listed([choice])}. ${this.listColumns()}`);
  }

  /** Gives a role to these columns, in place of any that had it. */
  assign(role: Role, columns: readonly Column[], why?: Reason): void {
    const use = SHOWN_AS[role as keyof typeof SHOWN_AS] ?? role;
    for (const column of this.all(role)) Object.assign(column, { use: "unused", why: undefined });
    for (const column of columns) Object.assign(column, { use, why });
    this.#roles.set(role, columns);
  }

  all(role: Role): readonly Column[] {
    return this.#roles.get(role) ?? [];
  }

  one(role: Role): Column | undefined {
    return this.all(role)[0];
  }

  /** Whether an id comes twice in the sample. */
  recurs(columns: readonly Column[]): boolean {
    const ids = this.rows.map((row) => idAt(columns, row)).filter(Boolean);
    return new Set(ids).size < ids.length;
  }

  listColumns(): string {
    if (!this.header.present) return "The table has no headings.";
    return `The headings are ${listed(this.header.headings)}.`;
  }

  /** `what` is worded to follow a count. */
  leaveOut(what: string, count = 1): void {
    if (count > 0) this.leftOut.set(what, (this.leftOut.get(what) ?? 0) + count);
  }

  warn(kind: string, text: Text, about?: Parameters<typeof notice>[3]): void {
    this.#notices.push(notice(kind, "warning", text, about));
  }

  /** Counts a case towards one warning, worded from how many there were and where the first was. */
  warnOnce(kind: string, line: number, noun: string, words: Words): void {
    const entry = this.#counted.get(kind) ?? {
      count: 0,
      words: (count: number) => words(counted(count, noun), `first at ${this.place(line)}`),
    };
    this.#counted.set(kind, entry);
    entry.count++;
  }

  notices(): Notice[] {
    const counts = Array.from(
      this.#counted,
      ([kind, { count, words }]) => notice(kind, "warning", words(count)),
    );
    return [...counts, ...this.#notices];
  }

  tooMany(limit: number, noun: string, line?: number): TableError {
    return this.error(`there are more than the limit of ${counted(limit, noun)}.`, line);
  }

  place(line: number): string {
    return `${PLACES[this.table.facts().format]} ${line}`;
  }

  error(cause: Text, line?: number, column?: Column): TableError {
    const place = [this.table.name, line && this.place(line), column?.label].filter(Boolean);
    return new TableError(say`${place.join(", ")}: ${cause}`, this.reading());
  }

  /** Visits the rows of data. Keys that turn up late in JSON matter only if `everyCell` does. */
  async scan(visit: (row: Row) => void, everyCell = false): Promise<void> {
    const { headings, line: headerLine } = this.header;
    const { format, delimiter } = this.table.facts();
    const width = headings.findLastIndex((heading) => heading !== "") + 1;
    // One cell tells most rows from a repeat of the headings.
    const probe = Math.max(0, this.one("correct")?.index ?? width - 1);
    let probeCell = headings[probe];
    await this.table.scan((row) => {
      const { length, line } = row;
      if (line === headerLine) probeCell = row.cell(probe);
      if (line <= headerLine) return;
      if (length > headings.length) {
        if (!row.isBlankFrom(headings.length) && (everyCell || format !== "json")) {
          throw this.#misfit(row);
        }
      } else if (length < width && length > 1) {
        if (delimiter === " ") throw this.#misfit(row);
        this.warnOnce("short-rows", line, "row", missingCells);
      }
      const isUsual = length >= width && length <= headings.length;
      do {
        if (width > 0 && row.holds(probe, probeCell) && this.#repeatsHeader(row.texts())) {
          this.leaveOut("rows that repeat the headings");
          continue;
        }
        this.#rowsRead++;
        visit(row);
      } while (isUsual && row.advance());
    });
  }

  reading(): Reading {
    const { present, line } = this.header;
    return {
      ...this.table.facts(),
      headerRow: present ? Math.max(1, line) : 0,
      columns: this.#allColumns.map(({ heading, use, why }) => ({ heading, use, ...why })),
      preview: this.body.slice(0, PREVIEW.rows)
        .map(({ cells }) => cells.map((cell) => shortened(cell, PREVIEW.cellLength))),
      ...this.found,
      rows: this.#rowsRead,
      leftOut: leftOutOf(this.leftOut),
    };
  }

  #find(choice: ColumnChoice): Column | undefined {
    const all = this.#allColumns;
    if (typeof choice === "number") return all[choice - 1];
    return all.find(({ heading }) => heading === choice.trim()) ??
      all.find(({ key }) => key !== "" && key === keyOf(choice)) ?? all[Number(choice) - 1];
  }

  #repeatsHeader(cells: readonly string[]): boolean {
    const { headings, present } = this.header;
    return present && headings.every((heading, at) => heading === (cells[at] ?? ""));
  }

  #misfit(row: Row): TableError {
    const { length } = this.header.headings;
    const sizes = `${counted(row.cells.length, "cell")} under ${counted(length, "heading")}`;
    const remedies = say`${setting("delimiter")} or ${setting("headerRow")}`;
    const cause = this.table.facts().format === "json"
      ? `${quoted(row.text(length))} is not among the keys or headings of the first records.`
      : say`the row has ${sizes}. Put quotes round a cell that holds the separator, or set ${remedies}.`;
    return this.error(cause, row.line);
  }
}

function missingCells(rows: string, where: string): string {
  return `Cells are missing from ${rows}, ${where}. They were taken as blanks at the end of the row.`;
}
