import assert from "node:assert/strict";
import { questionExercise } from "../../lib/banks/question-bank.ts";
import { readBank } from "../../lib/banks/read.ts";

/** One red pixel. */
export const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

export const sample = (name) =>
  Deno.readFileSync(new URL(`../fixtures/banks/${name}`, import.meta.url));

export async function questionsIn(source, name) {
  const { taken, leftOut } = await readBank(source, name);
  assert.deepEqual(leftOut, []);
  return taken.map(({ question }) => question);
}

export async function problemIn(gift, seed = 1) {
  return questionExercise("q1", await questionsIn(gift, "one.gift")).draw(1, seed);
}

/** A question's answers in one line, with `=` before each right one. */
export const answersOf = ({ answers }) =>
  answers.map(({ text, right, tolerance }) =>
    `${right ? "=" : "~"}${text}${tolerance ? `±${tolerance}` : ""}`
  ).join(" ");
