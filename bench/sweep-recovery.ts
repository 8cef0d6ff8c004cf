// How often the sweep finds 5a's five skills: deno run -A bench/sweep-recovery.ts [METHOD] [RUNS]
import { PAPER_CANDIDATES } from "../lib/experiments/reproduction/reproduce.ts";
import { sweepSkills } from "../lib/experiments/sweep/sweep.ts";
import { simulate } from "../lib/experiments/synthetic/simulate.ts";
import type { Method } from "../lib/models/model.ts";

const DATA_SEEDS = 10;
const [method = "marginal", runs = 5] = Deno.args;

let found = 0;
for (let seed = 1; seed <= DATA_SEEDS; seed++) {
  const { recommended, candidates } = await sweepSkills(simulate("5a", seed).responses, {
    method: method as Method,
    runs: Number(runs),
    candidates: PAPER_CANDIDATES,
  });
  const losses = candidates.map(({ skills, logLoss }) => `${skills}: ${logLoss.mean.toFixed(4)}`);
  console.log(`Seed ${seed} picks ${recommended}. Log loss at ${losses.join(", ")}`);
  if (recommended === 5) found++;
}
console.log(`${method} picked 5 for ${found} of ${DATA_SEEDS} data seeds.`);
