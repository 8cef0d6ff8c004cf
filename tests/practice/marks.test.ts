import assert from "node:assert/strict";
import { AdaptiveSession, fit, nextItems, predict, score } from "../../lib/mod.ts";
import { marksOf } from "../../lib/practice/answers.ts";
import { sit, spreadItems } from "../models/tests.ts";
import { assertClose } from "../support/numbers.ts";

const ITEMS = [...spreadItems(4), ...spreadItems(4, { prefix: "m", marks: [0, 1, 2, 3] })];
const { responses } = sit(ITEMS, { students: 300 });
const model = await fit(responses, { skills: 1, threads: 1 });
const marked = ITEMS[5].id;

Deno.test("a session with marks agrees with score and predict", () => {
  const scores = score(model, responses);
  for (let student = 0; student < 20; student++) {
    const session = new AdaptiveSession(model, marksOf(model, responses, student));
    assertClose(session.levels()[0].estimate, scores.estimate[student], 0.01);
  }
  const [{ expectedMark }] = nextItems(model, responses.studentIds[0], { among: [marked] });
  const pair = { ...responses, student: Uint32Array.of(0), item: Uint32Array.of(5) };
  assertClose(expectedMark, predict(model, pair).expectedMarks[0], 0.01);
});

Deno.test("each further mark raises the level, and one past the maximum is refused", () => {
  const levels = [0, 1, 2, 3].map((mark) =>
    new AdaptiveSession(model, [{ item: marked, mark }]).levels()[0].estimate
  );
  assert.ok(levels.every((level, at) => at === 0 || level > levels[at - 1]), String(levels));
  assert.throws(() => new AdaptiveSession(model).mark(marked, 4), /from 0 to 3, not 4/);
  assert.throws(() => new AdaptiveSession(model, [], { group: "B" }), /no group "B"/);
});

Deno.test("an item with several marks measures best", () => {
  assert.match(new AdaptiveSession(model).next()[0].item, /^m/);
});

Deno.test("a session's group bears on its chances, and not on its scores", async () => {
  const { responses, levels } = sit(spreadItems(8), { students: 400 });
  const group = Uint16Array.from(levels, (level) => Number(level > 0));
  const grouped = { ...responses, group, groupIds: ["low", "high"] };
  const model = await fit(grouped, { skills: 1, threads: 1 });
  const [low, all, high] = ["low", undefined, "high"]
    .map((group) => new AdaptiveSession(model, [], { group }).chances(["q4"])[0]);
  assert.ok(low < all - 0.1 && all < high - 0.1, `${low}, ${all}, ${high}`);
  const who = group.indexOf(1);
  const session = new AdaptiveSession(model, marksOf(model, grouped, who), { group: "high" });
  assert.deepEqual(nextItems(model, grouped.studentIds[who]), session.next({ repeat: true }));
  assertClose(session.levels()[0].low, score(model, grouped).low[who], 0.02);
});
