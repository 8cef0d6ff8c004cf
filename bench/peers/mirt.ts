// Skillspace beside R's mirt on two real tests, both fitting the MLTM with the expert's Q-matrix.
//
//   deno run -A bench/peers/mirt.ts [--only fraction|ecpe] [--fresh]
import { parseArgs } from "node:util";
import { fit, predict, score } from "../../lib/mod.ts";
import { splitResponses } from "../split.ts";
import { logLoss } from "../../lib/models/metrics.ts";
import { pearson } from "../../lib/statistics/comparisons.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { answerTable, CDM_SETS, loadCdmTest } from "./cdm.ts";
import { callPeerCached, cpuSeconds } from "./peer.ts";

const MIRT_SECONDS = 600;
const HELD_OUT_SHARE = 0.2;
const SPLIT_SEED = 1;

interface MirtFit {
  readonly cpuSeconds: number;
  readonly cycles: number;
  readonly ending: string;
  readonly version: string;
  /** students × items */
  readonly chances: number[][];
  /** students × skills */
  readonly skills: number[][];
}

const { values: flags } = parseArgs({
  options: { only: { type: "string" }, fresh: { type: "boolean", default: false } },
});
const sets = CDM_SETS.filter((set) => (flags.only ?? set) === set);
if (sets.length === 0) throw new Error(`No comparison is "${flags.only}".`);
for (const set of sets) await compareMltm(set);

async function compareMltm(set: string): Promise<void> {
  console.log(`\n${set}: the pure MLTM with the expert's Q-matrix, a fifth of answers held out`);
  const { responses, q, qRows } = await loadCdmTest(set);
  const { kept, heldOut } = splitResponses(responses, HELD_OUT_SHARE, SPLIT_SEED);
  const request = { answers: answerTable(kept), q: qRows, seconds: MIRT_SECONDS };
  const peer = await callPeerCached<MirtFit>("mirt.R", request, flags.fresh);
  const peerChances = Array.from(
    heldOut.item,
    (item, at) => peer.chances[heldOut.student[at]][item],
  );

  const began = cpuSeconds();
  const model = await fit(kept, { q, pure: true, threads: 1 });
  const seconds = cpuSeconds() - began;
  const { probabilities } = predict(model, heldOut);
  const { estimate, overall } = score(model, kept);

  const [ours, theirs] = [probabilities, peerChances].map((chances) =>
    logLoss(chances, heldOut.correct)
  );
  console.log(`  Skillspace: log loss ${ours.toFixed(4)}, ${seconds.toFixed(2)} CPU seconds`);
  console.log(`  ${describe(peer)}, log loss ${theirs.toFixed(4)}`);
  console.log(`  Skillspace is ${(peer.cpuSeconds / seconds).toFixed(0)} times as fast`);
  const bySkill = q.skills.map((_, skill) =>
    pearson(
      estimate.filter((_, at) => at % q.skills.length === skill),
      peer.skills.map((levels) => levels[skill]),
    )
  );
  const correlations = {
    "each skill's scores": bySkill,
    "overall scores": [pearson(overall, peer.chances.map(mean))],
    "held-out predictions": [pearson(probabilities, peerChances)],
  };
  for (const [what, values] of Object.entries(correlations)) {
    console.log(`  Correlation of ${what}: ${values.map((r) => r.toFixed(3)).join(", ")}`);
  }
}

function describe({ version, cpuSeconds, ending, cycles }: MirtFit): string {
  return `mirt ${version}: ${cpuSeconds.toFixed(1)} CPU seconds, ${ending} after ${cycles} cycles`;
}
