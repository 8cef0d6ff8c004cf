// What a command costs to start, and a workbook of 5,000 students × 30 items. Each is a median of three.
//
//   deno run -A bench/commands.ts [--against CHECKOUT]
//
// --against also times another checkout, such as an earlier release, on models that it fits itself.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { columns } from "../lib/cli/output.ts";
import { CHECKOUT, commandCost, commandCostIn } from "./command-cost.ts";

const DESIGN = ["--skills", "6", "--active", "1-2", "--students", "5000", "--items", "30"];
const EXAMPLE = join(CHECKOUT, "data/fraction-subtraction.csv");
const { against } = parseArgs({ options: { against: { type: "string" } } }).values;
const checkouts = against ? [CHECKOUT, resolve(against)] : [CHECKOUT];
const folder = Deno.makeTempDirSync();
const [answers, model, book] = ["a.csv", "a.skillspace", "a.xlsx"].map((name) =>
  join(folder, name)
);

function row(job: string, args: string[], before?: string[]): string[] {
  const costs = checkouts.map((checkout) => {
    if (before) commandCostIn(checkout, before);
    const runs = [0, 1, 2].map(() => {
      const cost = commandCostIn(checkout, args);
      if (before) Deno.removeSync(book);
      return cost;
    });
    if (before) Deno.removeSync(model);
    return runs.sort(([a], [b]) => a - b)[1];
  });
  return [
    job,
    ...costs.flatMap(([seconds, megabytes]) => [seconds.toFixed(2), megabytes.toFixed(0)]),
  ];
}

const rows = [row("--help", ["--help"]), row("inspect, 536 × 20", ["inspect", EXAMPLE])];
commandCost("simulate", ...DESIGN, "--out", answers);
for (const skills of ["1", "3", "6"]) {
  const train = ["train", answers, "--skills", skills, "--out", model];
  rows.push(row(`export to .xlsx, K = ${skills}`, ["export", model, "--out", book], train));
}
Deno.removeSync(folder, { recursive: true });
console.log(columns([["Job", "CPU s", "Peak MB", ...against ? [against, ""] : []], ...rows]));
