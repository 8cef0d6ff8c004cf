// Times the reading of long logs, each in a process of its own so that peak memory is its own.
//   deno run -A bench/reading.ts [MILLIONS_OF_ROWS...] [--shuffled] [--timed] [--quoted] [--against CHECKOUT]
// Rows come student by student unless --shuffled; --timed adds a column of timestamps;
// --quoted puts a comma, and so quotes, in each student's name.
// --against also times another checkout, such as an earlier release.
import { execFileSync } from "node:child_process";
import { closeSync, createReadStream, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { columns } from "../lib/cli/output.ts";

const ITEMS = 13_000;
const ROWS_PER_STUDENT = 250;
const ROWS_PER_WRITE = 50_000;
const TARGET = { timeRatio: 12, megabytes: 600 };

interface Measure {
  readonly responses: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    read: { type: "string" },
    against: { type: "string" },
    shuffled: { type: "boolean" },
    timed: { type: "boolean" },
    quoted: { type: "boolean" },
  },
});

function writeLog(path: string, rows: number): void {
  let state = 1;
  // Xorshift: a congruential generator's lattice would never repeat a student and an item.
  const below = (limit: number): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const students = Math.ceil(rows / ROWS_PER_STUDENT);
  const file = openSync(path, "w");
  let text = `student,item,correct${flags.timed ? ",timestamp" : ""}\n`;
  for (let row = 1; row <= rows; row++) {
    const student = flags.shuffled ? below(students) : Math.ceil(row / ROWS_PER_STUDENT);
    const name = flags.quoted ? `"Doe, ${student}"` : `s${student}`;
    text += `${name},i${below(ITEMS)},${below(2)}${flags.timed ? `,${1.6e9 + row}` : ""}\n`;
    if (row % ROWS_PER_WRITE !== 0 && row < rows) continue;
    writeFileSync(file, text);
    text = "";
  }
  closeSync(file);
}

async function measure(path: string): Promise<Measure> {
  const { readResponses } = await import(String(pathToFileURL("lib/mod.ts")));
  const before = process.cpuUsage();
  const { responses } = await readResponses(createReadStream(path, { highWaterMark: 1 << 20 }));
  const { user, system } = process.cpuUsage(before);
  return {
    responses: responses.correct.length,
    cpuSeconds: (user + system) / 1e6,
    megabytes: process.resourceUsage().maxRSS / 1024,
  };
}

function measureIn(checkout: string, path: string): Measure {
  const command = ["run", "-A", "--config", "deno.json", import.meta.url, "--read", path];
  return JSON.parse(String(execFileSync(process.execPath, command, { cwd: checkout })));
}

function compare(sizes: readonly number[]): void {
  const folder = mkdtempSync(join(tmpdir(), "skillspace-"));
  const path = join(folder, "log.csv");
  const measures = new Map<number, Measure>();
  const rows = [["Rows", "First attempts", "CPU seconds", "Peak MB", flags.against ?? ""]];
  try {
    for (const millions of sizes) {
      writeLog(path, millions * 1e6);
      const ours = measureIn(resolve(import.meta.dirname!, ".."), path);
      const theirs = flags.against && measureIn(flags.against, path);
      measures.set(millions, ours);
      rows.push([
        `${millions} million`,
        ours.responses.toLocaleString("en"),
        ours.cpuSeconds.toFixed(2),
        ours.megabytes.toFixed(0),
        theirs ? `${theirs.cpuSeconds.toFixed(2)} s, ${theirs.megabytes.toFixed(0)} MB` : "",
      ]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.log(columns(rows));
  const [one, ten] = [measures.get(1), measures.get(10)];
  if (one === undefined || ten === undefined) return;
  const ratio = ten.cpuSeconds / one.cpuSeconds;
  console.log(`\n10 million rows take ${ratio.toFixed(1)} times as long as 1 million.`);
  if (ratio > TARGET.timeRatio || ten.megabytes >= TARGET.megabytes) process.exitCode = 1;
}

if (flags.read !== undefined) console.log(JSON.stringify(await measure(flags.read)));
else compare(positionals.length > 0 ? positionals.map(Number) : [1, 10]);
