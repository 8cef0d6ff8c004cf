import type { LearnerSimulation } from "../../lib/experiments/learners/log.ts";
import { MASTERY } from "../../lib/models/learning/mastery.ts";
import { skillRates } from "../../lib/models/learning/rates.ts";
import { replay, sequencesFor } from "../../lib/models/learning/sequences.ts";
import { newStudent } from "../../lib/models/learning/students.ts";
import type { Bounded } from "../../lib/models/learning/types.ts";
import type { SkillModel } from "../../lib/models/model.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { WEAK } from "./uneven.ts";

/** A skill is clearly faster than another at this multiple of its planted rate. */
const CLEARLY = 2;

/** Sets a model's chances in each skill, and its rates, beside the truth. */
export function recovery(model: SkillModel, { attempts, curriculum, diaries }: LearnerSimulation) {
  const log = sequencesFor(model, attempts);
  const [covered, finallyCovered, errors, falselyMastered]: number[][] = [[], [], [], []];
  const holds = ({ low, high }: Bounded, truth: number): number =>
    Number(low <= truth && truth <= high);
  diaries.forEach(({ tries, final }, who) => {
    const student = newStudent(model);
    replay(student, log, who, (at) => {
      const { item, time, skillChance } = tries[at - log.first[who]];
      const chance = student.skillChance(curriculum.items[item].skills[0], time);
      covered.push(holds(chance, skillChance));
      errors.push(Math.abs(chance.estimate - skillChance));
    });
    final.forEach(({ skillChance }, skill) => {
      const chance = student.skillChance(skill);
      finallyCovered.push(holds(chance, skillChance));
      if (skillChance <= WEAK) falselyMastered.push(Number(chance.estimate >= MASTERY));
    });
  });

  const rates = skillRates(model);
  const inOrder = (rate: "learning" | "forgetting"): number => {
    const skills = curriculum.skills.map((planted, k) => [planted[rate], rates[k][rate] ?? NaN])
      .filter(([planted, fitted]) => planted > 0 && !Number.isNaN(fitted));
    return mean(
      skills.flatMap((fast) =>
        skills.filter((slow) => fast[0] >= CLEARLY * slow[0]).map((slow) =>
          Number(fast[1] > slow[1])
        )
      ),
    );
  };
  return {
    covered: mean(covered),
    finallyCovered: mean(finallyCovered),
    falselyMastered: mean(falselyMastered),
    meanError: mean(errors),
    learningInOrder: inOrder("learning"),
    forgettingInOrder: inOrder("forgetting"),
  };
}
