// Attempts to mastery, and what is kept a week later, for simulated learners under each way of
// choosing practice. Usage: deno run -A bench/practice.ts [--seeds 3] [--learners 100] [--from 1]
import { parseArgs } from "node:util";
import { questionBank, questionExercise } from "../lib/banks/question-bank.ts";
import { TEMPLATE } from "../lib/banks/template.ts";
import { Curriculum as ClassCurriculum } from "../lib/classroom/curriculum.ts";
import { History } from "../lib/classroom/history.ts";
import { Profile, Profiler } from "../lib/classroom/profile.ts";
import { type Curriculum, drawCurriculum } from "../lib/experiments/learners/curriculum.ts";
import { SimulatedLearner } from "../lib/experiments/learners/learner.ts";
import { simulateLearners } from "../lib/experiments/learners/log.ts";
import { LEARNER_KINDS } from "../lib/experiments/learners/memories.ts";
import { fit } from "../lib/models/fit.ts";
import { MASTERY } from "../lib/models/learning/mastery.ts";
import type { SkillModel } from "../lib/models/model.ts";
import { priorModel } from "../lib/models/learning/tracing/prior.ts";
import { LearningSession } from "../lib/practice/learning-session.ts";
import { mean } from "../lib/statistics/moments.ts";
import { Random } from "../lib/statistics/random.ts";

const DESIGN = { skills: 8, itemsPerSkill: 15, flawed: false };
const DAY = 86_400;
const ANSWERS_A_DAY = 20;
/** A learner who has not mastered every skill by now is counted as taking this many. */
const MOST_ATTEMPTS = 1000;
/** What is kept is compared after the same amount of practice. */
const BUDGET = 160;

interface Tutor {
  ask(attempt: number, time: number): number;
  hear?(item: number, correct: number, time: number): void;
}

function suggesting(model: SkillModel, { items }: Curriculum): Tutor {
  const session = new LearningSession(model);
  const ids = items.map(({ id }) => id);
  return {
    ask: (_, time) => ids.indexOf(session.next({ count: 1, time })[0].item),
    hear: (item, correct, time) => void session.answer(ids[item], correct, { time }),
  };
}

/** As in a new class, where the items are a teacher's questions. */
function inClass({ items, skills }: Curriculum): Tutor {
  const exercises = items.map(({ id, skills: needs }) =>
    questionExercise(id, [{ ...TEMPLATE[1], skills: needs.map((skill) => skills[skill].name) }])
  );
  const curriculum = new ClassCurriculum([questionBank("bank", "Bank", exercises)]);
  const profile = new Profile(new Profiler(curriculum), new History(curriculum));
  const unaided = {
    version: 1,
    number: 1,
    answer: "{}",
    mistake: null,
    hints: 0,
    afterSolution: false,
  };
  return {
    ask(_, time): number {
      const { exercise } = profile.suggest(curriculum.taught(null), 1000 * time)!;
      return items.findIndex(({ id }) => id === exercise);
    },
    hear: (item, correct, time) =>
      profile.history.add({
        ...unaided,
        exercise: items[item].id,
        correct: correct === 1,
        at: 1000 * time,
      }),
  };
}

function teach(learner: SimulatedLearner, tutor: Tutor): { attempts: number; kept: number } {
  const skills = [...Array(DESIGN.skills).keys()];
  let [attempts, kept] = [MOST_ATTEMPTS, NaN];
  for (let done = 0; done < Math.max(attempts, BUDGET); done++) {
    const time = DAY * Math.floor(done / ANSWERS_A_DAY) + 60 * (done % ANSWERS_A_DAY);
    const item = tutor.ask(done, time);
    const correct = learner.answer(item, time);
    tutor.hear?.(item, correct, time);
    if (done + 1 === BUDGET) kept = mean(skills.map((k) => learner.skillChance(k, time + 7 * DAY)));
    if (done < attempts && skills.every((k) => learner.skillChance(k, time) >= MASTERY)) {
      attempts = done + 1;
    }
  }
  return { attempts, kept };
}

const { values } = parseArgs({
  options: {
    seeds: { type: "string", default: "3" },
    from: { type: "string", default: "1" },
    learners: { type: "string", default: "100" },
  },
});
const rows = [];
for (const kind of LEARNER_KINDS) {
  const results = new Map<string, ReturnType<typeof teach>[]>();
  for (let seed = +values.from; seed < +values.from + +values.seeds; seed++) {
    const curriculum = drawCurriculum(DESIGN, seed);
    const { skills, items, itemsPerSkill } = curriculum;
    const prior = priorModel({
      itemIds: items.map(({ id }) => id),
      skills: skills.map(({ name }) => name),
      needs: items.map(({ skills }) => skills),
    });
    const earlierClass = simulateLearners({ ...DESIGN, kind, seed }).attempts;
    const fitted = await fit(earlierClass, { method: "tracing" });
    const tutors: Record<string, (random: Random) => Tutor> = {
      "skill by skill": () => ({ ask: (done) => done % items.length }),
      "skills in turn": () => ({
        ask: (done) =>
          done % skills.length * itemsPerSkill + Math.floor(done / skills.length) % itemsPerSkill,
      }),
      "random": (random) => ({ ask: () => random.below(items.length) }),
      "suggested, no data": () => suggesting(prior, curriculum),
      "suggested in a class": () => inClass(curriculum),
      "suggested, fitted": () => suggesting(fitted, curriculum),
    };
    for (const [name, tutorFor] of Object.entries(tutors)) {
      const taught = Array.from({ length: +values.learners }, (_, who) => {
        const learner = new SimulatedLearner(kind, curriculum, new Random(seed, 1e6 + who));
        return teach(learner, tutorFor(new Random(seed, 2e6 + who)));
      });
      results.set(name, [...results.get(name) ?? [], ...taught]);
    }
  }
  const attemptsOf = (name: string): number => mean(results.get(name)!.map((one) => one.attempts));
  const best = Math.min(...["skill by skill", "skills in turn", "random"].map(attemptsOf));
  for (const [order, all] of results) {
    rows.push({
      kind,
      order,
      attempts: Math.round(attemptsOf(order)),
      "saved, %": Math.round(100 * (1 - attemptsOf(order) / best)),
      unfinished: all.filter(({ attempts }) => attempts === MOST_ATTEMPTS).length,
      kept: Number(mean(all.map(({ kept }) => kept)).toFixed(3)),
    });
  }
}
console.table(rows);
