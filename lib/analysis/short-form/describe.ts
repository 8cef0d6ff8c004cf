// A short form in words, for the command and the page alike.
import { counted, percent, printable } from "../../text/wording.ts";
import type { Precision, ShortAndFull, ShortForm } from "./shorten.ts";

export const PRECISION_HEADINGS = ["Score", "Items", "Reliability"];

/** Each cell is the whole test's figure, and then the short form's. */
export function precisionRows({ overall, skills }: ShortForm): string[][] {
  const rowOf = (name: string, { items, reliability }: Precision): string[] => [
    name,
    change(items, String),
    change(reliability, (value) => value.toFixed(2)),
  ];
  return [rowOf("Overall", overall), ...skills.map((own) => rowOf(printable(own.skill), own))];
}

export function describeLoss({ overall: { items, error }, cut }: ShortForm): string {
  const [full, short] = [error.full, error.short].map((share) => (100 * share).toFixed(1));
  const growth =
    `With ${items.short} of the ${counted(items.full, "item")}, the standard error of ` +
    `an overall score grows from ${full} to ${short} percentage points.`;
  if (!cut) return growth;
  return `${growth} ${percent(cut.accuracy.short)} of students fall on their true side of the ` +
    `cut, where the whole test places ${percent(cut.accuracy.full)}. On this form the cut is ` +
    `${cut.marks.toFixed(1)} of ${counted(cut.outOf, "mark")}.`;
}

function change({ full, short }: ShortAndFull, format: (value: number) => string): string {
  return `${format(full)} → ${format(short)}`;
}
