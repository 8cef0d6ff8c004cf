import assert from "node:assert/strict";
import { decodeModel, encodeModel, LearningSession, startingModel, trace } from "../../lib/mod.ts";
import { assertClose } from "../support/numbers.ts";
import { fixture } from "./released.ts";

const released = JSON.parse(new TextDecoder().decode(fixture("outputs/learning.json")));

for (const [method, { chances, levels, session, later }] of Object.entries(released)) {
  Deno.test(`a ${method} model of version 2, and a session of version 1, go on as they did`, () => {
    const opened = decodeModel(fixture(`${method}.skillspace`));
    for (const model of [opened, decodeModel(encodeModel(opened))]) {
      assertClose(trace(model, model.responses).probabilities.slice(0, 40), chances, 1e-8);
      assertClose(model.students.estimate, levels, 1e-6);
      const saysRefit = model.training.warnings.some((text) => /refit will give better/.test(text));
      assert.equal(saysRefit, method === "tracing");

      const savedAgain = LearningSession.restore(model, session).save();
      const another = startingModel([{ item: "new", skills: ["Fractions"] }]);
      for (const text of [session, savedAgain]) {
        assert.throws(() => LearningSession.restore(another, text), /kept no answers/);
      }
      const restored = LearningSession.restore(model, savedAgain);
      const next = [...model.responses.itemIds, "new"].map((id, at) =>
        restored.answer(id, at % 2, {
          time: 1.76e9 + 1000 * at,
          ...id === "new" && { skills: ["Fractions"] },
        })
      );
      assertClose(next, later, 1e-8);
      assert.ok(restored.skills().every(({ chance }) => chance.estimate > 0 && chance.high < 1));
    }
  });
}
