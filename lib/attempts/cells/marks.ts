export interface Mark {
  readonly earned: number;
  /** Full marks, where the cell itself says. */
  readonly outOf?: number;
}

const RIGHT =
  /^(true|t|yes|y|correct|right|pass|passed|wahr|richtig|ja|vrai|oui|verdadero|verdadeiro|vero|waar|correcto|s[ií]|[✓✔✅]\ufe0f?)$/;
const WRONG =
  /^(false|f|no|n|incorrect|wrong|fail|failed|hint|falsch|nein|faux|non|falso|onwaar|incorrecto|[✗✘❌]\ufe0f?)$/;
const VERDICT = /correct|right|wrong|pass|fail|hint/i;
const MISSING =
  /^([-–—−]{0,3}|[.?]|#?n\/?a|<na>|nan|null|none|nil|\\n|missing|absent|abs|omit(ted)?|skip(ped)?|unanswered|no (answer|response)|not (answered|attempted|reached)|-+ ?\/ ?[\d.,]+)$/;
const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const LONGEST_MARK = 40;
/** No question has more marks than this. */
export const MOST_MARKS = 100;

/** A number with a decimal point or a decimal comma, and otherwise NaN. */
export function parseNumber(text: string): number {
  const plain = text.trim().normalize("NFKC").replace("−", "-");
  if (plain.length > LONGEST_MARK || !NUMBER.test(plain)) return NaN;
  const value = Number(plain.replace(",", "."));
  return Number.isFinite(value) ? value : NaN;
}

export function isMissing(text: string): boolean {
  return MISSING.test(text.toLowerCase());
}

/** Reads `1`, `0,5`, `yes`, `50%` or `2.00 / 2`. */
export function parseMark(text: string): Mark | undefined {
  if (text === "0" || text === "1") return { earned: Number(text) };
  if (text.length > LONGEST_MARK) return undefined;
  // Spreadsheets show an apostrophe before a number that is stored as text.
  const plain = text.normalize("NFKC").toLowerCase().replace(/^'/, "");
  const earned = parseNumber(plain);
  if (!Number.isNaN(earned)) return { earned };
  if (RIGHT.test(plain)) return { earned: 1, outOf: 1 };
  if (WRONG.test(plain)) return { earned: 0, outOf: 1 };
  const parts = plain.replace(/%$/, "/100").split("/").map(parseNumber);
  if (parts.length === 2 && !parts.some(Number.isNaN)) return { earned: parts[0], outOf: parts[1] };
}

/** Whether a word that reads as an outcome could as well be what a student chose. */
export function mayBeChoice(text: string): boolean {
  return isOutcome(text) && /^\p{L}+$/u.test(text) && !VERDICT.test(text);
}

/** Whether a cell says in so many words that an answer was right or wrong. */
export function isVerdict(text: string): boolean {
  return /^((in)?correct|right|wrong)$/i.test(text);
}

/** Whether a cell is plainly right or wrong. */
export function isOutcome(text: string): boolean {
  const mark = parseMark(text);
  return mark !== undefined && (mark.outOf ?? 1) === 1 && (mark.earned === 0 || mark.earned === 1);
}

/** Whether a cell can be marked without knowing what full marks are. */
export function isShare(text: string): boolean {
  const mark = parseMark(text);
  return mark !== undefined && mark.earned >= 0 && mark.earned <= (mark.outOf ?? 1);
}
