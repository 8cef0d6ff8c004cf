// Models of learning on practice logs. Each folder holds train.csv and test.csv, or the same
// gzipped, with different students. Every test answer is predicted from that student's earlier ones.
//
//   deno run -A bench/learning/logs.ts FOLDER... [--methods tracing,bkt,pfa,lfa] [--best-lr] [--seed 1]
//                                                [--mastery]
//
// --mastery adds how the chances follow extreme learners, and how they bear out on the test students.
// A fit's time is CPU time on one thread, without reading. --best-lr needs bench/peers' environment.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { Attempts } from "../../lib/attempts/types.ts";
import { loadResponses } from "../../lib/cli/reading.ts";
import { evaluate } from "../../lib/models/evaluate.ts";
import { fit } from "../../lib/models/fit.ts";
import { sequencesFor, sequencesOf } from "../../lib/models/learning/sequences.ts";
import type { Method } from "../../lib/models/methods.ts";
import { auc, logLoss } from "../../lib/models/metrics.ts";
import type { SkillModel } from "../../lib/models/model.ts";
import { callPeer, cpuSeconds } from "../peers/peer.ts";
import { extremeLearners, laterAnswers } from "./evidence.ts";

const { values: flags, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    methods: { type: "string", default: "tracing" },
    "best-lr": { type: "boolean" },
    mastery: { type: "boolean" },
    seed: { type: "string", default: "1" },
  },
});

async function load(folder: string, part: string): Promise<Attempts> {
  const path = join(folder, `${part}.csv`);
  return (await loadResponses(existsSync(path) ? path : `${path}.gz`, {}, { overTime: true }))
    .responses;
}

function row(log: string, method: string, area: number | null, loss: number, seconds: number) {
  const [AUC, logLoss, fitSeconds] = [area?.toFixed(4), loss.toFixed(4), seconds.toFixed(2)].map(
    Number,
  );
  return { log: basename(log), method, AUC, logLoss, fitSeconds };
}

async function bestLr(folder: string, model: SkillModel, attempts: Attempts) {
  const [train, test] = [sequencesOf(model), sequencesFor(model, attempts)];
  const request = { items: train.items, skills: train.skills, train, test };
  const { seconds, chances } = await callPeer<{ seconds: number; chances: number[] }>(
    "best_lr.py",
    request,
  );
  return row(
    folder,
    "Best-LR",
    auc(chances, test.correct),
    logLoss(chances, test.correct),
    seconds,
  );
}

const [rows, checks] = [[], []];
for (const folder of folders) {
  const [train, test] = [await load(folder, "train"), await load(folder, "test")];
  let model;
  for (const method of flags.methods.split(",") as Method[]) {
    const began = cpuSeconds();
    model = await fit(train, { method, seed: Number(flags.seed), threads: 1 });
    const seconds = cpuSeconds() - began;
    const scores = evaluate(model, test);
    rows.push(row(folder, method, scores.auc, scores.logLoss, seconds));
    if (!flags.mastery) continue;
    const found = Object.entries({ ...extremeLearners(model), ...laterAnswers(model, test) });
    const rounded = found.map(([name, value]) => [name, Number(value.toFixed(3))]);
    checks.push({ log: basename(folder), method, ...Object.fromEntries(rounded) });
  }
  if (flags["best-lr"]) rows.push(await bestLr(folder, model!, test));
}
console.table(rows);
if (flags.mastery) console.table(checks);
