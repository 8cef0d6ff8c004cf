import assert from "node:assert/strict";
import { questionBank, questionExercise } from "../../lib/banks/question-bank.ts";
import { BANK_LIMITS } from "../../lib/banks/question.ts";
import { TEMPLATE } from "../../lib/banks/template.ts";
import { Curriculum } from "../../lib/classroom/curriculum.ts";
import { checkQuestions } from "../../lib/classroom/faults.ts";
import { History, REST_MS } from "../../lib/classroom/history.ts";
import { Profile, Profiler } from "../../lib/classroom/profile.ts";
import { weakestSkill } from "../../lib/classroom/skill-chance.ts";
import { overviewOf, summariseClass } from "../../lib/classroom/summary.ts";
import { COURSE_BANK } from "../../lib/course/bank.ts";
import { Random } from "../../lib/statistics/random.ts";
import {
  attemptAt,
  COURSE,
  improve,
  itemOf,
  meanOf,
  measure,
  plantedClass,
  practise,
  priors,
  refitted,
} from "./simulation.ts";

const SEEDS = [101, 102, 103, 104, 105, 106];
const [MINUTE, DAY] = [60_000, 86_400_000];

function practisedClass(seed, size, weak, options) {
  const group = plantedClass(seed, size, weak);
  practise(group, 40, options);
  return group;
}

function bankOf(questions, skills) {
  const exercises = Array.from(
    { length: questions },
    (_, at) => questionExercise(`q${at}`, [{ ...TEMPLATE[0], skills: [`Skill ${at % skills}`] }]),
  );
  return questionBank("bank", "Bank", exercises);
}

Deno.test("the first answer moves a profile, but names no weakest skill", () => {
  const profile = new Profile(priors, new History(COURSE));
  const before = profile.skills(0);
  assert.equal(profile.suggest(COURSE.taught(null), 0).exercise, COURSE.itemIds[0]);
  profile.history.add(attemptAt(0, false));
  const [skill] = COURSE.needs[0];
  assert.ok(profile.skills(0)[skill].chance < before[skill].chance - 0.1);
  assert.equal(weakestSkill(profile.skills(0)), null);
});

Deno.test("profiles name a planted weak skill after 40 responses, and let go once it is mastered", () => {
  const groups = SEEDS.map((seed) => practisedClass(seed, 50));
  const weak = meanOf(groups.map((group) => measure(group)));
  assert.ok(weak.named >= 0.9 && weak.covered >= 0.85, JSON.stringify(weak));
  for (const group of groups) {
    improve(group);
    practise(group, 20);
  }
  const better = meanOf(groups.map((group) => measure(group)));
  assert.ok(better.named < 0.16, `still named for ${better.named}`);
});

Deno.test("a refit keeps a whole class's weak skill in view, holds no learner, and outlives its banks", async () => {
  const logs = COURSE.skills.indexOf("Logarithms");
  const group = practisedClass(101, 40, logs);
  const profiler = await refitted(group);
  const [before, after] = [measure(group), measure(group, profiler)];
  assert.ok(after.named >= 0.9 && after.error < before.error, JSON.stringify([before, after]));
  assert.equal(profiler.model.responses.correct.length, 0);

  const wider = new Curriculum([bankOf(4, 2), COURSE_BANK]);
  const [old, moved] = [profiler, new Profiler(wider, profiler.model)].map((one) => {
    const history = new History(one.curriculum);
    for (const item of [3, 20, 25]) history.add(attemptAt(item, false));
    return new Profile(one, history).skills(0);
  });
  assert.deepEqual(moved.slice(2), old);
});

Deno.test("a class that is too small or too narrow keeps the priors", async () => {
  const narrow = practisedClass(1, 30, undefined, { choose: (turn) => turn % 3 });
  for (const group of [practisedClass(1, 7), narrow]) assert.equal(await refitted(group), priors);
});

Deno.test("a skill grows to mastery, fades with time, and is then suggested for review", () => {
  const profile = new Profile(priors, new History(COURSE));
  const taught = COURSE.taught(1);
  for (let turn = 0; turn < 14; turn++) {
    const item = itemOf(profile.suggest(taught, turn * MINUTE).exercise);
    assert.ok(taught.includes(item));
    profile.history.add(attemptAt(item, turn > 1, { at: turn * MINUTE }));
  }
  const [skill] = COURSE.needs[0];
  assert.ok(profile.growth(skill).at(-1) > profile.growth(skill)[0] + 0.3);
  assert.deepEqual([0, 60 * DAY].map((now) => profile.skills(now)[skill].state), [
    "mastered",
    "fading",
  ]);
  assert.match(profile.suggest(taught, 60 * DAY).reason, /reviews/);
});

