// What a command costs to start, and a workbook of 5,000 students × 30 items. Each is a median of three.
//
//   deno run -A bench/commands.ts
import { join } from "node:path";
import { columns } from "../lib/cli/output.ts";
import { commandCost } from "./command-cost.ts";

const DESIGN = ["--skills", "6", "--active", "1-2", "--students", "5000", "--items", "30"];
const EXAMPLE = join(import.meta.dirname!, "../data/fraction-subtraction.csv");
const folder = Deno.makeTempDirSync();
const [answers, model, book] = ["a.csv", "a.skillspace", "a.xlsx"].map((name) =>
  join(folder, name)
);

function row(job: string, ...args: string[]): string[] {
  const [, [seconds, megabytes]] = [0, 1, 2].map(() => commandCost(...args))
    .sort(([a], [b]) => a - b);
  return [job, seconds.toFixed(2), megabytes.toFixed(0)];
}

const rows = [row("--version", "--version"), row("inspect, 536 × 20", "inspect", EXAMPLE)];
commandCost("simulate", ...DESIGN, "--out", answers);
for (const skills of ["1", "3", "6"]) {
  commandCost("train", answers, "--skills", skills, "--out", model);
  rows.push(row(`export to .xlsx, K = ${skills}`, "export", model, "--out", book, "--force"));
}
Deno.removeSync(folder, { recursive: true });
console.log(columns([["Job", "CPU s", "Peak MB"], ...rows]));
