// One epoch of the joint model on 100,000 responses, on the core and in plain TypeScript.
import { simulate } from "../lib/experiments/synthetic/simulate.ts";
import { paceFor } from "../lib/models/test/mltm/joint/pace.ts";
import { JointKernel } from "../lib/wasm/joint.ts";
import { PlainJoint } from "./plain-joint.ts";

const STEP = { batch: 1000, rate: 0.05 };

for (const set of ["1a", "10a", "100a"] as const) {
  const { responses, truth } = simulate(set);
  const group = `joint epoch, K = ${truth.skills}`;

  for (const inRuns of [false, true]) {
    const kernel = new JointKernel(truth, truth.skills);
    const loaded = kernel.load(responses);
    const step = { ...STEP, ...inRuns && paceFor(responses, STEP.batch), seed: 1 };
    const name = `WebAssembly SIMD${inRuns ? ", in runs as a fit does" : ""}`;
    let epoch = 0;
    Deno.bench(name, { group, baseline: !inRuns }, () => {
      kernel.epoch(loaded, { ...step, epoch: epoch++ });
    });
  }

  const plain = new PlainJoint(truth, truth.skills);
  Deno.bench("plain TypeScript", { group }, () => plain.epoch(responses, STEP));
}
