import type { Row } from "../../tables/row.ts";
import { say } from "../../text/message.ts";
import { quoted } from "../../text/wording.ts";
import { countsTries, timeColumn } from "../rules/order.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { GrowingArray } from "./growing-array.ts";
import { inSeconds, Stamps } from "./stamps.ts";

/** Ranks a later visit to a problem after an earlier one that has the same time. */
const VIEW_STEP = 1 / 1024;

export interface Timing {
  /** Tells a student's earlier answer to an item from a later one. */
  readonly rank?: Float64Array;
  readonly order?: Float64Array;
  readonly time?: Float64Array;
}

/** Collects when each answer was given. */
export class Timeline {
  /** The order column's, and then the time column's if that is another. */
  readonly #stamps: Stamps[];
  readonly #nudges?: GrowingArray<Float64Array>;
  #nudge = 0;

  constructor(private readonly sheet: Sheet) {
    this.#stamps = [...new Set([sheet.one("order"), timeColumn(sheet)])]
      .flatMap((column) => column ? [new Stamps(column, sheet.options.dates)] : []);
    if (sheet.one("view") || (sheet.platform?.newestFirst && !sheet.one("order"))) {
      this.#nudges = new GrowingArray(Float64Array);
    }
  }

  read(row: Row): void {
    for (const stamps of this.#stamps) stamps.read(row);
    if (!this.#nudges) return;
    const view = this.sheet.one("view");
    this.#nudge = view ? (Number(row.cells[view.index]) || 0) * VIEW_STEP : -row.line;
  }

  push(): void {
    for (const stamps of this.#stamps) stamps.push();
    this.#nudges?.push(this.#nudge);
  }

  finish(student: Uint32Array, students: number): Timing {
    const { sheet } = this;
    const [order, view, times] = [sheet.one("order"), sheet.one("view"), timeColumn(sheet)];
    const columns = this.#stamps.map((stamps) => stamps.finish(student, students));
    const isSound = this.#stamps.map((stamps) => this.#isSound(stamps)).at(-1);
    const time = times && isSound
      ? inSeconds(columns.at(-1)!, times, sheet.platform?.milliseconds)
      : undefined;
    const rank = this.#nudges?.finish().map((nudge, at) => nudge + (columns[0]?.[at] ?? 0)) ??
      columns[0];
    return {
      rank,
      time,
      order: countsTries(sheet) || (view && !order) ? time : view ? columns[0] : rank,
    };
  }

  /** How repeated answers were put in order, with any doubt about it. */
  describe(): string {
    const [{ column, doubt } = { column: undefined, doubt: undefined }] = this.#stamps;
    return [`by ${column?.label ?? "their place in the file"}`, ...doubt ? [doubt.inShort] : []]
      .join(", ");
  }

  #isSound({ column, doubt }: Stamps): boolean {
    if (doubt === undefined) return true;
    const cause = say`${quoted(doubt.text)} ${doubt.cause}`;
    const error = this.sheet.error(cause, doubt.line, column);
    if (this.sheet.options.overTime) throw error;
    if (this.sheet.options.attempt === "all") this.sheet.warn("unclear-dates", error);
    return false;
  }
}
