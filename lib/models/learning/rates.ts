// How fast each skill is learned and forgotten, in the same terms for every model of learning.
import { clamp } from "../../statistics/clamp.ts";
import { mean } from "../../statistics/moments.ts";
import { memoised } from "../memoised.ts";
import type { LearningModel } from "../model.ts";
import { replay, sequencesOf } from "./sequences.ts";
import { newStudent } from "./students.ts";

/** Later tries would understate a fast skill, which has little left to learn by then. */
const FIRST_TRIES = 5;
const WEEK = 7 * 86_400;
/** Where less was learned, there is too little to see a share of it forgotten. */
const LEAST_GAIN = 0.25;
/** Near the ceiling, a rise in log-odds changes too few answers to be measured. */
const KNOWN_ALREADY = 0.9;
/** A larger log adds time and no precision. */
const ENOUGH_ANSWERS = 500_000;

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
    const met = new Map<number, { tries: number; first: number; before: number }>();
    replay(student, log, who, (at, { skills }) => {
      for (const skill of skills) {
        const { tries = 0, first } = met.get(skill) ?? {};
        const before = tries < FIRST_TRIES ? student.level(skill, log.time?.[at]).estimate : NaN;
        met.set(skill, { tries: tries + 1, first: first ?? before, before });
      }
    }, (at) => {
      for (const skill of log.skillSets[log.skillSet[at]]) {
        const { tries, first, before } = met.get(skill)!;
        if (tries > FIRST_TRIES) continue;
        const after = student.level(skill).estimate;
        rises[skill].push(after - before);
        if (tries < FIRST_TRIES || !seesWeeks) continue;
        falls[skill].push(after - student.level(skill, log.time![at] + WEEK).estimate);
        gains[skill].push(after - first);
      }
    });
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
