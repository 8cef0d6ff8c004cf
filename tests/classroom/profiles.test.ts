import assert from "node:assert/strict";
import { History } from "../../lib/classroom/history.ts";
import { COURSE_Q, itemOf } from "../../lib/classroom/items.ts";
import { PRIORS } from "../../lib/classroom/parameters.ts";
import { Profiler, skillChance } from "../../lib/classroom/profile.ts";
import { refit } from "../../lib/classroom/refit.ts";
import { weakestSkill } from "../../lib/classroom/skill-chance.ts";
import { suggest } from "../../lib/classroom/suggestion.ts";
import { EXERCISES } from "../../lib/course/catalogue.ts";
import { lessonIndex } from "../../lib/course/outline.ts";
import { SKILL_IDS } from "../../lib/course/skills.ts";
import {
  attemptAt,
  improve,
  meanOf,
  measure,
  plantedClass,
  practise,
  priors,
  responsesOf,
} from "./simulation.ts";

const SEEDS = [101, 102, 103, 104, 105, 106];

function practisedClass(seed, size, weak, options) {
  const group = plantedClass(seed, size, weak);
  practise(group, 40, options);
  return group;
}

async function beforeAndAfterRefit(groups) {
  const after = [];
  for (const group of groups) {
    const fitted = await refit(responsesOf(group));
    after.push({
      ...measure(group, fitted ? new Profiler(fitted) : priors),
      used: Number(!!fitted),
    });
  }
  return [meanOf(groups.map((group) => measure(group))), meanOf(after)];
}

Deno.test("a profile agrees with the posterior integrated on a grid", () => {
  const item = itemOf("rare-disease");
  const [skill] = COURSE_Q.needs[item];
  const outcomes = [false, false, true, false, true];
  const history = new History();
  for (const right of outcomes) history.add(attemptAt(item, right));

  const { guess, slip, links: [{ difficulty, difficultySpread }] } = PRIORS.items[item];
  const slope = 1 / Math.sqrt(1 + Math.PI / 8 * difficultySpread ** 2);
  const variance = PRIORS.general[skill] ** 2 + PRIORS.specific[skill] ** 2;
  let [mass, moment] = [0, 0];
  for (let level = -10; level < 10; level += 0.01) {
    const chance = guess + (1 - guess - slip) / (1 + Math.exp(slope * (difficulty - level)));
    let density = Math.exp(-level * level / variance / 2);
    outcomes.forEach((right, at) => {
      const later = outcomes.length - 1 - at;
      density *= (right ? chance : 1 - chance) ** (0.5 ** (later / 8 + later / 150));
    });
    mass += density;
    moment += density * level;
  }
  const expected = skillChance(PRIORS.items, skill, moment / mass);
  const { chance, low, high } = priors.profile(history).skills[skill];
  assert.ok(Math.abs(chance - expected) < 0.03, `${chance} against ${expected}`);
  assert.ok(low < chance - 0.15 && high > chance + 0.15);
});

Deno.test("the first answer moves a profile, but names no weakest skill", () => {
  const history = new History();
  const before = priors.profile(history);
  assert.equal(suggest(history, before).exercise, EXERCISES[0].id);
  history.add(attemptAt(0, false));
  const after = priors.profile(history);
  const [skill] = COURSE_Q.needs[0];
  assert.ok(after.skills[skill].chance < before.skills[skill].chance - 0.1);
  assert.equal(weakestSkill(after.skills), null);
});

Deno.test("profiles name a planted weak skill after 40 attempts, and follow improvement", () => {
  const groups = SEEDS.map((seed) => practisedClass(seed, 25));
  const weak = meanOf(groups.map((group) => measure(group)));
  assert.ok(weak.named >= 0.8, `named for ${weak.named}`);
  assert.ok(weak.covered >= 0.85, `intervals covered ${weak.covered}`);
  for (const group of groups) {
    improve(group);
    practise(group, 40);
  }
  const better = meanOf(groups.map((group) => measure(group)));
  assert.ok(better.named <= 0.1, `still named for ${better.named}`);
  assert.ok(weak.plantedChance < 0.5 && better.plantedChance > 0.75);
});

Deno.test("a refit brings profiles nearer the truth, in small classes too", async () => {
  const [before, after] = await beforeAndAfterRefit(SEEDS.map((seed) => practisedClass(seed, 40)));
  assert.ok(after.used >= 0.5 && after.error < before.error, JSON.stringify([before, after]));
  const small = await beforeAndAfterRefit(SEEDS.map((seed) => practisedClass(seed, 9)));
  assert.ok(small[1].error <= small[0].error, JSON.stringify(small));
});

Deno.test("a skill that the whole class is weak in still shows as weak after a refit", async () => {
  const logs = SKILL_IDS.indexOf("logs");
  const groups = SEEDS.slice(0, 3).map((seed) => practisedClass(seed, 30, logs));
  const [before, after] = await beforeAndAfterRefit(groups);
  assert.equal(after.used, 1);
  assert.ok(after.named >= before.named && after.plantedChance < 0.45, JSON.stringify(after));
  assert.ok(after.error <= before.error);
});

Deno.test("a class that is too small or too narrow keeps the priors", async () => {
  const narrow = practisedClass(1, 30, undefined, { choose: (turn) => turn % 3 });
  for (const learners of [[], responsesOf(practisedClass(1, 7)), responsesOf(narrow)]) {
    assert.equal(await refit(learners), null);
  }
});

Deno.test("a class that is always right, or always wrong, is shown as such", async () => {
  for (const right of [true, false]) {
    const history = new History();
    for (const item of EXERCISES.keys()) history.add(attemptAt(item, right));
    const fitted = await refit(new Array(20).fill(history.responses));
    for (const { chance } of new Profiler(fitted ?? PRIORS).profile(history).skills) {
      assert.ok(right ? chance > 0.8 : chance < 0.5, `${right}: ${chance}`);
    }
  }
});

Deno.test("suggestions keep to the lessons taught, vary, and end in proficiency", () => {
  for (const lessons of [1, 4, undefined]) {
    const taught = EXERCISES.filter(({ lesson }) => lessonIndex(lesson) < (lessons ?? Infinity));
    const history = new History();
    for (let turn = 0; turn < 3 * taught.length; turn++) {
      const { exercise } = suggest(history, priors.profile(history), lessons);
      history.add(attemptAt(itemOf(exercise), true));
    }
    assert.equal(new Set(history.responses.slice(0, 3).map(({ item }) => item)).size, 3);
    assert.ok(taught.every(({ id }) => history.state(itemOf(id)) === "proficient"));
    assert.match(suggest(history, priors.profile(history), lessons).reason, /fresh/);
  }
});
