const LONGEST_QUOTE = 40;
const LONGEST_LIST = 6;

/** `1,200`. The first use of Intl takes longer than a small fit does. */
export function inDigits(count: number): string {
  return Number.isSafeInteger(count)
    ? String(count).replace(/\B(?=(\d{3})+$)/g, ",")
    : count.toLocaleString("en");
}

/** `1 item`, `1,200 items`. */
export function counted(count: number, noun: string): string {
  return `${inDigits(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** A file's text, made fit for a one-line message: no control character reaches a terminal. */
export function quoted(text: string): string {
  return `"${shortened(text, LONGEST_QUOTE).replace(/\p{Cc}+/gu, " ")}"`;
}

/** `"a", "b" and 3 more`. Numbers stand unquoted. */
export function listed(values: readonly (string | number)[]): string {
  const shown = values.slice(0, LONGEST_LIST)
    .map((value) => typeof value === "string" ? quoted(value) : String(value));
  if (values.length > shown.length) {
    shown.push(`${inDigits(values.length - shown.length)} more`);
  }
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** `0.731` as `73%`. */
export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** A whole id, made safe for a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
