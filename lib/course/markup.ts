import { scientific } from "./format.ts";

/**
 * Course text: backslashes stay as typed, so `$TeX$` needs no doubling, line breaks become spaces
 * and numbers are rounded for reading.
 */
export function text(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  const shown = values.map((value) => typeof value === "number" ? numberInTex(value) : value);
  return String.raw(parts, ...shown).replace(/\s+/g, " ").trim();
}

/** The factors of a product, or the terms of a sum, as TeX. */
export function joined(values: number[], operator: "\\times" | "+"): string {
  return values
    .map((value, index) => value < 0 && index > 0 ? text`(${value})` : text`${value}`)
    .join(` ${operator} `);
}

function numberInTex(value: number): string {
  const { digits, exponent } = scientific(value);
  return exponent ? `${digits} \\times 10^{${exponent}}` : digits;
}
