import { CellCache } from "../../tables/cell-cache.ts";
import type { Row } from "../../tables/row.ts";
import { say, setting } from "../../text/message.ts";
import { quoted } from "../../text/wording.ts";
import { isMissing, parseNumber } from "../cells/marks.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { Attempts } from "../types.ts";

export function weightReader(sheet: Sheet, column: Column): (row: Row) => number {
  const valueOf = new CellCache((text) => isMissing(text) ? 1 : parseNumber(text));
  return (row) => {
    const weight = valueOf.in(row, column.index);
    if (weight >= 0 && Math.fround(weight) < Infinity) return weight;
    const cause = `the weight ${quoted(row.text(column.index))} is not a number from 0 up.`;
    throw sheet.error(say`${cause} ${setting("ignore")} drops the column.`, row.line, column);
  };
}

/** A weight above 1 makes one answer count as several, so only the user can ask for that. */
export function interpretWeights(sheet: Sheet, attempts: Attempts): Attempts {
  const { weight, ...unweighted } = attempts;
  if (!weight || sheet.options.weightColumn !== undefined) return attempts;
  const samplingWeight = new Float32Array(attempts.studentIds.length);
  weight.forEach((value, at) => samplingWeight[attempts.student[at]] = value);
  if (weight.every((value, at) => value === samplingWeight[attempts.student[at]])) {
    return { ...unweighted, samplingWeight };
  }
  if (weight.every((value) => value <= 1)) return attempts;
  const cause = `The weights in ${sheet.one("weight")!.label} were left out: they differ within ` +
    "a student, and those above 1 would count one answer as several.";
  sheet.warn("weights-left-out", say`${cause} ${setting("weightColumn")} uses them all the same.`);
  sheet.assign("weight", []);
  return unweighted;
}
