// Numbers as answers. A sum is not one, or "7 × 8" would answer "What is 7 × 8?".

import { InputError } from "../../../text/errors.ts";
import { quoted } from "../../../text/wording.ts";
import type { KnownAnswer } from "../../question.ts";
import { readNumber } from "../../read-number.ts";
import { asTyped, standardSigns } from "../../text/signs.ts";

const DIGITS = String.raw`(?<digits>\d+(?:[.,]\d+| \d{3}\b)*\.?|[.,]\d+)`;
const EXPONENT = String.raw`(?<scale>[-+]? ?\d+)`;

/** `scale` is a denominator or an exponent. */
const NOTATIONS = {
  decimal: DIGITS,
  percent: String.raw`${DIGITS}(?:e[-+]?\d+)? ?%`,
  fraction: String.raw`\d+ ?/ ?(?<scale>\d+)`,
  mixed: String.raw`\d+ \d+ ?/ ?(?<scale>\d+)`,
  power: String.raw`(?:${DIGITS} ?(?:e|[×*] ?10 ?\^ ?)|10 ?\^ ?)${EXPONENT}`,
};

export type Notation = keyof typeof NOTATIONS;

const PATTERNS = Object.entries(NOTATIONS).map(([notation, pattern]) => ({
  notation: notation as Notation,
  whole: new RegExp(`^[-+]? ?(?:${pattern})$`, "i"),
  within: new RegExp(String.raw`(?<![\d.,])(?:${pattern})`, "gi"),
}));

/** A number as it was written. */
export interface Spelling {
  readonly value: number;
  readonly notation: Notation;
  /** Its denominator or exponent, or else 0. */
  readonly scale: number;
  /** How many digits follow its decimal mark. */
  readonly places: number;
}

/** What a typed number can mean: nothing if it is none, and two things if it is like `1,250`. */
export function spellingsOf(typed: string): Spelling[] {
  const text = standardSigns(asTyped(typed));
  const { notation, whole } = PATTERNS.find(({ whole }) => whole.test(text)) ?? {};
  if (!notation) return [];
  const { digits = "", scale = "0" } = whole!.exec(text)!.groups!;
  const sum = notation === "mixed"
    ? text.replace(/(\d+) (.*)/, "($1+$2)")
    : text.replaceAll(" ", "");
  const commas = ["decimal", "thousands"] as const;
  const spellings = commas.flatMap((comma) => {
    const value = readNumber(sum, comma);
    const isWhole = Number.isInteger(readNumber(digits.replaceAll(" ", ""), comma)) &&
      /,\d{3}$/.test(digits);
    const places = isWhole ? 0 : /[.,](\d*)$/.exec(digits)?.[1].length ?? 0;
    return value === undefined ? [] : { value, notation, scale: +scale.replace(" ", ""), places };
  });
  return spellings[0]?.value === spellings[1]?.value ? spellings.slice(0, 1) : spellings;
}

/** Every number that a text can be read to hold, without its sign. */
export function spellingsIn(text: string): Spelling[] {
  const plain = standardSigns(asTyped(text));
  const found = PATTERNS.flatMap(({ within }) => plain.match(within) ?? []);
  return [...new Set(found)].flatMap((number) => spellingsOf(number));
}

/** A teacher's number, which must not be in doubt. */
export function readKey(text: string): Spelling {
  const spellings = spellingsOf(text);
  if (spellings.length === 1) return spellings[0];
  throw new InputError(
    spellings.length === 0 ? `${quoted(text)} is not a number.` : inDoubt(text, spellings),
  );
}

export function inDoubt(text: string, spellings: readonly Spelling[]): string {
  const ways = spellings.map(({ value, notation }) =>
    notation === "percent" ? `${rounded(100 * value)}%` : rounded(value)
  );
  return `${quoted(text)} could mean ${ways.join(" or ")}. Write one of those.`;
}

export function isPercentage(text: string): boolean {
  return standardSigns(asTyped(text)).endsWith("%");
}

/** 0.4 − 0.3 is a little over 0.1 in binary, so the last bits are not compared. */
export function isWithin(value: number, key: number, tolerance = 0): boolean {
  return Math.abs(value - key) <= tolerance + 4 * Number.EPSILON * (Math.abs(key) + tolerance);
}

/** `0.5`, or `2%` of the key. For a key that is a percentage, `2` and `2%` are two points. */
export function readTolerance(text: string, key: string): number {
  if (text === "") return 0;
  const size = readKey(text.replace(/^(±|\+\/?-)\s*/, "")).value;
  if (isPercentage(text) === isPercentage(key)) return rounded(size);
  return rounded(isPercentage(text) ? size * Math.abs(readKey(key).value) : size / 100);
}

/** As `readTolerance` takes it back, and blank for none. */
export function writeTolerance({ text, tolerance }: KnownAnswer): string {
  if (tolerance === 0) return "";
  return isPercentage(text) ? `${rounded(100 * tolerance)}%` : String(tolerance);
}

/** A range as its middle and a tolerance. */
export function fromRange(low: number, high: number): Pick<KnownAnswer, "text" | "tolerance"> {
  const tolerance = Number((Math.abs(high - low) / 2).toPrecision(12));
  return { text: String(rounded((low + high) / 2)), tolerance };
}

/** Without the last digits, which arithmetic on decimals leaves wrong. */
export function rounded(value: number): number {
  return Number(value.toPrecision(14));
}
