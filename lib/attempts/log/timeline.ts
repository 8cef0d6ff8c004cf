import type { Row } from "../../tables/row.ts";
import { say } from "../../text/message.ts";
import { counted, quoted } from "../../text/wording.ts";
import { countsTries, timeColumn } from "../rules/order.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { GrowingArray } from "./growing-array.ts";
import { FIRST_CALENDAR_TIME, TimeColumn } from "./time-column.ts";

/** Ranks a later visit to a problem after an earlier one that has the same time. */
const VIEW_STEP = 1 / 1024;

export interface Timing {
  /** Tells a student's earlier answer to an item from a later one. */
  readonly rank?: Float64Array;
  readonly order?: Float64Array;
  readonly time?: Float64Array;
}

/** Whether two ways to rank the answers would keep different ones. */
type Matters = (one: Float64Array, other?: Float64Array) => Promise<boolean>;

/** Collects when each answer was given. */
export class Timeline {
  /** The order column, and then the time column if that is another. */
  readonly #columns: TimeColumn[];
  readonly #view?: Column;
  /** Breaks ties: by DataShop's visits, or from the last row up. */
  readonly #tieBreaks?: GrowingArray<Float64Array>;
  #tieBreak = 0;
  #untimed = 0;
  /** After `finish`: whether it let dates pass that a reading over time would refuse. */
  isUnclear = false;

  constructor(private readonly sheet: Sheet) {
    const [order, time] = [sheet.one("order"), timeColumn(sheet)];
    this.#columns = [...new Set([order, time])]
      .flatMap((column) => column ? new TimeColumn(sheet, column, column === time) : []);
    this.#view = sheet.one("view");
    if (this.#view || !order) this.#tieBreaks = new GrowingArray(Float64Array);
  }

  read(row: Row): void {
    for (let at = 0; at < this.#columns.length; at++) this.#columns[at].read(row);
    const view = this.#view;
    this.#tieBreak = view ? (Number(row.cell(view.index)) || 0) * VIEW_STEP : -row.line;
  }

  push(): void {
    for (let at = 0; at < this.#columns.length; at++) this.#columns[at].push();
    this.#tieBreaks?.push(this.#tieBreak);
  }

  async finish(student: Uint32Array, students: number, matters: Matters): Promise<Timing> {
    const { sheet, sheet: { options: { overTime, attempt } } } = this;
    let [ordered, time]: (Float64Array | undefined)[] = [];
    for (const collected of this.#columns) {
      const { column } = collected;
      const { values, rival, fault } = collected.finish();
      const untimed = fillBlanks(values, student, students);
      const isOrder = column === sheet.one("order");
      if (untimed.all) continue;
      if (isOrder) ordered = values;
      if (fault) {
        const error = sheet.error(say`${quoted(fault.text)} ${fault.cause}`, fault.line, column);
        // A test needs its dates only to choose among repeated answers.
        const isLog = sheet.layout === "long" && !rival;
        if (overTime || isLog || (isOrder && await matters(values, rival))) throw error;
        this.isUnclear = true;
        if (attempt === "all") sheet.warn("unclear-dates", error);
        if (attempt === "all" || !rival) continue;
      }
      if (column !== timeColumn(sheet)) continue;
      time = values;
      if (!fault) reportDates(sheet, values, this.#untimed = untimed.students);
    }
    const rank = this.#tieBreaks?.finish().map((step, at) => step + (ordered?.[at] ?? 0)) ??
      ordered;
    const order = countsTries(sheet) ? time : this.#view ? ordered ?? time : rank;
    return { rank, time, order };
  }

  /** After `finish`, for a table that is read over time. */
  warnOfUntimed(): void {
    if (this.#untimed === 0) return;
    const cause = `There are no times for ${counted(this.#untimed, "student")}`;
    this.sheet.warn("untimed-students", `${cause}, who are traced by the order of their rows.`);
  }
}

/** An answer with no value stays beside its student's one before. A student with none has 0. */
function fillBlanks(
  values: Float64Array,
  student: Uint32Array,
  count: number,
): { students: number; all?: boolean } {
  if (!values.includes(NaN)) return { students: 0 };
  const latest = new Float64Array(count).fill(NaN);
  for (let at = values.length - 1; at >= 0; at--) {
    if (!isNaN(values[at])) latest[student[at]] = values[at];
  }
  const untimed = new Set<number>();
  for (let at = 0; at < values.length; at++) {
    if (!isNaN(values[at])) latest[student[at]] = values[at];
    else if (isNaN(latest[student[at]])) untimed.add(student[at]);
    values[at] = latest[student[at]] || 0;
  }
  return { students: untimed.size, all: latest.every(isNaN) };
}

function reportDates(sheet: Sheet, time: Float64Array, untimed: number): void {
  let [first, last] = [Infinity, -Infinity];
  for (let at = 0; at < time.length; at++) {
    if (time[at] < first && (time[at] !== 0 || untimed === 0)) first = time[at];
    if (time[at] > last) last = time[at];
  }
  const [from, to] = [first, last].map((seconds) => new Date(1000 * seconds).toJSON());
  if (first >= FIRST_CALENDAR_TIME && to) sheet.found.dates = { first: from, last: to };
}
