import { secretSeed } from "../../lib/banks/bank.ts";
import assert from "node:assert/strict";
import { EXERCISES, exercisesOf, findExercise } from "../../lib/course/catalogue.ts";
import { OUTLINE } from "../../lib/course/outline.ts";
import { drawProblem } from "../../lib/course/problem.ts";
import { SKILLS } from "../../lib/course/skills.ts";

Deno.test("exercises have distinct ids, and every lesson has some", () => {
  for (const exercise of EXERCISES) assert.equal(findExercise(exercise.id), exercise);
  for (const { id } of OUTLINE) assert.ok(exercisesOf(id).length >= 2, id);
});

Deno.test("all ten of the paper's exercises are there, and at least ten more", () => {
  const fromPaper = new Set(EXERCISES.flatMap((exercise) => exercise.paper ?? []));
  assert.deepEqual([...fromPaper].sort((a, b) => a - b), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  const later = EXERCISES.filter(({ paper, skills }) =>
    !paper && skills.some((skill) => ["logs", "smoothing", "validation"].includes(skill))
  );
  assert.ok(later.length >= 10);
});

Deno.test("each skill can be told from the others", () => {
  for (const skill of Object.keys(SKILLS)) {
    const needing = EXERCISES.filter(({ skills }) => skills.includes(skill));
    assert.ok(needing.length >= 4, skill);
    assert.ok(needing.filter(({ skills }) => skills.length === 1).length >= 2, `${skill} alone`);
  }
  for (const { id, skills } of EXERCISES) assert.ok([1, 2].includes(skills.length), id);
});

Deno.test("a secret seed survives JSON and is not in its prompt", () => {
  const seed = secretSeed();
  assert.ok(Number.isSafeInteger(seed) && seed !== secretSeed());
  for (const exercise of EXERCISES) {
    assert.ok(!JSON.stringify(drawProblem(exercise, seed).prompt()).includes(String(seed)));
  }
});
