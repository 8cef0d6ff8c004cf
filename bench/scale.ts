// The whole `train` command on simulated logs of 13,000 items, K = 16 and 250 answers a student.
//
//   deno run -A bench/scale.ts [MILLIONS_OF_RESPONSES...] [--threads 1,2]
//
// 100 million responses take 1.7 GB of temporary disk.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

const MAIN = join(import.meta.dirname!, "../lib/cli/main.ts");
const ANSWERS_A_STUDENT = 250;
const DESIGN = `--items 13000 --skills 16 --active 1-3 --answers ${ANSWERS_A_STUDENT}`.split(" ");
/** Runs the command, then adds the process's own peak memory to what it printed. */
const MEASURED = `process.argv.splice(1, Infinity, "main", ...Deno.args);
  await import(${JSON.stringify(`file://${MAIN}`)});
  console.log(process.resourceUsage().maxRSS);`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { threads: { type: "string", default: "1,2" } },
});

function deno(...args: string[]): string {
  return execFileSync(process.execPath, args, { encoding: "utf8" });
}

const folder = await Deno.makeTempDir();
const [log, model] = [join(folder, "log.csv"), join(folder, "model.skillspace")];
const rows = [];
try {
  for (const millions of positionals.length > 0 ? positionals.map(Number) : [1, 10]) {
    const students = String((millions * 1e6) / ANSWERS_A_STUDENT);
    deno("run", "-A", MAIN, "simulate", ...DESIGN, "--students", students, "--out", log, "--json");
    for (const threads of flags.threads.split(",")) {
      const began = performance.now();
      const train = [
        "train",
        log,
        "--skills",
        "16",
        "--threads",
        threads,
        "--out",
        model,
        "--json",
      ];
      const [summary, kilobytes] = deno("eval", MEASURED, "--", ...train).trim().split("\n");
      const seconds = (performance.now() - began) / 1000;
      const { fitSeconds, epochs, converged, heldOut } = JSON.parse(summary);
      rows.push({
        millions,
        threads: Number(threads),
        "whole s": Number(seconds.toFixed(1)),
        "fit s": Number(fitSeconds.toFixed(1)),
        "peak MB": Math.round(Number(kilobytes) / 1024),
        "model MB": Math.round(Deno.statSync(model).size / 1e6),
        epochs,
        converged,
        "held-out loss": Number(heldOut.logLoss.toFixed(4)),
        "item means": Number(heldOut.itemMeansLogLoss.toFixed(4)),
      });
      console.error(rows.at(-1));
    }
  }
} finally {
  await Deno.remove(folder, { recursive: true });
}
console.table(rows);
