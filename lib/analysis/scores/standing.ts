import { sequencesOf } from "../../models/learning/sequences.ts";
import { isLearning } from "../../models/methods.ts";
import type { LearningModel, SkillModel } from "../../models/model.ts";
import { levelsOf } from "../../models/student-levels.ts";
import { SAMPLE_LIMITS, sampleStudents, samplingWeightOf } from "../diagnostics/scoresheet.ts";
import { sampled } from "../sampled.ts";

/** The share of the students whose level in a skill is lower than one student's. Ties count half. */
export function standings(whole: SkillModel): (student: number, skill: number) => number {
  const model = sampled(whole);
  const { responses, skills, students: { estimate } } = model;
  const sample = sampleStudents(model, { mostStudents: SAMPLE_LIMITS.mostStudents });
  const peers = isLearning(model) ? thoseWhoTried(model, sample) : [];
  const rankings: { levels: number[]; below: number[] }[] = [];

  function rank(skill: number): (typeof rankings)[number] {
    const order = (peers[skill]?.length ? peers[skill] : sample)
      .map((student) => ({ student, level: estimate[student * skills.length + skill] }))
      .sort((a, b) => a.level - b.level);
    const below = [0];
    for (const { student } of order) {
      below.push(below.at(-1)! + samplingWeightOf(responses, student));
    }
    return { levels: order.map(({ level }) => level), below };
  }

  return (student, skill) => {
    const { levels, below } = rankings[skill] ??= rank(skill);
    const own = levelsOf(whole, student).estimate[skill];
    const lower = countWhile(levels, (level) => level < own);
    const total = below.at(-1) || 1;
    return (below[lower] + below[countWhile(levels, (level) => level <= own)]) / (2 * total);
  };
}

/** For each skill. The others have only the level that the model starts everyone with. */
function thoseWhoTried(model: LearningModel, students: readonly number[]): number[][] {
  const { first, skillSet, skillSets } = sequencesOf(model);
  const tried = model.skills.map((): number[] => []);
  for (const who of students) {
    for (let at = first[who]; at < first[who + 1]; at++) {
      for (const skill of skillSets[skillSet[at]]) {
        if (tried[skill].at(-1) !== who) tried[skill].push(who);
      }
    }
  }
  return tried;
}

/** How many values pass a test that holds only at the start of them, by bisection. */
function countWhile(values: readonly number[], holds: (value: number) => boolean): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(values[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
