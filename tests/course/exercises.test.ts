import assert from "node:assert/strict";
import { EXERCISES, findExercise } from "../../lib/course/catalogue.ts";
import { judge } from "../../lib/course/grading.ts";
import { snapped } from "../../lib/course/plot/controls.ts";
import { withAnswer } from "../../lib/course/plot/tools.ts";
import { drawProblem, drawVariant, written } from "../../lib/course/problem.ts";
import { solve } from "./solvers.ts";

const SEEDS = Array.from({ length: 1000 }, (_, seed) => seed);

function mistakeIn(variant, answer) {
  const judgement = judge(variant, answer);
  return judgement.outcome === "wrong" ? judgement.mistake.id : judgement.outcome;
}

function checkPlot(variant, where) {
  const { plot } = variant.question;
  const start = withAnswer(plot, {});
  const solved = withAnswer(plot, variant.answer);
  const { x, y } = plot.scene;
  for (const { at } of solved.scene.dots) {
    assert.ok(
      at.x >= x.min && at.x <= x.max && at.y >= y.min && at.y <= y.max,
      `${where}: in view`,
    );
  }
  const untouched = written({ ...variant.answer, ...start.values });
  assert.equal(judge(variant, untouched).outcome, "wrong", `${where}: starts unsolved`);

  const dragged = { ...variant.answer };
  for (const [key, range] of Object.entries(solved.ranges)) {
    dragged[key] = snapped(range, dragged[key]);
  }
  assert.equal(judge(variant, written(dragged)).outcome, "correct", `${where}: can be dragged`);
}

const twoDigits = (value) => value.toPrecision(2);
const ROUNDINGS = [twoDigits, (value) => value.toPrecision(3), (value) => value.toFixed(2)];

function typedAs(reading, round) {
  const type = (value) => typeof value === "number" ? round(value) : value;
  return Object.fromEntries(Object.entries(reading).map(([name, value]) => [name, type(value)]));
}

/** As the page and the question say: two digits, a log to one decimal, a place to a hundredth. */
function roundingAskedBy({ tolerance }) {
  if (tolerance === undefined) return twoDigits;
  return (value) => value.toFixed(tolerance === 0 ? 0 : tolerance < 0.05 ? 2 : 1);
}

function checkRounded(variant, where) {
  const asked = roundingAskedBy(variant);
  const right = typedAs(variant.answer, asked);
  assert.equal(mistakeIn(variant, right), "correct", `${where}: rounded solution`);
  for (const { id, example } of variant.mistakes) {
    const slip = { ...variant.answer, ...example };
    assert.equal(mistakeIn(variant, typedAs(slip, asked)), id, `${where}: rounded`);
    for (const round of ROUNDINGS) {
      assert.notEqual(mistakeIn(variant, typedAs(slip, round)), "correct", `${where}: ${id}`);
    }
  }
  if (variant.accepts) return;
  for (const name of Object.keys(right).filter((name) => !isNaN(variant.answer[name]))) {
    const { mistake } = judge(variant, { ...right, [name]: "98765" });
    assert.ok(!mistake?.example || name in mistake.example, `${where}: only ${name} is wrong`);
  }
}

Deno.test("a rounded slope is not blamed for a fault in the other field", () => {
  const variant = drawVariant(findExercise("balance-classes"), 1);
  const { mistake } = judge(variant, { m: twoDigits(variant.answer.m), miss: "3" });
  assert.match(mistake.feedback, /Only one part is off: “Loss of a miss/);
});

for (const exercise of EXERCISES) {
  Deno.test(`${exercise.id}: 1,000 variants are solvable, and slips fail`, () => {
    const questions = new Set();
    for (const seed of SEEDS) {
      const where = `seed ${seed}`;
      const variant = drawVariant(exercise, seed);
      questions.add(JSON.stringify(variant.question));
      assert.equal(mistakeIn(variant, written(variant.answer)), "correct", `${where}: solution`);
      for (const { id, example } of variant.mistakes) {
        const slip = Object.entries({ ...variant.answer, ...example });
        const typed = Object.fromEntries(slip.map(([name, value]) => [name, String(value)]));
        assert.equal(mistakeIn(variant, typed), id, where);
      }
      checkRounded(variant, where);
      const second = solve(exercise.id, variant.question);
      if (second) {
        assert.equal(mistakeIn(variant, second.right), "correct", `${where}: second solution`);
        assert.equal(mistakeIn(variant, second.wrong), second.mistake, `${where}: typical slip`);
      }
      if (variant.question.plot?.tool) checkPlot(variant, where);

      const { hints, steps, takeaway, mistakes, question } = variant;
      const prose = [question.paragraphs, hints, steps, takeaway, mistakes.map((m) => m.feedback)];
      assert.doesNotMatch(prose.join(" "), /undefined|NaN|∞|\d{9}|\de-\d/, where);
    }
    // About 50 repeats in 1,000 draws would mean a space of 10,000 variants.
    assert.ok(questions.size >= 950, `only ${questions.size} different questions`);
  });

  Deno.test(`${exercise.id}: typesets to plain JSON, and prompts for what it cannot read`, () => {
    for (const seed of SEEDS.slice(0, 8)) {
      const problem = drawProblem(exercise, seed);
      const prompt = problem.prompt();
      assert.deepEqual(JSON.parse(JSON.stringify(prompt)), drawProblem(exercise, seed).prompt());
      const known = ["exercise", "title", "paragraphs", "table", "plot", "fields", "hintCount"];
      assert.deepEqual(Object.keys(prompt).filter((key) => !known.includes(key)), []);

      const { steps, answer } = problem.solution();
      const hints = Array.from({ length: prompt.hintCount }, (_, index) => problem.hint(index));
      assert.ok(hints.length >= 2 && steps.length >= 2);
      assert.equal(problem.hint(prompt.hintCount), undefined);
      const { mistakes, answer: exact } = drawVariant(exercise, seed);
      const verdicts = [{}, ...mistakes.map((mistake) => mistake.example)]
        .map((slip) => problem.grade(written({ ...exact, ...slip })));
      assert.doesNotMatch(JSON.stringify([prompt, hints, steps, verdicts]), /\$|\*\*|\\\\[a-z]/);

      for (const { name } of prompt.fields) {
        for (const nonsense of ["", "no idea", "1/0"]) {
          const verdict = problem.grade({ ...answer, [name]: nonsense });
          assert.equal(verdict.outcome, "unreadable");
          assert.deepEqual(Object.keys(verdict.problems), [name]);
        }
      }
    }
  });
}

Deno.test("a likelihood that was left unchanged is never called close", () => {
  const outcomes = SEEDS.map((seed) => {
    const variant = drawVariant(findExercise("flip-a-feature"), seed);
    const [, likelihood] = /c\) = ([\d.]+)/.exec(variant.question.paragraphs[0]);
    return mistakeIn(variant, { likelihood });
  });
  assert.equal(outcomes[1], "copied-a-given");
  assert.ok(!outcomes.includes("imprecise"));
});
