// The bare core, called as the first release's docs/reference/wasm.md describes it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../support/cli.ts";
import { assertClose } from "../support/numbers.ts";

const memory = new WebAssembly.Memory({ initial: 16, maximum: 65536 });
const compiled = new WebAssembly.Module(Deno.readFileSync(join(ROOT, "lib/wasm/built/core.wasm")));
const core = new WebAssembly.Instance(compiled, { env: { memory } }).exports;

let top = core.heapBase();
function put(array) {
  const address = Math.ceil(top / 16) * 16;
  new Uint8Array(memory.buffer, address).set(new Uint8Array(array.buffer));
  top = address + array.byteLength;
  return address;
}
const u32 = (...values) => put(Uint32Array.from(values));
const f32 = (...values) => put(Float32Array.from(values));
const zeros = (bytes) => put(new Uint8Array(bytes));

Deno.test("the core needs one page of memory, and no other import", () => {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 65536 });
  assert.ok(new WebAssembly.Instance(compiled, { env: { memory } }).exports.heapBase() < 65536);
});

Deno.test("the Naive Bayes kernels count, weigh and score", () => {
  const documents = [u32(0, 1, 2), u32(0, 1), u32(3, 1), u32(0, 1), 2];
  const tally = zeros(2 * 16);
  core.bayesCount(...documents, put(Uint8Array.of(1, 0)), tally);
  assert.deepEqual([...new Int32Array(memory.buffer, tally, 8)], [1, 0, 3, 0, 0, 1, 0, 1]);

  const [base, weights, points] = [zeros(16), zeros(2 * 16), zeros(2 * 16)];
  const chances = () => new Float64Array(memory.buffer, points, 4).map(Math.exp);
  core.bayesWeighMultinomial(u32(0, 1), u32(3, 0, 0, 1), 2, 1, 1, 1, base, weights);
  core.bayesScore(...documents, 1, base, weights, points);
  assertClose(chances(), [0.8 ** 3 / 2, 1 / 54, 0.1, 1 / 3], 1e-12);

  core.bayesWeighBernoulli(u32(0, 1), u32(1, 0, 0, 1), 2, 1, 1, 1, 1, base, weights);
  core.bayesScore(...documents, 0, base, weights, points);
  assertClose(chances(), [2 / 9, 1 / 18, 1 / 18, 2 / 9], 1e-12);
});

Deno.test("the joint kernels predict and learn on structs laid out by hand", () => {
  const table = (...row) =>
    u32(f32(...row), zeros(32), zeros(16), zeros(32), 1, zeros(17), zeros(8));
  const [students, items] = [table(3, 2, 1, 1), table(2, 2, 0, 0)];
  const joint = u32(students, items, 16, zeros(1), f32(100, 100, 100, 100), 0, zeros(1024));
  core.jointRefresh(joint);

  const response = u32(0, 0, 0);
  new DataView(memory.buffer).setFloat32(response + 8, 1, true);
  function chance() {
    const result = zeros(16);
    core.jointChances(joint, response, 1, result);
    return new Float32Array(memory.buffer, result)[0];
  }
  assertClose(chance(), 0.7311 * 0.5, 1e-3);
  for (let epoch = 0; epoch < 50; epoch++) core.jointEpoch(joint, response, 1, 1, 0.05, 1, epoch);
  assert.ok(chance() > 0.9);
});
