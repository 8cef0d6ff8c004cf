// An epoch of the joint model here, in JAX and in Keras: one core, one start, the same data.
// Then a whole `train --method joint` in a new process, with all that it does besides its epochs.
//
//   deno run -A bench/peers/epoch.ts [--skills 10|100] [--peers jax,keras,keras-plain]
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parameterRanges } from "../../lib/experiments/synthetic/designs.ts";
import { simulate } from "../../lib/experiments/synthetic/simulate.ts";
import type { Responses } from "../../lib/mod.ts";
import { logLoss } from "../../lib/models/metrics.ts";
import { paceFor } from "../../lib/models/test/mltm/joint/pace.ts";
import { Random } from "../../lib/statistics/random.ts";
import { JointKernel, type Pace, type Weights } from "../../lib/wasm/joint.ts";
import { callPeer, cpuSeconds } from "./peer.ts";
import { pinToOneCore } from "./pin.ts";

const TRAINING = { batch: 1000, rate: 0.05, epochs: 100 };
/** Each side shuffles in its own way, and our Adam moves only the rows that a batch touches, so the
 * paths differ, and meet as the loss levels out. */
const LOSS_TOLERANCE = 0.01;

const PEERS: Readonly<Record<string, { script: string; tuned?: boolean }>> = {
  "jax": { script: "epoch_jax.py" },
  "keras": { script: "epoch_keras.py", tuned: true },
  "keras-plain": { script: "epoch_keras.py", tuned: false },
};

interface Run {
  readonly setting: string;
  /** The CPU time of each epoch, with its shuffle. */
  readonly seconds: number[];
  readonly weights: Weights;
}

await pinToOneCore();
const { values: flags } = parseArgs({
  options: {
    skills: { type: "string", default: "10,100" },
    peers: { type: "string", default: Object.keys(PEERS).join() },
  },
});
for (const skills of flags.skills.split(",")) {
  if (skills !== "10" && skills !== "100") throw new Error("--skills takes 10 or 100.");
  await compare(`${skills}a`, flags.peers.split(",").filter(Boolean));
}

async function compare(set: "10a" | "100a", peers: string[]): Promise<void> {
  const { design, responses } = simulate(set);
  const { skills } = design;
  const ranges = parameterRanges(design);
  const random = new Random(2);
  const start = {
    students: new Float32Array(design.students * skills).map(() =>
      random.uniform(...ranges.students)
    ),
    items: new Float32Array(design.items * skills).map(() => random.uniform(...ranges.items)),
  };
  const request = { ...responses, ...TRAINING, skills, theta: start.students, beta: start.items };

  const inRuns = { ...TRAINING, ...paceFor(responses, TRAINING.batch) };
  const ours = (setting: string, pace: Pace): Run =>
    runOurs(setting, responses, start, skills, pace);
  ours("", inRuns); // lets the engine finish optimising, as XLA does in epoch 1
  const runs = [ours("Skillspace", inRuns), ours("Skillspace, with no runs", TRAINING)];
  for (const peer of peers) {
    if (!Object.hasOwn(PEERS, peer)) throw new Error(`There is no peer "${peer}".`);
    const { script, tuned } = PEERS[peer];
    runs.push(await callPeer<Run>(script, { ...request, tuned }));
  }

  const losses = runs.map(({ weights }) => lossAt(weights, responses, skills));
  const times = runs.map(({ seconds }) => median(seconds.slice(1)));
  console.log(
    `\nK = ${skills}: the median CPU time of epochs 2 to ${TRAINING.epochs}, and the loss after ` +
      `them, from ${lossAt(start, responses, skills).toFixed(4)}`,
  );
  console.table(Object.fromEntries(runs.map(({ setting }, at) => [setting, {
    "ms an epoch": Number((times[at] * 1000).toFixed(2)),
    "times ours": Number((times[at] / times[0]).toFixed(1)),
    "times ours, same shuffle": Number((times[at] / times[1]).toFixed(1)),
    "log loss": Number(losses[at].toFixed(4)),
  }])));
  const whole = wholeFit(set, skills);
  console.log(`A whole fit takes ${(whole * 1000).toFixed(2)} ms an epoch by the clock.`);
  runs.slice(2).forEach(({ setting }, at) =>
    console.log(`  ${setting}: ${(times[at + 2] / whole).toFixed(1)} times that`)
  );
  if (!losses.every((loss) => Math.abs(loss - losses[0]) <= LOSS_TOLERANCE)) {
    console.error(`The losses differ by over ${LOSS_TOLERANCE}, so the times do not compare.`);
    Deno.exitCode = 1;
  }
}

function runOurs(
  setting: string,
  responses: Responses,
  start: Weights,
  skills: number,
  pace: Pace,
): Run {
  const kernel = new JointKernel(start, skills);
  const loaded = kernel.load(responses);
  const seconds = Array.from({ length: TRAINING.epochs }, (_, epoch) => {
    const began = cpuSeconds();
    kernel.epoch(loaded, { ...pace, seed: 1, epoch });
    return cpuSeconds() - began;
  });
  return { setting, seconds, weights: kernel.weights() };
}

/** The median, over five seeds, of the fit's seconds by the epochs that it reports. */
function wholeFit(set: string, skills: number): number {
  const cwd = Deno.makeTempDirSync();
  const main = ["run", "-A", join(import.meta.dirname!, "../../lib/cli/main.ts")];
  const env = { ...Deno.env.toObject(), INIT_CWD: cwd };
  const run = (line: string): string =>
    execFileSync(Deno.execPath(), [...main, ...line.split(" ")], {
      cwd,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });
  try {
    run(`simulate ${set} --out answers.csv`);
    return median([1, 2, 3, 4, 5].map((seed) => {
      const flags = `--method joint --skills ${skills} --seed ${seed} --json`;
      const { fitSeconds, epochs } = JSON.parse(run(`train answers.csv ${flags}`));
      return fitSeconds / epochs;
    }));
  } finally {
    Deno.removeSync(cwd, { recursive: true });
  }
}

/** One plain float64 measure for every side's weights. */
function lossAt({ students, items }: Weights, responses: Responses, skills: number): number {
  const chances = Array.from(responses.student, (student, at) => {
    let chance = 1;
    for (let k = 0; k < skills; k++) {
      const theta = students[student * skills + k];
      const beta = items[responses.item[at] * skills + k];
      chance *= 1 - Math.min(beta, 1) * (1 - Math.min(theta, 1) / (1 + Math.exp(beta - theta)));
    }
    return chance;
  });
  return logLoss(chances, responses.correct);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}
