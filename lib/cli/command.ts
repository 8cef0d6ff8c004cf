import type { Setting, Settings, ValuesOf } from "../settings/setting.ts";
import { toggle } from "../settings/values.ts";
import { InputError } from "../text/errors.ts";
import { say, setting } from "../text/message.ts";

/** A wrong call: an unknown flag, a missing argument, a value of the wrong kind. Exits with 2. */
export class UsageError extends InputError {
  override name = "UsageError";
}

export interface Command<Flags extends Settings = Settings> {
  /** The positional arguments' names; `[FILE]` is optional, and a last `FILE…` may be repeated. */
  readonly arguments: readonly string[];
  readonly flags: Flags;
  /** The flags that were given, parsed and checked. */
  run(positionals: string[], flags: ValuesOf<Flags>): Promise<void>;
}

/** Infers the types of a command's flag values from their definitions. */
export function defineCommand<Flags extends Settings>(command: Command<Flags>): Command<Flags> {
  return command;
}

export const JSON_FLAG = { value: toggle(), help: "Print one JSON object" } satisfies Setting;

/** Refuses flags that were given though they have no use here. `why` follows the flag's name. */
export function refuseFlags(given: object, why: string): void {
  const [name] = Object.entries(given).find(([, value]) => value !== undefined) ?? [];
  if (name !== undefined) throw new UsageError(say`${setting(name)} ${why}.`);
}

export function refuseBoth<T extends object>(flags: T, ...names: (keyof T & string)[]): void {
  if (names.some((name) => flags[name] === undefined)) return;
  throw new UsageError(say`Give ${setting(names[0])} or ${setting(names[1])}, not both.`);
}
