// What the pages show of a learner and of a class. All of it is plain JSON.
import { sum } from "../statistics/moments.ts";
import { type CommonMistake, commonMistakes } from "./common-mistakes.ts";
import type { Curriculum, Syllabus } from "./curriculum.ts";
import { type CurvePoint, learningCurve } from "./curves.ts";
import type { QuestionCheck } from "./faults.ts";
import { isActive, type Need, needOf } from "./help.ts";
import type { History } from "./history.ts";
import { type Page, type Paged, pageOf, type WantedPages } from "./pages.ts";
import type { Profile } from "./profile.ts";
import { ENOUGH_RESPONSES, type SkillChance, WEAK_CHANCE, weakestSkill } from "./skill-chance.ts";
import { mapInSlices } from "./slices.ts";
import type { State } from "./states.ts";

export interface Counts {
  readonly attempts: number;
  readonly responses: number;
  readonly right: number;
}

export interface LearnerSummary extends Counts {
  /** In the order of the class's exercises; null where untried. */
  readonly states: readonly (State | null)[];
  /** In the order of the class's skills. */
  readonly skills: readonly SkillChance[];
  readonly weakest: number | null;
}

export interface NamedLearner {
  readonly id: number;
  readonly name: string;
  readonly need: Need | null;
}

/** Its `states` and `skills` are those on the dashboard's pages, and `weakest` counts among all. */
export interface LearnerRow extends LearnerSummary, NamedLearner {
  readonly active: boolean;
}

export interface ClassSkill {
  readonly name: string;
  /**
   * How many learners have tried it. Suggestions return to a skill after a miss, so those with many
   * responses are the weak ones, and cannot speak for the class.
   */
  readonly learners: number;
  /** Their mean, once one of them has enough responses. */
  readonly chance: number | null;
  /** How many have enough responses, and are weak. */
  readonly weak: number;
}

/** The figures are for the whole class, and the tables are one page each. */
export interface ClassSummary {
  readonly pages: Readonly<Record<Paged, Page>>;
  readonly totals: Counts & Readonly<Record<"active" | "needHelp" | "faults", number>>;
  /** The most pressing first. */
  readonly help: readonly (NamedLearner & { weakest: string | null })[];
  readonly weakSkills: readonly ClassSkill[];
  readonly mistakes: readonly CommonMistake[];
  readonly questions: QuestionCheck;
  readonly learners: readonly LearnerRow[];
  readonly skills: readonly (ClassSkill & { curve: readonly CurvePoint[] })[];
  readonly syllabus: Syllabus;
  /** For each exercise on the page, how many learners are in each state. */
  readonly shares: readonly Partial<Record<State, number>>[];
}

export interface ProfiledLearner {
  readonly id: number;
  readonly name: string;
  readonly history: History;
  readonly profile: Profile;
}

/** What the class's figures need of one learner. Its cost follows what they tried, not the bank. */
export interface Overview extends Counts, NamedLearner {
  readonly active: boolean;
  readonly profile: Profile;
  /** The skills that they have tried, and their chance in each. */
  readonly tried: readonly number[];
  readonly chances: readonly number[];
  readonly weakest: number | null;
}

const MOST_LISTED = { help: 40, faults: 20, weakSkills: 8 };

export function summariseLearner(
  { history, profile }: ProfiledLearner,
  now: number,
): LearnerSummary {
  const skills = profile.skills(now);
  const states = history.curriculum.exercises.map((_, item) => history.state(item));
  return { ...countsOf(history), states, skills, weakest: weakestSkill(skills) };
}

export function overviewOf({ id, name, history, profile }: ProfiledLearner, now: number): Overview {
  const tried = history.bySkill.flatMap(({ length }, skill) => length > 0 ? skill : []);
  const skills = profile.skills(now, tried);
  return {
    ...{ id, name, profile, tried, ...countsOf(history) },
    chances: skills.map(({ chance }) => chance),
    active: isActive(history, now),
    need: needOf(history, now),
    weakest: tried[weakestSkill(skills) ?? -1] ?? null,
  };
}

