import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../lib/cli/main.ts", import.meta.url));
const PRINT_USAGE = `data:text/javascript,${
  encodeURIComponent(`import process from "node:process";
    process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`)
}`;

/** The CPU seconds and peak megabytes of one command in a new process. */
export function commandCost(...args: string[]): [seconds: number, megabytes: number] {
  const { success, stderr } = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--preload", PRINT_USAGE, MAIN, ...args],
    stdout: "null",
  }).outputSync();
  const printed = new TextDecoder().decode(stderr).trim();
  if (!success) throw new Error(printed);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.split("\n").at(-1)!);
  return [(userCPUTime + systemCPUTime) / 1e6, 1024 * maxRSS / 1e6];
}
