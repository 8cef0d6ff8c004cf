// A model of learning's items, as a newcomer meets them.
import { Z_90 } from "../../statistics/intervals.ts";
import { exp, log, logit } from "../../wasm/exact-math.ts";
import { clampChance } from "../metrics.ts";
import type { ItemDescription, LearningModel } from "../model.ts";
import { newStudent, questionOf } from "./students.ts";
import { tracerOf } from "./tracers.ts";

const PLAIN = { slope: 1, guess: 0, slip: 0 };

/** Each item's skills share its difficulty, which gives newcomers the chance that the model does. */
export function describeItems(model: LearningModel): ItemDescription[] {
  const newcomer = newStudent(model);
  const levels = model.skills.map((_, skill) => newcomer.level(skill));
  return model.responses.itemIds.map((_, item) => {
    const question = questionOf(model, item);
    const { slope, guess, slip } = tracerOf(model).shape?.(model.learned, question) ?? PLAIN;
    const passed = clampChance((newcomer.chance(question) - guess) / (1 - guess - slip));
    const odds = logit(exp(log(passed) / question.skills.length));
    const links = question.skills.map((skill) => {
      const { estimate, low, high } = levels[skill];
      const spread = (high - low) / (2 * Z_90);
      const difficulty = estimate -
        odds * Math.sqrt(1 / (slope * slope) + Math.PI / 8 * spread * spread);
      return { skill, difficulty, embedding: Math.max(1, difficulty) };
    });
    return { links, needs: links, slope, guess, slip };
  });
}
