// The review of a model of learning.
import { masteryOf } from "../../models/learning/mastery.ts";
import type { Progress } from "../../models/learning/progress.ts";
import { creditAt } from "../../models/learning/sequences.ts";
import { tracerOf } from "../../models/learning/tracers.ts";
import { findStudent } from "../../models/lookup.ts";
import type { LearningModel } from "../../models/model.ts";
import { noticed } from "../../notices/notice.ts";
import { mean } from "../../statistics/moments.ts";
import { calibration } from "../calibration.ts";
import { finite } from "../diagnostics/counts.ts";
import { reviewMap } from "../skill-map/review.ts";
import type { AnalysisOptions, Review } from "../types.ts";
import { learningCurve } from "./curves.ts";
import { type Moment, momentAhead, whyNoDates } from "./dates.ts";
import { diagnoseLearning, doubtsAboutGains, itemFits } from "./findings.ts";
import { journeyOf } from "./journey.ts";
import { skillCourses } from "./skills.ts";
import { measured, overallChance, progressOf } from "./standing.ts";
import { type TracedLog, traceLog } from "./traced-log.ts";
import type { SkillLearning } from "./types.ts";

const MOST_CURVE_TRIES = 25;
/** A curve ends where fewer students than this are left, or than this share of them. */
const [FEWEST_ON_CURVE, LEAST_SHARE_ON_CURVE] = [5, 0.05];
const [USUAL_JOURNEYS, MOST_JOURNEYS] = [3, 40];

/** `wanted` has the students who will probably be asked about, to spare following them again. */
export function reviewLearning(
  model: LearningModel,
  sample: readonly number[],
  options: AnalysisOptions,
  wanted: Pick<ReadonlySet<number>, "has"> = new Set(),
): Review {
  const moment = momentAhead(model, options.date, sample);
  const ends = new Map<number, Pick<Progress, "student" | "practised">>();
  const traced = traceLog(model, sample, (who, { student, practised }) => {
    if (wanted.has(who)) ends.set(who, { student, practised });
  });
  const fits = itemFits(traced);
  const diagnosis = diagnoseLearning(model, sample, traced, fits);
  const followed = Uint32Array.from(sample.flatMap((who) => {
    const [first, end] = traced.log.first.subarray(who);
    return Array.from({ length: end - first }, (_, at) => first + at);
  }));
  const overall = overallChance(model);
  const progressAt = (who: number): Pick<Progress, "student" | "practised"> =>
    ends.get(who) ?? ends.set(who, progressOf(model, who)).get(who)!;
  return {
    ...diagnosis,
    ...noticed([...diagnosis.notices, ...moment?.notices ?? []]),
    calibration: calibration({
      chance: Float32Array.from(followed, (at) => traced.expected[at]),
      correct: Float32Array.from(followed, (at) => creditAt(traced.log, at)),
    }),
    item: (item) => fits[item],
    student(who, skills) {
      const { student } = progressAt(who);
      return {
        overall: { estimate: overall(student), low: null, high: null },
        chances: skills.map((skill) => measured(model, student.skillChance(skill))),
      };
    },
    byStrength(who) {
      const { student, practised } = progressAt(who);
      const chances = new Map([...practised].map((k) => [k, student.skillChance(k).estimate]));
      return [...practised].sort((a, b) => chances.get(a)! - chances.get(b)!);
    },
    // One student's page has no use for these, and they take a pass over the whole log.
    get parts() {
      const asked = options.students?.map((id) => findStudent(model, id));
      const drawn = [...new Set(asked ?? sample.slice(0, USUAL_JOURNEYS))].slice(0, MOST_JOURNEYS);
      const parameters = Object.entries(tracerOf(model).parameters?.(model.learned) ?? {})
        .map(([name, values]) => [name, Array.from(values)]);
      const learning = {
        skills: skillsOf(model, traced, moment && meanKept(model, sample, moment)),
        mastery: masteryOf(model),
        map: reviewMap(model),
        hasDates: !whyNoDates(model),
        doubts: doubtsAboutGains(model),
        ...moment && { ahead: { words: moment.words, notices: moment.notices } },
        journeys: drawn.map((who) => ({
          ...journeyOf(model, who, moment),
          notices: [],
          answers: [],
        })),
        ...parameters.length > 0 && { parameters: Object.fromEntries(parameters) },
      };
      return { learning };
    },
  };
}

function skillsOf(
  model: LearningModel,
  traced: TracedLog,
  kept?: (number | null)[],
): SkillLearning[] {
  return skillCourses(model, traced).map((course, skill) => ({
    ...course,
    curve: learningCurve(model, traced, skill, MOST_CURVE_TRIES).filter(({ students }) =>
      students >=
        Math.max(Math.min(FEWEST_ON_CURVE, course.students), LEAST_SHARE_ON_CURVE * course.students)
    ),
    ...kept && { kept: kept[skill] },
  }));
}

function meanKept(
  model: LearningModel,
  sample: readonly number[],
  moment: Moment,
): (number | null)[] {
  const chances = model.skills.map((): number[] => []);
  for (const who of sample) {
    const time = moment.timeFor(who);
    const { student, practised } = progressOf(model, who, time);
    for (const skill of practised) chances[skill].push(student.skillChance(skill, time).estimate);
  }
  return chances.map((own) => finite(mean(own)));
}