export async function summariseClass(
  curriculum: Curriculum,
  everyone: readonly Overview[],
  questions: QuestionCheck,
  now: number,
  wanted: WantedPages,
): Promise<ClassSummary> {
  const pages = {
    learners: pageOf("learners", everyone.length, wanted),
    exercises: pageOf("exercises", curriculum.exercises.length, wanted),
    skills: pageOf("skills", curriculum.skills.length, wanted),
  };
  const [items, shownSkills] = [pages.exercises, pages.skills].map(({ from, to }) =>
    Array.from({ length: to - from }, (_, at) => from + at)
  );
  const histories = everyone.map(({ profile }) => profile.history);
  const skills = await classSkills(curriculum, everyone);
  const needy = everyone.filter(({ need }) => need).sort((a, b) =>
    b.need!.urgency - a.need!.urgency
  );
  const total = (name: keyof Counts | "active"): number =>
    sum(everyone.map((one) => Number(one[name])));
  const most = (list: keyof typeof MOST_LISTED): number =>
    wanted === "all" ? Infinity : MOST_LISTED[list];
  return {
    pages,
    totals: {
      ...{ attempts: total("attempts"), responses: total("responses"), right: total("right") },
      ...{ active: total("active"), needHelp: needy.length, faults: questions.faults.length },
    },
    help: needy.slice(0, most("help")).map(({ id, name, need, weakest }) => ({
      ...{ id, name, need },
      weakest: weakest === null ? null : curriculum.skills[weakest],
    })),
    weakSkills: skills.filter(({ chance }) => chance !== null).sort((a, b) => a.chance! - b.chance!)
      .slice(0, MOST_LISTED.weakSkills),
    mistakes: commonMistakes(histories),
    questions: { ...questions, faults: questions.faults.slice(0, most("faults")) },
    learners: await mapInSlices(everyone.slice(pages.learners.from, pages.learners.to), (
      { profile, tried: _, chances: __, ...row },
    ) => ({
      ...row,
      states: items.map((item) => profile.history.state(item)),
      skills: profile.skills(now, shownSkills),
    })),
    skills: await mapInSlices(shownSkills, (skill) => ({
      ...skills[skill],
      curve: learningCurve(histories, skill),
    })),
    syllabus: curriculum.syllabus.flatMap((section) => {
      const exercises = section.exercises
        .filter(({ item }) => item >= pages.exercises.from && item < pages.exercises.to);
      return exercises.length > 0 ? { ...section, exercises } : [];
    }),
    shares: await mapInSlices(items, (item) => sharesOf(histories, item)),
  };
}

function countsOf({ attempts, responses }: History): Counts {
  const right = responses.reduce((count, { right }) => count + Number(right), 0);
  return { attempts, responses: responses.length, right };
}

async function classSkills(
  curriculum: Curriculum,
  everyone: readonly Overview[],
): Promise<ClassSkill[]> {
  const totals = curriculum.skills.map((name) => ({
    name,
    learners: 0,
    sum: 0,
    known: 0,
    weak: 0,
  }));
  await mapInSlices(everyone, ({ profile, tried, chances }) =>
    tried.forEach((skill, at) => {
      const total = totals[skill];
      total.learners++;
      total.sum += chances[at];
      if (profile.history.bySkill[skill].length < ENOUGH_RESPONSES) return;
      total.known++;
      if (chances[at] < WEAK_CHANCE) total.weak++;
    }));
  return totals.map(({ name, learners, sum, known, weak }) => ({
    ...{ name, learners, weak },
    chance: known === 0 ? null : sum / learners,
  }));
}

function sharesOf(histories: readonly History[], item: number): Partial<Record<State, number>> {
  const counts: Partial<Record<State, number>> = {};
  for (const history of histories) {
    const state = history.state(item);
    if (state) counts[state] = (counts[state] ?? 0) + 1;
  }
  return counts;
}
