import { pearson } from "../../statistics/comparisons.ts";
import { sum } from "../../statistics/moments.ts";
import type { Row } from "../../tables/row.ts";
import { say, setting } from "../../text/message.ts";
import { percent } from "../../text/wording.ts";
import { mayBeChoice, parseMark } from "../cells/marks.ts";
import { CorrectedSheet } from "../rules/corrected-key.ts";
import { agreement, totalColumns } from "../rules/totals.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";

const MOST_STUDENTS = 1000;
const LEAST_AGREEMENT = 0.8;
/** Totals that follow the sums this closely are sums with other weights. */
const CLOSE = 0.8;

interface Student {
  readonly totals: readonly string[];
  readonly items: Set<number>;
  marks: number;
  right: number;
  /** Whether they had several sittings, or a running total. */
  isUnclear?: boolean;
}

/** Checks the marks that were read against the file's own totals. */
export class TotalCheck {
  readonly #students: Student[] = [];

  /** Nothing if the file has no total, or if the user chose its items or corrected its key. */
  static of(sheet: Sheet): TotalCheck | undefined {
    const isPassedOver = sheet.options.items || sheet.layout === "transposed" ||
      sheet instanceof CorrectedSheet;
    const columns = isPassedOver ? [] : totalColumns(sheet);
    return columns.length > 0 ? new TotalCheck(sheet, columns) : undefined;
  }

  constructor(private readonly sheet: Sheet, private readonly columns: readonly Column[]) {}

  read(row: Row, student: number): void {
    if (student >= MOST_STUDENTS) return;
    const totals = this.columns.map(({ index }) => row.text(index));
    const own = this.#students[student] ??= { totals, items: new Set(), marks: 0, right: 0 };
    own.isUnclear ||= String(own.totals) !== String(totals);
  }

  add(student: number, item: number, share: number, fullMarks = 1): void {
    const own = this.#students[student];
    if (own === undefined) return;
    own.isUnclear ||= own.items.size === own.items.add(item).size;
    // Until each item's highest mark is known, a share is the mark itself.
    own.marks += share * (fullMarks < Infinity ? fullMarks : 1) || 0;
    own.right += Number(share >= 1);
  }

  finish(fullMarks: Float32Array, hasChoices: boolean): void {
    const { sheet, columns, columns: [total] } = this;
    const students = this.#students.filter(({ isUnclear }) => !isUnclear);
    const [marks, { length }] = [students.map(({ marks }) => marks), fullMarks];
    const sums: [number[], possible: number][] = [
      [marks, sum(fullMarks)],
      [students.map(({ right }) => right), length],
      [students.map(({ right, items }) => length * right / items.size), length],
    ];
    const totals = columns.map((_, at) => students.map((one) => one.totals[at]));
    const best = Math.max(...totals.flatMap((one) => sums.map((s) => agreement(one, ...s, true))));
    if (students.length < 2 || !(best < LEAST_AGREEMENT)) return;

    const mismatch = `do not add up to ${total.label} for ${percent(1 - best)} of students`;
    const otherwise = say`If that column is no total of them, drop it with ${setting("ignore")}.`;
    const follows = pearson(totals[0].map((cell) => parseMark(cell)?.earned ?? 0), marks) >= CLOSE;
    const { platform, platform: { lacksMarks } = {} } = sheet;
    const mayBeChoices = lacksMarks ||
      [...sheet.all("answers"), ...sheet.all("correct")].some((one) =>
        one.share(mayBeChoice) === 1
      ) ||
      (!platform && total.share((cell) => cell.includes("/")) > 0.5);
    if (!follows && !hasChoices && mayBeChoices) {
      const cause = `read as marks, the answers ${mismatch}, so they are choices, not marks.`;
      const give = lacksMarks ? `${lacksMarks} Or give` : "Give";
      throw sheet.error(
        say`${cause} ${give} the right choices with ${setting("key")}. ${otherwise}`,
      );
    }
    const check = `Check which columns were taken as items${
      sheet.options.key ? ", and the key" : ""
    }.`;
    sheet.warn("totals-differ", say`The marks that were read ${mismatch}. ${check} ${otherwise}`);
  }
}
