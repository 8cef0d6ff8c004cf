// How well the tracing model recovers simulated learners, who follow rules other than its own.
//
//   deno run -A bench/learning/recovery.ts [STUDENTS...]
import { simulateLearners } from "../../lib/experiments/learners/log.ts";
import { LEARNER_KINDS } from "../../lib/experiments/learners/memories.ts";
import { fit } from "../../lib/models/fit.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { extremeLearners } from "./evidence.ts";
import { recovery } from "./truth.ts";
import { PACES, unevenLearners } from "./uneven.ts";

const SEEDS = [1, 2, 3, 4, 5];

/** For each of the runs' figures, what `summary` makes of it. */
function summarised(runs: Record<string, number>[], summary = (_: string) => mean) {
  return Object.fromEntries(
    Object.keys(runs[0]).map((name) => [
      name,
      Number(summary(name)(runs.map((run) => run[name])).toFixed(3)),
    ]),
  );
}

const worst = (name: string) => (values: number[]) =>
  name === "twentyRight" ? Math.min(...values) : Math.max(...values);

const [rows, extremes, uneven] = [[], [], []];
for (const students of Deno.args.length > 0 ? Deno.args.map(Number) : [20, 200, 1000]) {
  for (const kind of LEARNER_KINDS) {
    const [runs, tried] = [[], []];
    for (const seed of SEEDS) {
      const simulation = simulateLearners({ kind, students, seed });
      const model = await fit(simulation.attempts, { method: "tracing", threads: 1 });
      runs.push(recovery(model, simulation));
      tried.push(extremeLearners(model));
    }
    rows.push({ students, kind, ...summarised(runs) });
    extremes.push({ students, kind, ...summarised(tried, worst) });
  }
}
for (const [learners, pace] of Object.entries(PACES)) {
  const runs = [];
  for (const seed of SEEDS) runs.push(await unevenLearners(pace, 10 + seed));
  uneven.push({ learners, ...summarised(runs) });
}
for (const table of [rows, extremes, uneven]) console.table(table);
