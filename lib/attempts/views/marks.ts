import { sixDigits } from "../../text/decimal.ts";
import type { Attempts } from "../types.ts";
import type { AnswerRecords } from "./records.ts";

/** Without full marks in the file, each question is worth one. */
export interface Marks {
  readonly earned: number;
  readonly outOf: number;
}

/** One student's marks, on the answers that `include` accepts by position. */
export function marksIn(
  { firstResponse, item, correct, credit, weight }: AnswerRecords,
  student: number,
  fullMarks?: Float32Array,
  include: (at: number) => boolean = () => true,
): Marks {
  let [earned, outOf] = [0, 0];
  for (let at = firstResponse[student]; at < firstResponse[student + 1]; at++) {
    if (weight?.[at] === 0 || !include(at)) continue;
    earned += (fullMarks?.[item[at]] ?? 1) * (credit ?? correct)[at];
    outOf += fullMarks?.[item[at]] ?? 1;
  }
  return { earned: sixDigits(earned), outOf: sixDigits(outOf) };
}

/** Over all of the answers together. */
export function shareEarned(responses: Attempts): number {
  const together = { ...responses, firstResponse: Uint32Array.of(0, responses.item.length) };
  const { earned, outOf } = marksIn(together, 0, responses.fullMarks);
  return earned / (outOf || 1);
}