Deno.test("a lucky start is not mastery, and so leaves nothing to review", () => {
  const curriculum = new Curriculum([bankOf(8, 1)]);
  const statesAfter = (script) => {
    const profile = new Profile(new Profiler(curriculum), new History(curriculum));
    return [...script].map((step, item) => {
      profile.history.add(attemptAt(item, step === "+", {}, curriculum));
      return profile.skills(0)[0].state[0];
    }).join("");
  };
  assert.deepEqual(["++++--", "+++++--"].map(statesAfter), ["llllll", "llllmll"]);
});

Deno.test("a fixed question counts again only once it has not been seen for a while", () => {
  const curriculum = new Curriculum([bankOf(1, 1)]);
  const history = new History(curriculum);
  const counted = [[0, 1], [0.9, 2], [1.1, 1], [2, 1], [3, 1]].map(([rests, number]) => {
    history.add(attemptAt(0, rests > 0, { at: rests * REST_MS, number }, curriculum));
    return history.evidence.length;
  });
  assert.deepEqual(counted, [1, 1, 1, 1, 2]);
});

Deno.test("a mended key mends the evidence, unless the question has changed too", () => {
  const options = (key, ...others) =>
    [key, ...others].sort().map((text) => ({ text, right: text === key, feedback: "" }));
  const first = { ...TEMPLATE[0], answers: options("3", "5") };
  const after = (changes) => {
    const exercise = questionExercise("q1", [first, { ...first, ...changes }]);
    const history = new History(new Curriculum([questionBank("bank", "Bank", [exercise])]));
    const given = { version: 1, answer: '{"answer":"5"}', mistake: "q1: 5" };
    history.add(attemptAt(0, false, given, history.curriculum));
    return [history.evidence[0].right, history.mistakes.size, history.state(0)];
  };
  const answers = options("5", "3");
  assert.deepEqual(after({ answers }), [true, 0, "solved"]);
  assert.deepEqual(after({ answers, text: "Another?" }), [false, 1, "unsolved"]);
  assert.deepEqual(after({ answers: options("5", "2") }), [false, 1, "unsolved"]);
});

Deno.test("those who practise a skill longest do not speak for the class", async () => {
  const curriculum = new Curriculum([bankOf(3, 1)]);
  const profiles = ["---", ..."+++++++++", ""].map((script) => {
    const history = new History(curriculum);
    [...script].forEach((step, item) => history.add(attemptAt(item, step === "+", {}, curriculum)));
    return new Profile(new Profiler(curriculum), history);
  });
  const rows = profiles.map((profile) => overviewOf({ profile, history: profile.history }, 0));
  const [{ learners, weak, chance }] =
    (await summariseClass(curriculum, rows, { faults: [] }, 0, {})).skills;
  assert.deepEqual([learners, weak, chance > 0.65], [10, 1, true]);
});

Deno.test("the largest bank is followed, and a small one takes turns", () => {
  for (const [questions, skills] of [[BANK_LIMITS.questions, BANK_LIMITS.skills], [3, 1]]) {
    const curriculum = new Curriculum([bankOf(questions, skills)]);
    const profile = new Profile(new Profiler(curriculum), new History(curriculum));
    for (let turn = 0; turn < 9; turn++) {
      const item = curriculum.itemOf(profile.suggest(curriculum.taught(null), turn).exercise);
      assert.ok(profile.history.responses.slice(-2).every((earlier) => earlier.item !== item));
      profile.history.add(attemptAt(item, true, { at: turn }, curriculum));
    }
    assert.equal(profile.history.evidence.length, Math.min(9, questions));
  }
});

Deno.test("a wrong key is found, and sound questions are seldom doubted", async () => {
  const curriculum = new Curriculum([bankOf(20, 2)]);
  const profiler = new Profiler(curriculum);
  const checks = SEEDS.map((seed) => {
    const random = new Random(seed);
    return checkQuestions(Array.from({ length: 25 }, () => {
      const [history, ability] = [new History(curriculum), random.uniform(0.35, 0.95)];
      for (const item of random.shuffle(curriculum.taught(null))) {
        const option = random.uniform() < ability ? 0 : 1 + random.below(3);
        const answer = JSON.stringify({ answer: String(option) });
        history.add(attemptAt(item, option === (item === 0 ? 1 : 0), { answer }, curriculum));
      }
      return new Profile(profiler, history);
    }));
  });
  const doubted = (await Promise.all(checks)).flatMap(({ faults }) =>
    faults.map(({ exercise }) => exercise)
  );
  const found = doubted.filter((id) => id === "q0").length;
  assert.ok(found >= SEEDS.length - 1 && doubted.length - found <= 2, doubted.join());
});
