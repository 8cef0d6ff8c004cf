import type { Mistake, Reading, Variant } from "./exercise.ts";
import type { Answer, Field } from "../banks/protocol.ts";
import { readNumber } from "../banks/read-number.ts";

export type Judgement =
  | { outcome: "correct" }
  | { outcome: "wrong"; mistake: Pick<Mistake, "id" | "feedback"> }
  | { outcome: "unreadable"; problems: Record<string, string> };

/** Whether `given` is `exact` to two significant digits, or within 1%, or within `tolerance`. */
export function isClose(given: number, exact: number, tolerance?: number): boolean {
  const size = Math.abs(exact);
  const halfOfSecondDigit = 0.05 * 10 ** Math.floor(Math.log10(size));
  const allowed = tolerance ?? Math.max(halfOfSecondDigit, 0.01 * size);
  return Math.abs(given - exact) <= allowed * (1 + 1e-9);
}

export function accepts(variant: Variant, reading: Reading): boolean {
  return variant.accepts?.(reading) ?? agrees(reading, variant.answer, variant.tolerance);
}

/**
 * The first of the variant's own mistakes that explains a wrong answer. A number that is close to
 * both the mistake's and the solution's counts as right, and the fault is looked for elsewhere.
 */
export function knownMistake(variant: Variant, reading: Reading): Mistake | undefined {
  return variant.mistakes.find(({ matches, example }) =>
    matches?.(reading) ??
      (agrees(reading, example, variant.tolerance) &&
        Object.keys(example).some((name) => !isRight(variant, reading, name)))
  );
}

function isRight({ answer, tolerance }: Variant, reading: Reading, name: string): boolean {
  return agrees(reading, { [name]: answer[name] }, tolerance);
}

export function judge(variant: Variant, answer: Answer): Judgement {
  const { fields } = variant.question;
  const { reading, problems } = readAnswer(fields, answer, "decimal");
  if (Object.keys(problems).length > 0) return { outcome: "unreadable", problems };

  // "1,250" is right if either of its meanings is.
  const readings = [reading, readAnswer(fields, answer, "thousands").reading];
  if (readings.some((candidate) => accepts(variant, candidate))) return { outcome: "correct" };
  const mistake = knownMistake(variant, reading) ?? generalMistake(variant, reading);
  return { outcome: "wrong", mistake };
}

function readAnswer(
  fields: Field[],
  answer: Answer,
  comma: "decimal" | "thousands",
): { reading: Reading; problems: Record<string, string> } {
  const reading: Reading = {};
  const problems: Record<string, string> = {};
  for (const { name, options } of fields) {
    const typed = typeof answer[name] === "string" ? answer[name].trim() : "";
    const value = options
      ? options.find((option) => option.value === typed)?.value
      : readNumber(typed, comma);
    if (value !== undefined) reading[name] = value;
    else if (options) problems[name] = "Choose one of these.";
    else if (typed === "") problems[name] = "This needs a number.";
    else problems[name] = "That is not a number we can read. Try 0.43, 3/7 or 43%.";
  }
  return { reading, problems };
}

export function agrees(reading: Reading, target: Partial<Reading>, tolerance?: number): boolean {
  return Object.entries(target).every(([name, wanted]) => {
    const given = reading[name];
    return typeof given === "number" && typeof wanted === "number"
      ? isClose(given, wanted, tolerance)
      : given === wanted;
  });
}

/** Slips that can happen in any exercise, found by mending the answer and grading it again. */
function generalMistake(variant: Variant, reading: Reading): Pick<Mistake, "id" | "feedback"> {
  const isMendedBy = (mend: (given: number, exact: number) => number): boolean => {
    const mended = Object.entries(reading).map(([name, given]) => [
      name,
      typeof given === "number" ? mend(given, variant.answer[name] as number) : given,
    ]);
    return accepts(variant, Object.fromEntries(mended));
  };
  if (
    isMendedBy((given, exact) =>
      exact > 0 && exact < 1 && isClose(given / 100, exact) ? exact : given
    )
  ) {
    return { id: "missing-percent", feedback: "If you mean a percentage, add the % sign." };
  }
  if (isMendedBy((given, exact) => isClose(-given, exact, variant.tolerance) ? exact : given)) {
    return { id: "wrong-sign", feedback: "The size is right. Check the sign." };
  }
  const isNear = (given: number, exact: number): boolean =>
    isClose(given, exact, variant.tolerance ? 3 * variant.tolerance : 0.1 * Math.abs(exact));
  if (!variant.accepts && isMendedBy((given, exact) => isNear(given, exact) ? exact : given)) {
    return copiesAGiven(variant, reading)
      ? {
        id: "copied-a-given",
        feedback: "That number is from the question. Work out the new one.",
      }
      : { id: "imprecise", feedback: "Close. Keep more digits, and round only at the end." };
  }
  return { id: "other", feedback: partlyRight(variant, reading) };
}

/** A given number may happen to lie near the answer, but is then no attempt at it. */
function copiesAGiven(variant: Variant, reading: Reading): boolean {
  const givens = variant.question.paragraphs.join(" ").replaceAll("−", "-").match(/-?\d+\.\d+/g);
  return Object.entries(reading).some(([name, value]) =>
    !isRight(variant, reading, name) && givens?.some((given) => Number(given) === value)
  );
}

function partlyRight(variant: Variant, reading: Reading): string {
  const wrong = variant.question.fields.filter(({ name }) => !isRight(variant, reading, name));
  const isOneOfSeveral = !variant.accepts && wrong.length === 1 &&
    variant.question.fields.length > 1;
  return isOneOfSeveral
    ? `Only one part is off: “${wrong[0].label}”`
    : "Work through it once more, or take a hint.";
}
