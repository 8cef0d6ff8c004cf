// The work of `bayes --top 10 --tune`, with the process's CPU time from its very start.
//
//   deno run -A bench/bayes-tuning.ts
import { readCorpus, trainClassifier } from "../lib/mod.ts";
import { cpuSeconds } from "./peers/peer.ts";

const { corpus } = await readCorpus(
  await Deno.readFile(new URL("../data/reuters-21578.jsonl.gz", import.meta.url)),
);
const read = cpuSeconds();
const { microF1, macroF1 } = await trainClassifier(corpus, { top: 10, tune: true });
console.log(`Test micro F1 ${microF1.toFixed(4)}, macro F1 ${macroF1.toFixed(4)}`);
console.log(
  `${cpuSeconds().toFixed(2)} CPU seconds, of which ${read.toFixed(2)} to start and read`,
);
