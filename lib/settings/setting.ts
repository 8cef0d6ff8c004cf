// A setting is one entry, from which come its flag, its help, the API's check and its form field.
import { DEFAULT_METHOD, type Method } from "../models/methods.ts";
import { InputError } from "../text/errors.ts";
import { say, setting } from "../text/message.ts";
import { quoted, shortened } from "../text/wording.ts";
import type { Value } from "./values.ts";

export interface Setting<T = unknown> {
  readonly value: Value<T>;
  /** A line in a command's help, and the hint under a field. */
  readonly help: string;
  /** Its field's label. Without one it has no field. */
  readonly label?: string;
  /** What leaving it out means. */
  readonly usual?: string;
  /** The methods that take it, if not all do. With any other it is refused. */
  readonly methods?: readonly Method[];
}

/** By the names of the library and the JSON API. */
export type Settings = Readonly<Record<string, Setting>>;

export type ValuesOf<Table extends Settings> = {
  readonly [Name in keyof Table]?: Table[Name]["value"] extends Value<infer T> ? T : never;
};

/** `outOf` is `out-of`. */
export function flagName(setting: string): string {
  return setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Those of `values` that are settings in the table, and are given. */
export function pick<Table extends Settings>(table: Table, values: object): ValuesOf<Table> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.filter(([name]) => Object.hasOwn(table, name))) as ValuesOf<
    Table
  >;
}

export function appliesTo({ methods }: Setting, method: Method = DEFAULT_METHOD): boolean {
  return methods?.includes(method) ?? true;
}

/** The part of a table that applies to a method. */
export function takenBy<Table extends Settings>(table: Table, method?: Method): Table {
  const entries = Object.entries(table).filter(([, entry]) => appliesTo(entry, method));
  return Object.fromEntries(entries) as Table;
}

/** Refuses a wrong value, and a setting that the method has no use for. Other keys may be there. */
export function checkSettings(table: Settings, values: object): void {
  for (const [name, value] of Object.entries(pick(table, values))) {
    checkValue(name, table[name], value);
  }
  checkMethod(table, values);
}

/** The second of those checks alone. A switch that is off asks for nothing. */
export function checkMethod(table: Settings, values: { method?: Method }): void {
  const { method = DEFAULT_METHOD } = values;
  for (const [name, value] of Object.entries(pick(table, values))) {
    if (value === false || appliesTo(table[name], method)) continue;
    const methods = table[name].methods!.join(" or ");
    throw new InputError(
      say`${setting(name)} does not apply to the ${method} method. It goes with ${methods}.`,
    );
  }
}

/** What someone typed for a flag or into a field. */
export function parseTyped<T>(name: string, entry: Setting<T>, typed: string): T {
  return checkValue(name, entry, entry.value.parse(typed), typed);
}

export function checkValue<T>(name: string, entry: Setting<T>, value: unknown, given = value): T {
  if (entry.value.accepts(value)) return value;
  const shown = typeof given === "string"
    ? quoted(given)
    : shortened(typeof given === "object" ? JSON.stringify(given) : String(given), 40);
  throw new InputError(say`${setting(name)} takes ${entry.value.takes}, not ${shown}.`);
}
