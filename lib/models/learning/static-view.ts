// A model of learning in the fields that every model has: its items and its population as a
// newcomer meets them, and each student as their last answer left them.
import { Z_90 } from "../../statistics/intervals.ts";
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import { exp, log, logit } from "../../wasm/exact-math.ts";
import { clampChance } from "../metrics.ts";
import type { Estimate, ItemParameters, Population, SkillEstimates } from "../model.ts";
import { emptyEstimates } from "../test/mltm/posterior.ts";
import { replay } from "./sequences.ts";
import type { LiveStudent, Sequences, Tracer } from "./types.ts";

const PLAIN = { slope: 1, guess: 0, slip: 0 };
/** A model keeps a level for each student in each skill. */
const MOST_LEVELS = 50_000_000;

export function checkLevels(students: number, skills: number): void {
  if (students * skills <= MOST_LEVELS) return;
  throw new InputError(
    `${counted(students, "student")} in ${counted(skills, "skill")} make more than the limit of ` +
      `${
        MOST_LEVELS.toLocaleString("en")
      } levels. Take fewer students at a time, or broader skills.`,
  );
}

export async function staticView<Learned>(
  tracer: Tracer<Learned>,
  learned: Learned,
  sequences: Sequences,
  pause: () => Promise<void>,
): Promise<Pick<Estimate, "items" | "population" | "students">> {
  const count = sequences.first.length - 1;
  const students = emptyEstimates(count * sequences.skills);
  for (let who = 0; who < count; who++) {
    writeLevels(replay(tracer.student(learned), sequences, who), students, who, sequences.skills);
    await pause();
  }
  return { ...newcomersView(tracer, learned, sequences), students };
}

export function writeLevels(
  student: LiveStudent,
  table: SkillEstimates,
  row: number,
  skills: number,
): void {
  for (let skill = 0, at = row * skills; skill < skills; skill++, at++) {
    ({ estimate: table.estimate[at], low: table.low[at], high: table.high[at] } = student.level(
      skill,
    ));
  }
}

export function newcomersView<Learned>(
  tracer: Tracer<Learned>,
  learned: Learned,
  sequences: Sequences,
): Pick<Estimate, "items" | "population"> {
  const newcomer = tracer.student(learned);
  const levels = Array.from({ length: sequences.skills }, (_, skill) => newcomer.level(skill));
  const spread = Float32Array.from(levels, ({ low, high }) => (high - low) / (2 * Z_90));
  const general = spread.map((all, skill) => all * (tracer.generalShare?.(learned, skill) ?? 0));
  const population = {
    mean: Float32Array.from(levels, ({ estimate }) => estimate),
    general,
    specific: spread.map((all, k) => Math.sqrt(Math.max(0, all * all - general[k] * general[k]))),
  };
  return { population, items: itemsOf(tracer, learned, sequences, population, spread) };
}

/** Each item's skills share its difficulty, which gives newcomers the chance that the model does. */
function itemsOf<Learned>(
  tracer: Tracer<Learned>,
  learned: Learned,
  { usualSet, skillSets }: Sequences,
  { mean }: Population,
  spread: Float32Array,
): ItemParameters {
  const newcomer = tracer.student(learned);
  const firstLink = new Uint32Array(usualSet.length + 1);
  usualSet.forEach((set, item) => firstLink[item + 1] = firstLink[item] + skillSets[set].length);
  const perLink = (): Float32Array => new Float32Array(firstLink[usualSet.length]);
  const perItem = (): Float32Array => new Float32Array(usualSet.length);
  const items = {
    ...{ firstLink, skill: new Uint32Array(perLink().length), gate: perLink().fill(1) },
    ...{ difficulty: perLink(), difficultySpread: perLink() },
    ...{ slope: perItem(), guess: perItem(), slip: perItem() },
  };
  usualSet.forEach((set, item) => {
    const question = { item, skills: skillSets[set] };
    const { slope, guess, slip } = tracer.shape?.(learned, question) ?? PLAIN;
    [items.slope[item], items.guess[item], items.slip[item]] = [slope, guess, slip];
    const passed = clampChance((newcomer.chance(question) - guess) / (1 - guess - slip));
    const odds = logit(exp(log(passed) / question.skills.length));
    question.skills.forEach((skill, at) => {
      const flattening = Math.sqrt(
        1 / (slope * slope) + Math.PI / 8 * spread[skill] * spread[skill],
      );
      items.skill[firstLink[item] + at] = skill;
      items.difficulty[firstLink[item] + at] = mean[skill] - odds * flattening;
    });
  });
  return items;
}
