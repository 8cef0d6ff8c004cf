import assert from "node:assert/strict";
import { findExercise } from "../../lib/course/catalogue.ts";
import { OUTLINE } from "../../lib/course/outline.ts";
import { drawProblem } from "../../lib/course/problem.ts";
import { startServer } from "../support/server.ts";

Deno.test("the course is open to a stranger, and its grader refuses bad calls", async () => {
  await using server = await startServer();
  const status = async (path, init) => {
    const response = await server.fetch(path, init);
    await response.body?.cancel();
    return response.status;
  };
  for (const { id } of OUTLINE) assert.equal(await status(`/learn/${id}`), 200);
  assert.equal(await status("/learn/priors?seed=-1&exercise=none&prior=x&task=99"), 200);
  assert.equal(await status("/learn/constructor"), 404);

  const path = "/api/learn/rare-disease";
  const call = async (json) =>
    await (await server.fetch(path, { json: { seed: 7, ...json } })).json();
  const problem = drawProblem(findExercise("rare-disease"), 7);
  const { answer } = await call({ want: "solution" });
  assert.deepEqual(await call({ want: "prompt" }), problem.prompt());
  assert.equal(await call({ want: "hint", index: 1 }), problem.hint(1));
  assert.equal((await call({ want: "verdict", answer })).outcome, "correct");
  assert.equal((await call({ want: "verdict", answer: {} })).outcome, "unreadable");

  const refusals = [
    [400, { want: "prompt", seed: 1_000_000 }],
    [400, { want: "prompt", seed: 1.5 }],
    [400, { want: "grader", seed: 7 }],
    [400, { want: "verdict", seed: 7, answer: { posterior: 1 } }],
    [404, { want: "hint", seed: 7, index: 9 }],
    [413, { want: "verdict", seed: 7, answer: { posterior: "1".repeat(20_000) } }],
  ];
  for (const [expected, json] of refusals) assert.equal(await status(path, { json }), expected);
  assert.equal(await status("/api/learn/none", { json: { want: "prompt", seed: 7 } }), 404);
});
