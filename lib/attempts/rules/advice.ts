import { type Message, say, sentences, setting } from "../../text/message.ts";
import { isOutcome, MOST_MARKS, parseMark } from "../cells/marks.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { addsUp, totalColumns } from "./totals.ts";

/** Codes for no answer start here, well clear of the marks of a right-or-wrong test. */
const LEAST_CODE = 7;
const [KEY, MISSING, OUT_OF] = [setting("key"), setting("missing"), setting("outOf")];

export const KEY_ADVICE = say`Raw choices need ${KEY}.`;

/** The setting that would make sense of these columns, one of whose cells is no outcome. */
export function adviceFor(sheet: Sheet, columns: readonly Column[], odd?: string): Message {
  if (sheet.layout !== "long") return adviceOnCells(sheet, columns, odd);
  const [right, wrong, third] = columns[0].distinct.toSorted();
  const [maxima, keys] = [setting("outOfColumn"), setting("keyColumn")];
  return sentences(
    adviceOnCells(sheet, columns, odd),
    wrong && !third && !isOutcome(wrong) &&
      say`If ${right} means right, give ${setting("key", right)}.`,
    columns[0].share(isOutcome) < 0.9 &&
      say`If a column has each row's full marks or right choice, name it with ${maxima} or ${keys}.`,
  );
}

function adviceOnCells(sheet: Sheet, columns: readonly Column[], odd?: string): Message {
  const cells = [...columns.flatMap(({ values }) => values), ...odd === undefined ? [] : [odd]];
  const marks = cells.flatMap((cell) => parseMark(cell)?.earned ?? []);
  const missing = (what: string | number): Message =>
    say`If ${what} means no answer, give it with ${MISSING}.`;
  if (marks.length < cells.length / 2) return KEY_ADVICE;
  if (odd && !parseMark(odd)) return sentences(missing("it"), !marks.includes(0) && KEY_ADVICE);

  const others = [...new Set(marks)].filter((mark) => mark < 0 || mark > 1);
  const areCodes = others.length <= 3 && others.every((mark) => mark < 0 || mark >= LEAST_CODE);
  if (areCodes && (marks.includes(1) || others.some((mark) => mark < 0))) return missing("it");
  if (others.filter((mark) => mark > MOST_MARKS).length > 3) {
    const remedies = say`${setting("correctColumn")} or ${setting("items")}`;
    return say`These numbers are too large to be marks. Name the right columns with ${remedies}.`;
  }
  // Among numbered options, 0 is the code for none, and so it is rare.
  const hasZeros = marks.filter((mark) => mark === 0).length >= 0.1 * marks.length;
  const [total] = columns.length > 1 ? totalColumns(sheet) : [];
  if (hasZeros || !marks.every(Number.isInteger) || (total && addsUp(sheet, columns))) {
    const code = others.find((one) =>
      one < 0 || /^9+$/.test(`${one}`) && !others.includes(one - 1)
    );
    const advice = say`Give full marks with ${OUT_OF}: a number, or highest.`;
    return sentences(advice, code !== undefined && missing(code));
  }
  return total
    ? say`They do not add up to ${total.label}, so they are not marks. ${KEY_ADVICE}`
    : say`If these are the options that students chose, give ${KEY}. If they are marks, give ${OUT_OF}.`;
}
