// The kinds of value that a setting takes: how one is typed, and how it is checked.

export type Choice = readonly [value: string | boolean, label: string];

export interface Value<T = unknown> {
  /** Ends the sentence "The setting takes …". */
  readonly takes: string;
  /** Stands for the value in a command's help. A switch has none. */
  readonly placeholder?: string;
  /** From what someone typed. `accepts` judges the result. */
  parse(text: string): unknown;
  accepts(value: unknown): value is T;
  /** All that it can be, where a form can list that. */
  readonly choices?: readonly Choice[];
  readonly range?: { readonly min: number; readonly max?: number; readonly step?: "any" };
  readonly isList?: boolean;
  /** It names a column of the file that is read. */
  readonly isColumn?: boolean;
  /** It may be read from a file, by its reader in `attempts/setting-files.ts`. */
  readonly fromFile?: "always" | "or typed";
}

export function text(placeholder: string): Value<string> {
  return {
    takes: "text",
    placeholder,
    parse: String,
    accepts: (value): value is string => typeof value === "string",
  };
}

/** Text that matches a pattern, such as a file's ending. */
export function matching(placeholder: string, pattern: RegExp, takes: string): Value<string> {
  const accepts = (value: unknown): value is string =>
    typeof value === "string" && pattern.test(value);
  return { takes, placeholder, parse: String, accepts };
}

export function whole(min: number, max?: number): Value<number> {
  return { ...numeric("a whole number", Number.isSafeInteger, min, max), range: { min, max } };
}

export function number(min = -Infinity, max?: number, placeholder = "N"): Value<number> {
  const range = { min, max, step: "any" } as const;
  return { ...numeric("a number", Number.isFinite, min, max), placeholder, range };
}

function numeric(
  kind: string,
  isOfKind: (value: unknown) => boolean,
  min: number,
  max = Infinity,
): Value<number> {
  return {
    takes: kind + (min > -Infinity ? ` from ${min}` : "") + (max < Infinity ? ` up to ${max}` : ""),
    placeholder: "N",
    parse: (typed) => typed.trim() === "" ? NaN : Number(typed),
    accepts: (value): value is number =>
      isOfKind(value) && Number(value) >= min && Number(value) <= max,
  };
}

/** A flag with no value. `label` is how a form offers it. */
export function toggle(label = "Yes"): Value<boolean> {
  return {
    takes: "true or false",
    parse: (typed) => typed === "true",
    accepts: (value): value is boolean => typeof value === "boolean",
    choices: [[true, label]],
  };
}

/** One of some names, each with its label in a form where that differs. */
export function oneOf<const T extends string>(
  placeholder: string,
  given: readonly T[] | Readonly<Record<T, string>>,
): Value<T> {
  const choices: Choice[] = Array.isArray(given)
    ? given.map((name) => [name, name])
    : Object.entries(given);
  return {
    takes: choices.map(([name]) => name).join(" or "),
    placeholder,
    parse: (typed) => typed.trim(),
    accepts: (value): value is T => choices.some(([name]) => name === value),
    choices,
  };
}

/** A number, or one word in its place, as in `N|auto`. */
export function orWord<const Word extends string>(
  number: Value<number>,
  word: Word,
): Value<number | Word> {
  return {
    takes: `${number.takes}, or ${word}`,
    placeholder: `N|${word}`,
    parse: (typed) => typed === word ? word : number.parse(typed),
    accepts: (value): value is number | Word => value === word || number.accepts(value),
  };
}

export function listOf<T>(each: Value<T>): Value<readonly T[]> {
  return {
    ...each,
    takes: `a list, each entry ${each.takes}`,
    placeholder: "A,B,…",
    isList: true,
    parse: (typed) => typed.split(",").map((part) => each.parse(part.trim())),
    accepts: (value): value is T[] => Array.isArray(value) && value.every(each.accepts),
  };
}

/** Text by id, such as each item's wording. A command takes the path of a file. */
export function lookup(takes: string): Value<Readonly<Record<string, string>>> {
  return {
    takes,
    placeholder: "FILE",
    fromFile: "always",
    parse: String,
    accepts: (value): value is Record<string, string> =>
      typeof value === "object" && value !== null &&
      Object.values(value).every((entry) => typeof entry === "string"),
  };
}
