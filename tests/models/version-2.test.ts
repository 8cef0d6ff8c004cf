// The files in models-2, and what they gave, were written by release 0.2.0.
import assert from "node:assert/strict";
import * as skillspace from "../../lib/mod.ts";
import expected from "../fixtures/models-2/expected.json" with { type: "json" };
import { assertClose } from "../support/numbers.ts";

for (const [name, { chances, needs, embeddings }] of Object.entries(expected)) {
  Deno.test(`version 2's ${name} model predicts as it did, also once saved again`, () => {
    const url = new URL(`../fixtures/models-2/${name}.skillspace`, import.meta.url);
    const opened = skillspace.decodeModel(Deno.readFileSync(url));
    for (const model of [opened, skillspace.decodeModel(skillspace.encodeModel(opened))]) {
      const { studentIds, itemIds } = model.responses;
      const pairs = [studentIds[1], "stranger"]
        .flatMap((student) => [...itemIds.slice(0, 3), "new"].map((item) => ({ student, item })));
      const { probabilities } = skillspace.predict(model, skillspace.pairsFrom(pairs));
      assertClose(probabilities, chances, 1e-4);
      assert.deepEqual(skillspace.qMatrix(model).needs.slice(0, 6), needs);
      assertClose(skillspace.itemEmbeddings(model).slice(0, 12), embeddings, 1e-4);
    }
  });
}
