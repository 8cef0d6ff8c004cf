import { Curriculum } from "../../classroom/curriculum.ts";
import { simulateLearner } from "../../classroom/demo-lesson.ts";
import { simulateExercises } from "../../classroom/simulated-learner.ts";
import { Random } from "../../statistics/random.ts";
import { BUILT_IN_BANKS } from "../banks/banks.ts";
import type { Services } from "../services.ts";
import { transaction } from "../store/database.ts";
import type { Class } from "./roster.ts";
import { mapInSlices } from "../../classroom/slices.ts";

const NAMES = `Amara Bao Carmen Dev Elif Farid Greta Hiro Imani Jonas Kavya Leo Maya Nikolai Olu
  Priya Quentin Rosa Sami Tomás Uma Viktor Wen Yara`.split(/\s+/);
const SEED = 7;

/** A class of made-up learners, whose answers go through the real graders. */
export async function createDemo({ classroom, database }: Services): Promise<Class> {
  const random = new Random(SEED);
  const curriculum = new Curriculum(BUILT_IN_BANKS);
  const items = simulateExercises(random, curriculum);
  const now = Date.now();
  const lessons = await mapInSlices(NAMES, () => simulateLearner(random, curriculum, items, now));

  const group = classroom.create("Demo class", { simulated: true });
  NAMES.forEach((name, position) => {
    const learner = classroom.addLearner(group, name, classroom.codes.privateCode());
    transaction(database, () => {
      for (const { exercise, seed, drawnAt, attempts } of lessons[position]) {
        const variant = classroom.attempts.addVariant(learner.id, exercise, seed, drawnAt).id;
        for (const attempt of attempts) classroom.attempts.addAttempt({ ...attempt, variant });
      }
    });
  });
  return group;
}
