// pfa against scikit-learn's logistic regression, on the same features and penalty.
// Usage: deno run -A bench/peers/pfa.ts [TRAIN TEST]. Without files, it takes simulated learners.
import { loadResponses } from "../../lib/cli/reading.ts";
import { simulateLearners } from "../../lib/experiments/learners/log.ts";
import type { Factors } from "../../lib/models/learning/baselines/factors.ts";
import { evaluate } from "../../lib/models/evaluate.ts";
import { fit } from "../../lib/models/fit.ts";
import { sequencesFor, sequencesOf } from "../../lib/models/learning/sequences.ts";
import type { Sequences } from "../../lib/models/learning/types.ts";
import { callPeer } from "./peer.ts";

function plain({ first, skillSet, skillSets, correct }: Sequences) {
  const student = new Uint32Array(correct.length);
  first.forEach((start, who) => student.fill(who, start, first[who + 1]));
  return { student, correct, skills: Array.from(skillSet, (set) => skillSets[set]) };
}

const [train, test] = await Promise.all(
  [0, 1].map(async (part) =>
    Deno.args.length > 0
      ? (await loadResponses(Deno.args[part], {}, { overTime: true })).responses
      : simulateLearners({ students: 40, skills: 3, answers: 30, seed: 1 + part }).attempts
  ),
);
const model = await fit(train, { method: "pfa" });
const testLog = sequencesFor(model, test);
const peer = await callPeer<{ logLoss: number; coefficients: number[] }>("pfa.py", {
  skills: model.skills.length,
  train: plain(sequencesOf(model)),
  // A skill that only the test has gets no feature on either side.
  test: plain({
    ...testLog,
    skillSets: testLog.skillSets.map((set) => set.filter((skill) => skill < testLog.skills)),
  }),
});
const { intercept, easiness, success, failure } = model.learned as Factors;
const ours = [intercept, ...easiness, ...success, ...failure];
const { logLoss } = evaluate(model, test);
const gap = Math.max(...ours.map((value, at) => Math.abs(value - peer.coefficients[at])));
console.log(`Test log loss: ${logLoss.toFixed(6)}, and scikit-learn's ${peer.logLoss.toFixed(6)}.`);
console.log(`Coefficients differ by at most ${gap.toExponential(1)}.`);
if (ours.length <= 10) console.log(peer.coefficients.map((value) => value.toFixed(4)).join(", "));
if (Math.abs(logLoss - peer.logLoss) > 0.001) Deno.exit(1);
