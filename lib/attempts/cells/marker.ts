import { keyOf } from "../../tables/headings.ts";
import { CellCache } from "../../tables/cell-cache.ts";
import type { Row } from "../../tables/row.ts";
import { say, sentences, setting, type Text } from "../../text/message.ts";
import { counted, quoted } from "../../text/wording.ts";
import { adviceFor, KEY_ADVICE } from "../rules/advice.ts";
import { hasKeyRow } from "../rules/items.ts";
import type { AnswerColumns, Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { Choices } from "./choices.ts";
import { isMissing, isOutcome, parseMark, parseNumber } from "./marks.ts";

export const RIGHT = 1;
export const NO_ANSWER = 2;
/** What a row gives in place of a share of the marks. NaN is a question that is worth nothing. */
export const BLANK = -Infinity;
export const UNMARKED = Infinity;

interface Cell {
  readonly text: string;
  readonly isBlank: boolean;
  /** NaN if the cell is no mark. */
  readonly earned: number;
  /** NaN if the cell does not say. */
  readonly outOf: number;
  /** Whether it is written as `1/2`, which may be a mark or the answer to a sum. */
  readonly isFraction: boolean;
}

/** Forgives the rounding of a mark, such as 0.83 for half of 1.67. */
const ROUNDING = 0.004;
const MARK_ROUNDING = 0.011;

/** Turns cells into shares of full marks. */
export class Marker {
  /** By item: the most marks that the file has said it is out of. */
  readonly fullMarks: number[] = [];
  readonly choices?: Choices;
  readonly #cells: CellCache<Cell>;
  readonly #keyOf?: (item: number) => string;
  readonly #pass: number;
  readonly #outOf: number;
  /** Whether a plain 0 or 1 needs no further look, as in most long logs. */
  readonly #takesBits: boolean;
  /** Whether a key marks every cell, where no column gives one. */
  readonly #marksChoices: boolean;
  readonly #ownKeys: string[] = [];
  readonly #denominators: number[] = [];

  /** `itemIds` grows as the table is read. */
  constructor(private readonly sheet: Sheet, itemIds: readonly string[]) {
    const { pass = 1, outOf = 1, missing = [] } = sheet.options;
    this.#pass = pass === 1 ? 1 - 1e-6 : pass - ROUNDING;
    this.#outOf = outOf === "highest" ? Infinity : outOf;
    this.#marksChoices = sheet.options.key !== undefined || hasKeyRow(sheet);
    this.#keyOf = keyLookup(sheet, itemIds, this.#marksChoices);
    if (this.#marksChoices || sheet.one("key") || sheet.one("choice")) {
      this.choices = new Choices(sheet);
    }
    const outcomes = new Map(Object.entries(sheet.platform?.outcomes ?? {}));
    const codes = missing.map((code) => code.trim().toLowerCase());
    this.#cells = new CellCache((written) => {
      const text = outcomes.get(keyOf(written)) ?? written;
      const isBlank = isMissing(text) ||
        codes.some((code) =>
          code === text.toLowerCase() || parseNumber(code) === parseNumber(text)
        );
      const { earned = NaN, outOf = NaN } = parseMark(text) ?? {};
      return { text, isBlank, earned, outOf, isFraction: /\d\/\d/.test(text) };
    });
    this.#takesBits = outOf === 1 && !sheet.key && !this.#marksChoices &&
      !["0", "1"].some((bit) => outcomes.has(bit) || this.#cells.of(bit).isBlank);
  }

  cell(row: Row, column: Column): Cell {
    return this.#cells.in(row, column.index);
  }

  /** Marks one answer, and notes its choice. Under "highest", the share is the mark itself. */
  shareOf(row: Row, item: number, columns: AnswerColumns): number {
    const { maximum, override, choice, key, outOf } = columns;
    if (this.#takesBits && !maximum && !override && !choice && !key && outOf === undefined) {
      const bit = row.bit(columns.column.index);
      if (bit >= 0) return bit;
    }
    return this.#shareOf(row, item, columns);
  }

  #shareOf(row: Row, item: number, columns: AnswerColumns): number {
    const { maximum, override, choice, key } = columns;
    const column = override && !this.cell(row, override).isBlank ? override : columns.column;
    const cell = this.cell(row, column);
    const right = cell.text && this.#keyOf?.(item);
    if (key && right) this.#checkOneVersion(row, item, key);
    if (!choice && (key || this.#marksChoices)) {
      const own = right || (key ? this.cell(row, key).text : "");
      // "None" is no answer, unless it is the right one.
      const isBlank = cell.isBlank && !(/\p{L}/u.test(own) && cell.text === own);
      return isBlank ? BLANK : this.choices!.mark(item, cell.text, own);
    }
    if (cell.isBlank) return BLANK;
    if (this.sheet.platform?.writesWordsUntilMarked && !/\d/.test(cell.text)) return UNMARKED;
    const stated = maximum ? this.#maximumIn(row, maximum) : columns.outOf;
    if (stated === 0) return NaN;
    const share = this.#share(cell, row, column, item, stated);
    const chosen = choice && this.cell(row, choice);
    if (chosen && !chosen.isBlank) {
      if (right) return this.choices!.mark(item, chosen.text, right);
      this.choices!.note(item, chosen.text, share >= 1, key && this.cell(row, key).text);
    }
    return right && !choice ? this.#reversed(row, column, share, right) : share;
  }

  /** With marks alone, a key can only say which of right and wrong is the right one. */
  #reversed(row: Row, column: Column, share: number, right: string): number {
    if (isOutcome(right) && (share === 0 || share === 1)) {
      return Number(share === parseMark(right)!.earned);
    }
    const cause = `the file holds marks and not choices, so it cannot be marked by the key ${
      quoted(right)
    }.`;
    throw this.sheet.error(
      `${cause} The key 0 reverses an item's right and wrong.`,
      row.line,
      column,
    );
  }

  /** One corrected key cannot stand for the different ones of several versions. */
  #checkOneVersion(row: Row, item: number, key: Column): void {
    const { text, isBlank } = this.cell(row, key);
    if (isBlank || (this.#ownKeys[item] ??= text) === text) return;
    const cause =
      `the file's key is ${quoted(text)} here and ${quoted(this.#ownKeys[item])} above, ` +
      "so one correction cannot serve both. Correct it in the file.";
    throw this.sheet.error(cause, row.line, key);
  }

  outcome(share: number): number {
    return Number.isNaN(share) ? NO_ANSWER : Number(share >= this.#pass);
  }

  /**
   * Each answer's share of its marks, or nothing if none earned a part or `pass` is set. `parts` are
   * pairs of a position and a share that is neither 0 nor 1.
   */
  credit(parts: Float64Array, item: Uint32Array, outcome: Uint8Array): Float32Array | undefined {
    if (parts.length === 0) return undefined;
    const credit = Float32Array.from(outcome, (one) => Number(one === RIGHT));
    for (let at = 0; at < parts.length; at += 2) credit[parts[at]] = parts[at + 1];
    if (this.#outOf === Infinity) {
      // An item on which nobody scored is not thereby right for everyone.
      const highest = this.fullMarks.map((marks) => marks === Infinity ? 1 : NaN);
      credit.forEach((mark, at) => highest[item[at]] = Math.max(highest[item[at]], mark));
      highest.forEach((marks, at) => this.fullMarks[at] = marks || this.fullMarks[at]);
      credit.forEach((mark, at) => {
        if (outcome[at] === NO_ANSWER) return;
        outcome[at] = this.outcome(credit[at] = mark / (highest[item[at]] || 1));
      });
    }
    const isPartial = credit.some((share) => share > 0 && share < this.#pass);
    if (!isPartial || this.sheet.options.pass !== undefined) return undefined;
    return credit.map((share) => share < this.#pass ? share : 1);
  }

  #maximumIn(row: Row, column: Column): number {
    const { text, earned, isBlank } = this.cell(row, column);
    if (isBlank || earned >= 0) return earned;
    throw this.sheet.error(`${quoted(text)} is not a number of marks.`, row.line, column);
  }

  #share(cell: Cell, row: Row, column: Column, item: number, itemOutOf = NaN): number {
    const isAnswer = cell.isFraction && (this.#denominators[item] ??= cell.outOf) !== cell.outOf;
    const earned = isAnswer ? NaN : cell.earned;
    const stated = cell.outOf > 0 ? cell.outOf : itemOutOf;
    const { sheet } = this;
    // A penalty is believable only where the file states the full marks.
    if (stated > 0 && !Number.isNaN(earned)) {
      if (earned > stated + MARK_ROUNDING && sheet.options.pass === undefined) {
        // Platforms let a teacher give extra credit.
        if (!sheet.platform) throw sheet.error(aboveMaximum(cell, stated, true), row.line, column);
        sheet.warnOnce("extra-credit", row.line, "answer", extraCredit);
      }
      if (earned < 0) sheet.warnOnce("negative-marks", row.line, "answer", belowZero(cell));
      if (!(this.fullMarks[item] >= stated)) this.fullMarks[item] = stated;
      return earned / stated;
    }
    if (earned >= 0 && earned <= this.#outOf) {
      if (this.#outOf > 1) this.fullMarks[item] = this.#outOf;
      return this.#outOf === Infinity ? earned : earned / this.#outOf;
    }
    if (earned > this.#outOf && sheet.options.outOf) {
      throw sheet.error(aboveMaximum(cell, this.#outOf, false), row.line, column);
    }
    const answers = sheet.columns.filter(({ use }) => use === column.use);
    const advice = isAnswer ? KEY_ADVICE : adviceFor(sheet, answers, cell.text);
    throw sheet.error(say`${quoted(cell.text)} is not right or wrong. ${advice}`, row.line, column);
  }
}

function extraCredit(answers: string, where: string): string {
  return `Marks above their maximum count as full marks (${answers}, ${where}).`;
}

function belowZero({ text }: Cell): (answers: string, where: string) => Text {
  return (answers, where) =>
    sentences(
      `A mark below zero counts as 0 (${answers}, ${where}).`,
      say`If it means no answer, give ${setting("missing", text)}.`,
    );
}

function aboveMaximum({ text }: Cell, outOf: number, isStated: boolean): Text {
  const cause = `the mark ${quoted(text)} is above its maximum of ${outOf}.`;
  const missing = say`give ${setting("missing")} if it means no answer`;
  return isStated
    ? say`${cause} Correct it, or ${missing}. With ${setting("pass")} it counts as right.`
    : say`${cause} Correct it or ${setting("outOf")}, or ${missing}.`;
}

/** Looks up an item's right choice, by its position or its id. Corrections may leave items out. */
function keyLookup(
  sheet: Sheet,
  ids: readonly string[],
  isWhole: boolean,
): ((item: number) => string) | undefined {
  const { key, items, layout } = sheet;
  if (!key) return undefined;
  // In a long table, one value is the code for a right answer to any item.
  if (Array.isArray(key) && key.length === 1 && layout === "long") return () => key[0];
  if (Array.isArray(key) && (layout !== "wide" || key.length !== items.length)) {
    throw sheet.error(
      layout === "wide"
        ? `the key has ${counted(key.length, "answer")} for ${counted(items.length, "item")}.`
        : say`a long table's key must name the items, as in ${setting("key", "q1=B,q2=D")}.`,
    );
  }
  const exact = new Map(Object.entries(key));
  const loose = new Map([...exact].map(([id, right]) => [keyOf(id), right]));
  const known: string[] = Array.isArray(key) ? [...key] : [];
  return (item) => {
    known[item] ??= exact.get(ids[item]) ?? loose.get(keyOf(ids[item])) ??
      loose.get(keyOf(sheet.one("quiz") ? ids[item].split(" / ").at(-1)! : ids[item])) ?? "";
    if (known[item] || !isWhole) return known[item];
    const cause = `the key has no answer for item ${quoted(ids[item])}.`;
    if (layout !== "wide") throw sheet.error(cause);
    const [give, drop] = [
      setting("key", `${ids[item]}=…`),
      setting("ignore", items[item].column.heading),
    ];
    throw sheet.error(say`${cause} Give it with ${give}, or leave the item out with ${drop}.`);
  };
}
