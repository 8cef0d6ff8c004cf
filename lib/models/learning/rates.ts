// How fast each skill is learned and forgotten, in the same terms for every model of learning.
import { clamp } from "../../statistics/clamp.ts";
import { mean } from "../../statistics/moments.ts";
import { memoised } from "../memoised.ts";
import type { LearningModel } from "../model.ts";
import { creditAt, questionAt, sequencesOf, skim } from "./sequences.ts";
import { newStudent } from "./students.ts";

/** Later tries would understate a fast skill, which has little left to learn by then. */
const FIRST_TRIES = 5;
const WEEK = 7 * 86_400;
/** Where less was learned, there is too little to see a share of it forgotten. */
const LEAST_GAIN = 0.25;
/** Near the ceiling, a rise in log-odds changes too few answers to be measured. */
const KNOWN_ALREADY = 0.9;
/** A larger log adds time and no precision. */
const ENOUGH_ANSWERS = 200_000;

/** Each is null where the answers cannot show it. */
export interface SkillRates {
  /** The mean rise in level, in log-odds, that each of a student's first five tries brings. */
  readonly learning: number | null;
  /** The share of the first five tries' rise that a week without practice would take away. */
  readonly forgetting: number | null;
  /** How many rises `learning` is the mean of. */
  readonly tries: number;
}

/** They are measured on the model's own students, at the spacing at which they really practised. */
export const skillRates: (model: LearningModel) => readonly SkillRates[] = /* @__PURE__ */ memoised(
  measure,
);

function measure(model: LearningModel): SkillRates[] {
  const log = sequencesOf(model);
  const [rises, falls, gains] = [0, 1, 2].map(() => model.skills.map((): number[] => []));
  const stride = Math.ceil(log.item.length / ENOUGH_ANSWERS);
  const seesWeeks = model.responses.studentIds.some((_, who) =>
    log.time && log.time[log.first[who + 1] - 1] - log.time[log.first[who]] >= WEEK
  );
  for (let who = 0; stride > 0 && who + 1 < log.first.length; who += stride) {
    const student = newStudent(model);
    const met = new Map<number, { tries: number; first: number }>();
    for (let at = log.first[who]; at < log.first[who + 1]; at++) {
      const [question, time] = [questionAt(log, at), log.time?.[at]];
      const early = question.skills.filter((skill) => (met.get(skill)?.tries ?? 0) < FIRST_TRIES);
      if (early.length === 0) {
        skim(student, log, at, at + 1);
        continue;
      }
      const levels = early.map((skill) => student.level(skill, time).estimate);
      student.answer(question, creditAt(log, at), time);
      early.forEach((skill, k) => {
        const { tries = 0, first = levels[k] } = met.get(skill) ?? {};
        met.set(skill, { tries: tries + 1, first });
        const after = student.level(skill).estimate;
        rises[skill].push(after - levels[k]);
        if (tries + 1 < FIRST_TRIES || !seesWeeks) return;
        falls[skill].push(after - student.level(skill, time! + WEEK).estimate);
        gains[skill].push(after - first);
      });
    }
  }
  return rises.map((own, skill) => {
    const [fall, gain] = [mean(falls[skill]), mean(gains[skill])];
    const isKnown = newStudent(model).skillChance(skill).estimate >= KNOWN_ALREADY;
    return {
      learning: own.length > 0 && !isKnown ? mean(own) : null,
      forgetting: gain >= LEAST_GAIN && !isKnown ? clamp(fall / gain, 0, 1) : null,
      tries: own.length,
    };
  });
}
