// How often the findings about skills are made where they are true, and where they are false, for
// simulated learners of every kind. Usage: deno run -A bench/learning-findings.ts [SEEDS]
import { diagnose } from "../lib/analysis/diagnostics/diagnose.ts";
import { type LearnerSimulation, simulateLearners } from "../lib/experiments/learners/log.ts";
import { LEARNER_KINDS } from "../lib/experiments/learners/memories.ts";
import { fit } from "../lib/models/fit.ts";
import { MASTERY } from "../lib/models/learning/mastery.ts";
import { mean } from "../lib/statistics/moments.ts";

const DESIGNS = {
  "30 students": { students: 30 },
  "200 students": { students: 200 },
  "200 who leave after 3 right": { students: 200, leaveAfter: 3 },
};

function truthOf(
  { curriculum, diaries }: LearnerSimulation,
  skill: number,
): Record<string, boolean> {
  const { start, learning } = curriculum.skills[skill];
  const mastered = diaries.map(({ tries, final }) =>
    [...tries.filter(({ item }) => curriculum.items[item].skills[0] === skill), final[skill]]
      .some(({ skillChance }) => skillChance >= MASTERY)
  );
  return {
    "no-learning": learning === 0 && start < 1,
    "never-mastered": mean(mastered.map(Number)) < 0.25,
    "known-already": start > 1,
  };
}

const rows = [];
for (const [design, options] of Object.entries(DESIGNS)) {
  const cases = [];
  for (const kind of LEARNER_KINDS) {
    for (let seed = 1; seed <= Number(Deno.args[0] ?? 5); seed++) {
      const simulation = simulateLearners({ ...options, kind, seed });
      const model = await fit(simulation.attempts, { method: "tracing" });
      const { findings } = diagnose(model);
      for (const [skill, name] of model.skills.entries()) {
        for (const [finding, isTrue] of Object.entries(truthOf(simulation, skill))) {
          const isMade = findings.some(({ kind, skills }) =>
            kind === finding && skills[0] === name
          );
          cases.push({ finding, isTrue, isMade });
        }
      }
    }
  }
  for (const [finding, own] of Map.groupBy(cases, ({ finding }) => finding)) {
    const [found, wrongly] = [true, false].map((truth) => {
      const some = own.filter(({ isTrue }) => isTrue === truth);
      return `${some.filter(({ isMade }) => isMade).length} of ${some.length}`;
    });
    rows.push({ design, finding, "where true": found, "where false": wrongly });
  }
}
console.table(rows);
