import assert from "node:assert/strict";
import { selectResponses } from "../../lib/attempts/views/records.ts";
import { simulateLearners } from "../../lib/experiments/learners/log.ts";
import { AdaptiveSession, encodeModel, fit, InputError, nextItems } from "../../lib/mod.ts";
import { trace } from "../../lib/models/trace.ts";
import { priorModel } from "../../lib/models/learning/tracing/prior.ts";
import { LearningSession } from "../../lib/practice/learning-session.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";
import { assertClose } from "../support/numbers.ts";

const DAY = 86_400;
const { attempts } = simulateLearners({ students: 60, skills: 3, answers: 60 });
const models = {};
for (const method of ["tracing", "pfa", "lfa", "bkt"]) {
  models[method] = await fit(attempts, { method, threads: 1 });
}
const itemsOf = (skill) => attempts.itemIds.filter((id) => id.startsWith(skill));

for (const [method, model] of Object.entries(models)) {
  Deno.test(`${method}: a session that is saved after every answer agrees with trace`, () => {
    const own = selectResponses(attempts, (at) => attempts.student[at] === 0);
    let session = new LearningSession(model);
    const chances = Array.from(own.item, (item, at) => {
      const [id, asking] = [own.itemIds[item], { time: new Date(1000 * own.time[at]) }];
      const expected = session.chance(id, asking);
      assert.equal(session.answer(id, own.correct[at], asking), expected);
      session = LearningSession.restore(model, session.save());
      return expected;
    });
    assertClose(chances, trace(model, own).probabilities, 1e-9);
    assert.deepEqual(session.skills(), LearningSession.of(model, own.studentIds[0]).skills());
    assert.deepEqual(session.next(), nextItems(model, own.studentIds[0]));
  });

  Deno.test(`${method}: practice goes to the skill that lags, and not to the item just asked`, () => {
    const session = new LearningSession(model);
    for (let at = 0; at < 10; at++) {
      for (const skill of model.skills) session.answer(itemsOf(skill)[at], skill !== "Decimals");
    }
    const [first] = session.next();
    assert.deepEqual([first.skill, first.kind], ["Decimals", "practise"]);
    session.answer(first.item, false);
    assert.notEqual(session.next()[0].item, first.item);
    assert.ok(session.next({ repeat: false, count: 99 }).every(({ answered }) => !answered));
  });

  Deno.test(`${method}: a long history and a gap of years leave a small, finite state`, () => {
    const session = new LearningSession(model);
    const sizes = [1000, 19_000].map((count) => {
      for (let at = 0; at < count; at++) session.answer(attempts.itemIds[at % 45], 1, { time: at });
      return session.save().length;
    });
    assert.ok(sizes[1] < 1.3 * sizes[0], String(sizes));
    for (const { level, chance } of session.skills(3650 * DAY)) {
      assert.ok(chance.low >= 0 && chance.high <= 1 && level.low >= 0 && level.high <= 20);
    }
  });
}

Deno.test("a newcomer does not start on the hardest skill", () => {
  const session = new LearningSession(models.pfa);
  const [hardest] = session.skills().sort((a, b) => a.chance.estimate - b.chance.estimate);
  const [{ skill, reason }] = session.next();
  assert.notEqual(skill, hardest.skill);
  assert.equal(reason, `It starts on "${skill}".`);
});

Deno.test("a skill that will not yield leaves turns for the others", () => {
  const session = new LearningSession(models.tracing);
  const asked = Array.from({ length: 40 }, (_, time) => {
    const [{ item, skill }] = session.next({ time });
    session.answer(item, skill !== "Decimals", { time });
    return skill;
  });
  const hopeless = asked.filter((skill) => skill === "Decimals").length;
  assert.ok(hopeless > 13 && hopeless < 32, String(hopeless));
});

Deno.test("a mastered skill fades, and comes up for review", () => {
  const itemIds = ["a1", "a2", "a3", "b1"];
  const model = priorModel({ itemIds, skills: ["a", "b"], needs: [[0], [0], [0], [1]] });
  const session = new LearningSession(model);
  const states = (time) => session.skills(time).map(({ state }) => state);
  for (let at = 0; states()[0] !== "mastered"; at++) {
    session.answer(itemIds[at % 3], 1, { time: at });
  }
  assert.deepEqual(session.next({ goal: "review" }), []);
  assert.deepEqual(states(90 * DAY), ["fading", "untried"]);
  session.answer("b1", 1, { time: 90 * DAY });
  const due = session.next({ goal: "review" });
  assert.deepEqual(due.map(({ skill, kind }) => [skill, kind]), Array(3).fill(["a", "review"]));
});

Deno.test("a new item is taken with its skills, and what cannot be used changes nothing", () => {
  const session = new LearningSession(models.tracing);
  const asking = { skills: ["Fractions"] };
  const before = session.answer("new", true, asking);
  const saved = session.save();
  assert.ok(session.chance("new", asking) > before);
  assert.equal(LearningSession.restore(models.tracing, saved).save(), saved);
  for (
    const [call, cause] of [
      [() => session.answer("other", true), /name its skills/],
      [() => session.answer("other", "yes", asking), /true, false/],
      [() => session.answer("other", 1, { skills: "Juggling" }), /list of names/],
      [() => session.answer("other", 1, { ...asking, time: Date.now() }), /milliseconds/],
      [() => session.skills(new Date("never")), /Invalid Date/],
      [() => LearningSession.restore(models.bkt, saved), /another model/],
      [() => LearningSession.restore(models.tracing, saved.slice(9)), /damaged/],
      [() => LearningSession.restore(models.tracing, '{"version":3}'), /newer/],
      [() => new AdaptiveSession(models.tracing), /LearningSession/],
      [() => nextItems(models.pfa, "Simulated 1", { goal: "measure" }), /how sure/],
    ]
  ) assert.throws(call, (error) => error instanceof InputError && cause.test(error.message));
  assert.equal(session.save(), saved);
});

Deno.test("next takes a date, and says when the log cannot speak for it", () =>
  inScratchFolder(async (folder) => {
    await Deno.writeFile(`${folder}/m`, encodeModel(models.tracing));
    const flags = ["--student", "Simulated 2", "--date", "+400d", "--json"];
    const { items, warnings } = JSON.parse(
      (await skillspace(["next", "m", ...flags], { folder })).stdout,
    );
    const time = attempts.time[119] + 400 * DAY;
    assert.deepEqual(items, nextItems(models.tracing, "Simulated 2", { time }));
    assert.match(warnings[0], /is a guess: .* more than \d+ days/);
  }));
