// An app's first weeks: it starts with no data, has new items each week, and is refitted each week.
import { drawCurriculum } from "../../lib/experiments/learners/curriculum.ts";
import { SimulatedLearner } from "../../lib/experiments/learners/learner.ts";
import {
  attemptsFrom,
  fit,
  LearningSession,
  startingModel,
  withoutStudents,
} from "../../lib/mod.ts";
import { logLoss } from "../../lib/models/metrics.ts";
import { Random } from "../../lib/statistics/random.ts";
import { cpuSeconds } from "../peers/peer.ts";

const [SKILLS, NEW_A_WEEK, DAY] = [3, 5, 86_400];
const TRACING = { method: "tracing", threads: 1 } as const;

/** For each week after the first, the log loss of its answers in several ways, and the fits' times. */
export async function* weeksOfAnApp(
  { weeks = 8, students = 200, answersAWeek = 60, seed = 1, fitsAfresh = true } = {},
) {
  const curriculum = drawCurriculum(
    { skills: SKILLS, itemsPerSkill: NEW_A_WEEK * weeks, flawed: false },
    seed,
  );
  const random = new Random(seed);
  const order = random.shuffle([...curriculum.items.keys()]);
  const items = curriculum.items.map(({ id, skills }) => ({
    item: id,
    skills: skills.map((skill) => curriculum.skills[skill].name),
  }));
  const learners = Array.from({ length: students }, () => ({
    truth: new SimulatedLearner("challenge", curriculum, random),
    rows: [],
    saved: undefined,
  }));
  const perWeek = SKILLS * NEW_A_WEEK;
  let model = startingModel(order.slice(0, perWeek).map((item) => items[item]));
  let [afresh, times] = [undefined, {}];
  for (let week = 0; week < weeks; week++) {
    const [outcomes, chances] = [[], { restored: [], replayed: [], afresh: [] }];
    for (const [student, learner] of learners.entries()) {
      const replayed = (model) => {
        const session = new LearningSession(model);
        for (const row of learner.rows) session.answer(row.item, row.correct, row);
        return session;
      };
      const sessions = {
        restored: learner.saved ? LearningSession.restore(model, learner.saved) : replayed(model),
        replayed: replayed(model),
        ...afresh && { afresh: replayed(afresh) },
      };
      for (let at = 0; at < answersAWeek; at++) {
        const isNew = random.uniform() < 0.7;
        const item = order[
          isNew ? week * perWeek + random.below(perWeek) : random.below((week + 1) * perWeek)
        ];
        const time = DAY * (7 * week + Math.floor(3 * at / answersAWeek)) + 60 * at;
        const row = { student, ...items[item], time, correct: learner.truth.answer(item, time) };
        for (const [name, session] of Object.entries(sessions)) {
          chances[name].push(session.answer(row.item, row.correct, row));
        }
        learner.rows.push(row);
        outcomes.push(row.correct);
      }
      learner.saved = sessions.restored.save();
    }
    const losses = Object.entries(chances).map(([name, own]) => [name, logLoss(own, outcomes)]);
    const bytes = learners[0].saved.length;
    if (week > 0) yield { week: week + 1, ...Object.fromEntries(losses), ...times, bytes };
    if (week + 1 === weeks) return;
    const attempts = attemptsFrom(learners.flatMap(({ rows }) => rows));
    const began = cpuSeconds();
    model = withoutStudents(await fit(attempts, { ...TRACING, anchor: model }));
    const between = cpuSeconds();
    afresh = fitsAfresh && await fit(attempts, TRACING);
    times = { anchoredSeconds: between - began, freshSeconds: cpuSeconds() - between };
  }
}

if (import.meta.main) {
  const rounded = (_, value) => typeof value === "number" ? Number(value.toFixed(4)) : value;
  console.table(JSON.parse(JSON.stringify(await Array.fromAsync(weeksOfAnApp()), rounded)));
}
