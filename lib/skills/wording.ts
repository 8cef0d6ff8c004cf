/** `0.731` as `73%`. */
export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** A whole id, made safe for a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
