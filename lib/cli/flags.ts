// From a table of settings to a command's flags and their help.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import {
  checkMethod,
  flagName,
  parseTyped,
  type Setting,
  type Settings,
  type ValuesOf,
} from "../settings/setting.ts";
import { UsageError } from "./command.ts";
import { userPath } from "./files.ts";
import { columns } from "./output.ts";

export async function parseFlags<Flags extends Settings>(
  command: string,
  flags: Flags,
  args: readonly string[],
): Promise<{ positionals: string[]; values: ValuesOf<Flags> }> {
  const { positionals, values: typed } = split(command, flags, args);
  const values: Record<string, unknown> = {};
  for (const [name, entry] of Object.entries(flags)) {
    const given = typed[flagName(name)];
    if (given === undefined) continue;
    values[name] = isPath(entry, String(given))
      ? await (await import("./reading.ts")).loadSetting(name, String(given))
      : asUsage(() => parseTyped(name, entry, String(given)));
  }
  // Without a method, the data may yet choose it.
  if (values.method) asUsage(() => checkMethod(flags, values));
  return { positionals, values: values as ValuesOf<Flags> };
}

export function describeFlags(flags: Settings): string {
  return columns(
    Object.entries(flags).map(([name, { value, help, usual, methods }]) => {
      const { placeholder = "", choices } = value;
      const names = choices?.every(([name]) => /^\w/.test(String(name))) && placeholder
        ? `: ${choices.map(([name]) => name).join(", ")}`
        : "";
      const notes = [placeholder && usual?.toLowerCase(), methods && `for ${methods.join(", ")}`];
      const note = notes.filter(Boolean).join("; ");
      return [`  --${flagName(name)} ${placeholder}`, `${help}${names}${note && ` (${note})`}`];
    }),
  );
}

function split(
  command: string,
  flags: Settings,
  args: readonly string[],
): ReturnType<typeof parseArgs> {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { value }]) =>
      [flagName(name), { type: value.placeholder ? "string" : "boolean" }] as const
    ),
  );
  // `parseArgs` would take the value in `--intercept -5` for a flag, but not in `--intercept=-5`.
  const joined: string[] = [];
  for (const arg of args) {
    const flag = joined.at(-1)?.match(/^--([\w-]+)$/)?.[1] ?? "";
    const isValue = options[flag]?.type === "string" && /^-([\d.]|e\^)/.test(arg);
    joined.push(isValue ? `${joined.pop()}=${arg}` : arg);
  }
  try {
    return parseArgs({ args: joined, options, allowPositionals: true });
  } catch (error) {
    const [cause] = (error as Error).message.split(/\.\s/);
    throw new UsageError(`${cause}. See "skillspace ${command} --help".`);
  }
}

function isPath({ value: { fromFile } }: Setting, given: string): boolean {
  if (fromFile !== "or typed") return fromFile === "always";
  return !/[,=\t]/.test(given) || existsSync(userPath(given));
}

function asUsage<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw new UsageError(error as Error);
  }
}
