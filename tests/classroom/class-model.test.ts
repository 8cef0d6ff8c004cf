import assert from "node:assert/strict";
import { FEWEST_LEARNERS, PRIORS } from "../../lib/classroom/parameters.ts";
import { ClassModel } from "../../lib/server/classroom/class-model.ts";
import { plantedClass, practise, responsesOf } from "./simulation.ts";
import { unpackResponses } from "../../lib/classroom/history.ts";

Deno.test("a class takes up a fit, waits for enough new answers, and can go back", async () => {
  const group = plantedClass(1, FEWEST_LEARNERS);
  const fitted = { ...PRIORS };
  const results = [fitted, new DOMException("Stopped.", "AbortError"), null];
  const sent = [];
  const queue = {
    run(_, input) {
      const result = results[sent.push(input().map(unpackResponses)) - 1];
      return result instanceof Error ? Promise.reject(result) : Promise.resolve(result);
    },
  };
  const model = new ClassModel(queue, () => Promise.resolve(group.learners.map((l) => l.history)));
  async function afterMore(attempts) {
    practise(group, attempts, { choose: (turn) => turn });
    await Promise.all([model.refit({ ifGrown: true }), model.refit({ ifGrown: true })]);
    return [model.status.basis, sent.length, model.profiler.parameters === fitted];
  }

  assert.deepEqual(await afterMore(3), ["priors", 0, false]);
  assert.deepEqual(await afterMore(20), ["fitted", 1, true]);
  assert.deepEqual(sent[0], responsesOf(group));
  assert.deepEqual(await afterMore(1), ["fitted", 1, true]);
  assert.deepEqual(await afterMore(5), ["fitted", 2, true], "A failed fit changes nothing.");
  assert.deepEqual(await afterMore(0), ["kept", 3, false]);
});
