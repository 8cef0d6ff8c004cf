import assert from "node:assert/strict";
import { crc32 as zlibCrc32 } from "node:zlib";
import * as fc from "fast-check";
import {
  decodeModel,
  encodeModel,
  fit,
  InputError,
  predict,
  responsesFrom,
} from "../../lib/mod.ts";

const fixture = (name) =>
  Deno.readFileSync(new URL(`../fixtures/release/${name}`, import.meta.url));

for (const method of ["joint", "marginal"]) {
  Deno.test(`a ${method} model comes back from its file as it was, whatever its ids`, async () => {
    const id = fc.oneof(
      fc.constantFrom("007", "7", "__proto__", "=1+1"),
      fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => text.trim()),
    );
    const row = fc.record({
      student: id,
      item: id,
      correct: fc.constantFrom(0, 1),
      weight: fc.constantFrom(undefined, 0.5),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(row, { minLength: 1, maxLength: 200, size: "max" }),
        async (rows) => {
          const model = await fit(responsesFrom(rows), { method, skills: 2, epochs: 3 });
          assert.deepEqual(decodeModel(encodeModel(model)), model);
        },
      ),
      { seed: 1, numRuns: 20 },
    );
  });
}

Deno.test("a foreign, cut, changed or newer file is refused by name", () => {
  const bytes = fixture("marginal.skillspace");
  const refuses = (file, message) =>
    assert.throws(() => decodeModel(file, "m.skillspace"), message);
  refuses(new Uint8Array(), /m.skillspace is not a Skillspace model: it is empty/);
  refuses(new TextEncoder().encode("student,item,correct\n"), /not a Skillspace model/);
  refuses(bytes.subarray(0, 10), /damaged: it is cut short/);
  refuses(bytes.subarray(0, -1), /damaged: its checksum/);
  refuses(bytes.with(500, bytes[500] ^ 1), /damaged: its checksum/);
  refuses(bytes.with(8, 4), /version 4, which is newer/);
});

Deno.test("a field that this release does not know survives opening and saving", () => {
  const later = { note: "kept", tables: [Float64Array.of(0.1, 2), Uint16Array.of(7)] };
  const bytes = encodeModel({ ...decodeModel(fixture("marginal.skillspace")), later });
  assert.deepEqual(decodeModel(bytes).later, later);
  assert.deepEqual(encodeModel(decodeModel(bytes)), bytes);
});

Deno.test("mangled bytes under a valid checksum give a usable model or an InputError", async () => {
  const first = fixture("marginal.skillspace");
  await mangle(first);
  await mangle(encodeModel(decodeModel(first)));
});

async function mangle(bytes) {
  let opened = 0;
  await fc.assert(
    fc.property(fc.integer({ min: 16, max: bytes.length - 1 }), fc.nat(255), (at, value) => {
      const mangled = bytes.with(at, value);
      new DataView(mangled.buffer).setUint32(12, zlibCrc32(mangled.subarray(16)), true);
      try {
        const model = decodeModel(mangled);
        assert.equal(
          predict(model, model.responses).probabilities.length,
          model.responses.item.length,
        );
        opened++;
      } catch (error) {
        assert.ok(error instanceof InputError, error);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
  assert.ok(opened > 0, "our checksum is not zlib's");
}
