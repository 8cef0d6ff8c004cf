// The default estimator beside the quickest R package for each of the commonest jobs, on one thread.
//
//   deno run -A bench/peers/fastest.ts [--only tam|mirt|gdina]
//
// Only the first job's first fit is that of a new process, so `--only mirt` gives it for two skills.
import { parseArgs } from "node:util";
import { evaluate, fit, type FitOptions, type Responses } from "../../lib/mod.ts";
import { splitResponses } from "../split.ts";
import { logLoss } from "../../lib/models/metrics.ts";
import { twoParameterTest } from "../simulated.ts";
import { answerTable, loadCdmTest } from "./cdm.ts";
import { callPeer, cpuSeconds } from "./peer.ts";

const HELD_OUT_SHARE = 0.1;
const REPEATS = 7;
/** A peer's setting counts if its log loss is within this of the peer's best. */
const EQUAL_LOSS = 0.0005;

interface PeerRun {
  readonly settings: string;
  readonly cpuSeconds: number;
  readonly converged: boolean;
  readonly chances: number[];
}

const { values: { only } } = parseArgs({ options: { only: { type: "string" } } });
const ecpe = await loadCdmTest("ecpe");
const jobs: [title: string, peer: string, responses: Responses, options: FitOptions][] = [
  ["One skill on 20,000 × 50, beside the 2PL", "tam", twoParameterTest(), { skills: 1 }],
  ["One skill on ECPE, beside the 2PL", "tam", ecpe.responses, { skills: 1 }],
  ["Two skills on ECPE, beside the two-factor 2PL", "mirt", ecpe.responses, { skills: 2 }],
  ["The expert's Q-matrix on ECPE, beside G-DINA", "gdina", ecpe.responses, { q: ecpe.q }],
];

for (const [title, peer, responses, options] of jobs) {
  if ((only ?? peer) !== peer) continue;
  const { kept, heldOut } = splitResponses(responses, HELD_OUT_SHARE, 1);
  const times = [];
  let model;
  do {
    const began = cpuSeconds();
    model = await fit(kept, { ...options, threads: 1 });
    times.push(cpuSeconds() - began);
  } while (times.length < REPEATS);
  const seconds = times.toSorted((a, b) => a - b)[REPEATS >> 1];
  console.log(`\n${title}`);
  console.log(
    `  marginal: ${seconds.toFixed(3)} s (${times[0].toFixed(3)} the first time), log loss ${
      evaluate(model, heldOut).logLoss.toFixed(4)
    }`,
  );

  const request = {
    peer,
    answers: answerTable(kept),
    q: ecpe.qRows,
    repeats: REPEATS,
    heldOut: { student: heldOut.student, item: heldOut.item },
  };
  const { name, runs } = await callPeer<{ name: string; runs: PeerRun[] }>("fastest.R", request);
  const losses = runs.map(({ chances }) => logLoss(chances, heldOut.correct));
  runs.forEach(({ settings, converged, cpuSeconds }, at) =>
    console.log(
      `  ${name}, ${settings}${converged ? "" : ", stopped unconverged"}: ${
        cpuSeconds.toFixed(3)
      } s, log loss ${losses[at].toFixed(4)}`,
    )
  );
  const [fastest] = runs.filter((_, at) => losses[at] <= Math.min(...losses) + EQUAL_LOSS)
    .sort((a, b) => a.cpuSeconds - b.cpuSeconds);
  const [warm, first] = [seconds, times[0]].map((ours) => (fastest.cpuSeconds / ours).toFixed(1));
  console.log(
    `  At its fastest with equal loss (${fastest.settings}) it takes ${warm} times ours, and ${first} times our first.`,
  );
}
