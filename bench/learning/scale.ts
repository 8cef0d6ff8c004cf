// Whole commands on simulated logs in the shape of EdNet: 190 skills, 13,300 items, times, and 128
// answers a student. 100 million answers make 781,250 students and a file of 3.3 GB.
//
//   deno run -A bench/learning/scale.ts [MILLIONS_OF_ANSWERS...] [--threads 1,2] [--uses] [--folder DIR]
//
// --uses also runs `report`, `export` and `trace`. --folder keeps the files there, and takes them up again.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";
import { Random } from "../../lib/statistics/random.ts";

const MAIN = new URL("../../lib/cli/main.ts", import.meta.url);
const [SKILLS, ITEMS_A_SKILL, ANSWERS_A_STUDENT, SITTING] = [190, 70, 128, 8];
/** Runs the command, then prints the process's own use of the machine. */
const MEASURED = `process.argv.splice(1, Infinity, "main", ...Deno.args);
  await import("${MAIN}");
  console.error(JSON.stringify(process.resourceUsage()));`;

/** `simulate learners` would spend most of its time on the truth, which is not needed here. */
function* logText(students: number): Generator<string> {
  const random = new Random(1);
  const hardness = Array.from({ length: SKILLS * ITEMS_A_SKILL }, () => random.uniform(-1.5, 1.5));
  let text = "student,item,skills,correct,time\n";
  for (let student = 0; student < students; student++) {
    const ability = random.uniform(-1.5, 1.5);
    const levels = new Map<number, number>();
    let [time, skill] = [1_750_000_000, 0];
    for (let at = 0; at < ANSWERS_A_STUDENT; at++) {
      if (at % SITTING === 0) {
        [time, skill] = [time + 86_400 * random.below(4), random.below(SKILLS)];
      }
      time += 20 + random.below(80);
      const item = skill * ITEMS_A_SKILL + random.below(ITEMS_A_SKILL);
      const level = levels.get(skill) ?? ability + random.uniform(-1, 1);
      levels.set(skill, level + 0.1);
      const correct = Number(random.uniform() < 1 / (1 + Math.exp(hardness[item] - level)));
      text += `s${student},q${item},k${skill},${correct},${time}\n`;
    }
    if (text.length < 1e6) continue;
    yield text;
    text = "";
  }
  yield text;
}

function measured(...command: string[]) {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["eval", MEASURED, "--", ...command], {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  const usage = JSON.parse(stderr.trim().split("\n").at(-1)!);
  return {
    seconds: Math.round((performance.now() - began) / 1000),
    "CPU s": Math.round((usage.userCPUTime + usage.systemCPUTime) / 1e6),
    "peak MB": Math.round(usage.maxRSS / 1024),
  };
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    threads: { type: "string", default: "1,2" },
    uses: { type: "boolean" },
    folder: { type: "string" },
  },
});
const folder = flags.folder ?? await Deno.makeTempDir();
try {
  for (const millions of positionals.length > 0 ? positionals.map(Number) : [1, 10]) {
    const [log, model, page] = ["csv", "skillspace", "html"].map((end) =>
      join(folder, `${millions}.${end}`)
    );
    if (!existsSync(log)) await writeFile(log, logText(millions * 1e6 / ANSWERS_A_STUDENT));
    const commands = flags.threads.split(",").map((threads) => [
      ...["train", log, "--out", model, "--threads", threads],
    ]);
    if (flags.uses) {
      commands.push(["report", model, "--out", page], ["trace", model, log]);
      commands.push(["export", model, "--table", "students"]);
    }
    for (const command of commands) {
      const words = command.map((word) => word.replace(join(folder, "/"), "")).join(" ");
      console.log(words, JSON.stringify(measured(...command)));
    }
  }
} finally {
  if (!flags.folder) await Deno.remove(folder, { recursive: true });
}
