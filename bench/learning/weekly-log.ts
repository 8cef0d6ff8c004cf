// A term of weekly quizzes, with a planted gain and a planted trend in the items.
import type { Attempts } from "../../lib/attempts/types.ts";
import { traceLog } from "../../lib/analysis/learning/traced-log.ts";
import { attemptsFrom } from "../../lib/mod.ts";
import type { LearningModel } from "../../lib/models/model.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";

const [WEEKS, SKILLS, A_WEEK, ABSENT] = [6, 4, 3, 0.1];
const WEEK = 7 * 86_400;
const SHUFFLED_GAIN = 2;

export interface Term {
  readonly students: number;
  /** Over the term, in log-odds: what everyone learns, and how much easier the items get. */
  readonly gain: number;
  readonly easing: number;
  /** The first so many skills are learned, and each student meets their items in another order. */
  readonly shuffled?: number;
  readonly seed: number;
}

export function weeklyLog({ students, gain, easing, shuffled = 0, seed }: Term): Attempts {
  const random = new Random(seed);
  const bell = (): number => 2.45 * (random.uniform() - random.uniform());
  const places = [...Array(WEEKS * A_WEEK).keys()];
  const termAt = (place: number): number => Math.floor(place / A_WEEK) / (WEEKS - 1) - 0.5;
  const ease = Array.from(
    { length: SKILLS },
    () => places.map((place) => 0.3 + 0.5 * bell() + easing * termAt(place)),
  );
  const rows = [];
  for (let who = 0; who < students; who++) {
    const ability = 0.8 * bell();
    const own = ease.map((_, skill) => ({
      level: ability + 0.5 * bell(),
      gain: skill < shuffled ? SHUFFLED_GAIN : gain,
      order: skill < shuffled ? random.shuffle([...places]) : places,
    }));
    for (let week = 0; week < WEEKS; week++) {
      if (random.uniform() < ABSENT) continue;
      for (const place of places.slice(week * A_WEEK, (week + 1) * A_WEEK)) {
        for (const [skill, { level, gain, order }] of own.entries()) {
          const logOdds = level + gain * termAt(place) + ease[skill][order[place]];
          rows.push({
            ...{ student: `s${who}`, item: `k${skill}q${order[place]}`, skills: [`k${skill}`] },
            correct: random.uniform() < 1 / (1 + Math.exp(-logOdds)),
            time: 1_790_000_000 + week * WEEK,
          });
        }
      }
    }
  }
  return attemptsFrom(rows);
}

/** In each skill, the class's mean chance after their last try, less that before their first. */
export function classRise(model: LearningModel): number[] {
  return traceLog(model).runs.map((runs) =>
    mean(runs.map(({ chances }) => chances.at(-1)! - chances[0]))
  );
}
