// Finding, checking and mending skill maps.
//
//   deno run -A bench/learning/maps.ts [--students 600] [--linked 0] [--seeds 5] [--jobs find,mend]
//   deno run -A bench/learning/maps.ts FOLDER...
//
// With no folder, it scores simulated logs by F1 on pairs of items that share a skill. A folder holds
// train.csv and test.csv, as for logs.ts. Times are CPU seconds on one thread.
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { Attempts } from "../../lib/attempts/types.ts";
import { loadResponses } from "../../lib/cli/reading.ts";
import { simulateMapLog } from "../../lib/experiments/learners/map-log.ts";
import { pairF1 } from "./pair-f1.ts";
import { fit } from "../../lib/fit.ts";
import { gainOverOneSkill, proposedChanges } from "../../lib/maps/check-model.ts";
import { evaluate } from "../../lib/models/evaluate.ts";
import type { FitOptions } from "../../lib/models/fit-options.ts";
import { qMatrix } from "../../lib/models/items.ts";
import type { LearningModel } from "../../lib/models/model.ts";
import { Random } from "../../lib/statistics/random.ts";
import { cpuSeconds } from "../peers/peer.ts";

const { values: flags, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    students: { type: "string", default: "600" },
    linked: { type: "string", default: "0" },
    seeds: { type: "string", default: "5" },
    jobs: { type: "string", default: "find,check,mend,true,one,shuffled,expert,none" },
  },
});

const traced = (log: Attempts, options: FitOptions = {}) =>
  fit(log, { method: "tracing", threads: 1, ...options }) as Promise<LearningModel>;

async function row(name: string, jobs: Record<string, () => Promise<string | number>>) {
  const cells = [name];
  for (const job of flags.jobs.split(",").filter((job) => job in jobs)) {
    const began = cpuSeconds();
    cells.push(`${job} ${await jobs[job]()} (${(cpuSeconds() - began).toFixed(1)} s)`);
  }
  console.log(cells.join(" | "));
}

/** Each kind of change, with how many were firm and how many only possible. */
function kindsIn(model: LearningModel): string {
  const began = cpuSeconds();
  const [{ changes }, overOneSkill] = [proposedChanges(model)!, gainOverOneSkill(model)!];
  const kinds = [...Map.groupBy(changes, ({ kind }) => kind)].map(([kind, own]) => {
    const firm = own.filter(({ evidence }) => evidence.isClear).length;
    return `${kind} ${firm}+${own.length - firm}`;
  });
  const gain = `${overOneSkill.gain.toFixed(4)} ± ${overOneSkill.error.toFixed(4)} over one skill`;
  return `${kinds.join(", ") || "nothing"}; ${gain}; in ${(cpuSeconds() - began).toFixed(1)} s`;
}

async function simulated(seed: number): Promise<void> {
  const design = { students: Number(flags.students), linked: Number(flags.linked), seed };
  const { attempts, truth, faulty } = simulateMapLog(design);
  const scored = (model: LearningModel): string =>
    `${model.skills.length} skills, F1 ${pairF1(qMatrix(model), truth).toFixed(2)}`;
  await row(`seed ${seed}`, {
    find: async () => scored(await traced(attempts)),
    check: async () => kindsIn(await traced(attempts, { q: faulty, method: "pfa" })),
    mend: async () =>
      `${pairF1(faulty, truth).toFixed(2)} to ${
        scored(await traced(attempts, { q: faulty, refine: true }))
      }`,
    async true() {
      const { changes, isApplied } = (await traced(attempts, { q: truth, refine: true })).map!
        .mending!;
      return `${changes.length} proposed, ${isApplied ? "applied" : "none applied"}`;
    },
    one: async () =>
      (await traced(simulateMapLog({ ...design, skills: 1, itemsPerSkill: 96 }).attempts)).skills
        .length,
    shuffled: async () =>
      (await traced({ ...attempts, correct: new Random(seed).shuffle(attempts.correct.slice()) }))
        .skills.length,
  });
}

async function real(folder: string): Promise<void> {
  const load = async (part: string): Promise<Attempts> =>
    (await loadResponses(join(folder, `${part}.csv`), {}, { overTime: true })).responses;
  const [train, test] = [await load("train"), await load("test")];
  const bare = ({ skillIds: _, skillSets: __, skillSet: ___, ...rest }: Attempts): Attempts => rest;
  const scored = (model: LearningModel, on: Attempts): string =>
    `${evaluate(model, on).logLoss.toFixed(4)}, ${model.skills.length} skills ${
      model.map?.found?.basis ?? ""
    }`;
  let expert: LearningModel | undefined;
  await row(basename(folder), {
    expert: async () => scored(expert = await traced(train), test),
    none: async () => scored(await traced(bare(train), { skills: 1 }), bare(test)),
    find: async () => scored(await traced(bare(train)), bare(test)),
    mend: async () => scored(await traced(train, { refine: true }), test),
    check: async () => kindsIn(expert ?? await traced(train, { method: "pfa" })),
  });
}

for (const folder of folders) await real(folder);
for (let seed = 1; folders.length === 0 && seed <= Number(flags.seeds); seed++) {
  await simulated(seed);
}
