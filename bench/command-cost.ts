import { join } from "node:path";

export const CHECKOUT = join(import.meta.dirname!, "..");
const PRINT_USAGE = `data:text/javascript,${
  encodeURIComponent(`import process from "node:process";
    process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`)
}`;

/** The CPU seconds and peak megabytes of one command in a new process. */
export function commandCost(...args: string[]): [seconds: number, megabytes: number] {
  return commandCostIn(CHECKOUT, args);
}

/** The same in any checkout, such as an earlier release. */
export function commandCostIn(
  checkout: string,
  args: string[],
): [seconds: number, megabytes: number] {
  const [config, main] = ["deno.json", "lib/cli/main.ts"].map((path) => join(checkout, path));
  const { success, stderr } = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--config", config, "--preload", PRINT_USAGE, main, ...args],
    stdout: "null",
  }).outputSync();
  const printed = new TextDecoder().decode(stderr).trim();
  if (!success) throw new Error(printed);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.split("\n").at(-1)!);
  return [(userCPUTime + systemCPUTime) / 1e6, 1024 * maxRSS / 1e6];
}
