// One sweep of the default estimator over 100,000 responses: every student's chain takes a step,
// and the items' gradients are gathered. The model is one that was fitted to those responses.
import type { MltmModel } from "../lib/mod.ts";
import { recordsOf } from "../lib/attempts/views/records.ts";
import { fit, simulate } from "../lib/mod.ts";
import { MarginalKernel } from "../lib/wasm/marginal.ts";
import { StoredRecords } from "../lib/wasm/stored-records.ts";
import { Threads } from "../lib/wasm/threads.ts";
import { Tiling } from "../lib/wasm/tiling.ts";

const SEED = 1;
/** As in a fit, one pass in six also measures the information. */
const ADAPTATIONS = [0.12, 0, 0, 0, 0, 0];

for (const set of ["1a", "10q3", "10a"] as const) {
  const { responses, truth } = simulate(set);
  const model = await fit(responses, { q: truth.q, epochs: 30, threads: 1 }) as MltmModel;
  const items = responses.itemIds.length;
  const lanes = Uint32Array.from(responses.studentIds.keys());
  const data = { records: new StoredRecords(recordsOf(model.responses), items), lanes };
  const tiling = new Tiling(data, truth.skills, new Threads(1));
  const kernel = new MarginalKernel({ ...model, isFixed: new Uint8Array(items) }, tiling, SEED);
  let pass = 0;
  Deno.bench(`marginal sweep, set ${set}`, async () => {
    for (const block of tiling.tiles.keys()) {
      await kernel.sweep(block, pass, ADAPTATIONS[pass % ADAPTATIONS.length]);
    }
    kernel.forgetGradients();
    pass++;
  });
}
