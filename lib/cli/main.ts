import process from "node:process";
import { InputError } from "../text/errors.ts";
import { type Command, UsageError } from "./command.ts";
import { COMMANDS, loadCommand } from "./commands.ts";
import { describeFlags, parseFlags } from "./flags.ts";
import { columns, inFlags } from "./output.ts";

async function dispatch([name, ...rest]: string[]): Promise<void> {
  if (name === undefined) throw new UsageError(`Name a command.\n\n${overview()}`);
  if (["help", "--help", "-h"].includes(name)) {
    return rest.length > 0 ? await dispatch([rest[0], "--help"]) : console.log(overview());
  }
  if (name === "--version") {
    const { createRequire } = await import("node:module");
    // By the package's own name, since the manifest is further up from dist/ than from a checkout.
    return console.log(createRequire(import.meta.url)("skillspace/package.json").version);
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new UsageError(`There is no command "${name}".\n\n${overview()}`);
  }
  const command = await loadCommand(name);
  if (rest.includes("--help") || rest.includes("-h")) return console.log(help(name, command));
  const { values, positionals } = await parseFlags(name, command.flags, rest);
  const required = command.arguments.filter((argument) => !argument.startsWith("["));
  if (positionals.length < required.length) {
    throw new UsageError(`${required[positionals.length]} is missing. ${usage(name, command)}`);
  }
  if (positionals.length > command.arguments.length && !command.arguments.at(-1)?.endsWith("…")) {
    const extra = positionals[command.arguments.length];
    throw new UsageError(`"${extra}" is one argument too many. ${usage(name, command)}`);
  }
  await command.run(positionals, values);
}

function usage(name: string, command: Command): string {
  return ["Usage: skillspace", name, ...command.arguments, "[options]"].join(" ");
}

function help(name: string, command: Command): string {
  const flags = describeFlags(command.flags);
  return [`${COMMANDS[name]}.`, usage(name, command), flags].join("\n\n").trim();
}

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, summary]) => [`  ${name}`, summary]);
  return `Usage: skillspace COMMAND [--help]\n\n${columns(rows)}`;
}

function exitCode(error: unknown): number {
  if (error instanceof UsageError) return 2;
  return (error as Error).name === "AbortError" ? 130 : 1;
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", () => process.exit(0));
try {
  await dispatch(process.argv.slice(2));
} catch (error) {
  process.exitCode = exitCode(error);
  const expected = error instanceof InputError || process.exitCode !== 1;
  const message = error instanceof Error ? inFlags(error) : String(error);
  console.error(`skillspace: ${expected ? "" : "unexpected failure: "}${message}`);
  if (process.env.SKILLSPACE_DEBUG) console.error(error);
}
