// What the classroom's pages and API send. Browsers import only the types.
import type { Section } from "../../banks/bank.ts";
import { ENOUGH_RESPONSES } from "../../classroom/skill-chance.ts";
import { type State, streakOf } from "../../classroom/states.ts";
import { checkQuestions } from "../../classroom/faults.ts";
import { PAGE_SIZES } from "../../classroom/pages.ts";
import type { Suggestion } from "../../classroom/profile.ts";
import {
  type ClassSummary,
  type LearnerSummary,
  overviewOf,
  summariseClass,
  summariseLearner,
} from "../../classroom/summary.ts";
import type { Context } from "../context.ts";
import { publicOrigin } from "../origin.ts";
import type { ModelStatus } from "./class-model.ts";
import { showCode } from "./codes.ts";
import type { OpenVariant } from "./practice.ts";
import { hidesNames, namer } from "./projector.ts";
import type { Class, Learner } from "./roster.ts";

export interface ClassView {
  readonly id: string;
  readonly name: string;
  readonly simulated: boolean;
  readonly open: boolean;
  readonly lessons: number | null;
  readonly banks: readonly string[];
  readonly size: number;
  /** Null for a simulated class. */
  readonly code: string | null;
  readonly joinAt: string;
  readonly model: ModelStatus;
}

export interface Dashboard extends ClassSummary {
  readonly class: ClassView;
  readonly namesHidden: boolean;
}

export interface LearnerView extends LearnerSummary {
  readonly name: string;
  readonly className: string;
  readonly suggestion: Suggestion | null;
  /** For each skill: its name, and its chance over time, from when it was first known. */
  readonly growth: readonly { skill: string; chances: readonly number[] }[];
}

/** Where a learner stands on one exercise, and what to do after it. */
export interface Standing {
  readonly state: State | null;
  readonly streak: number;
  readonly suggestion: Suggestion | null;
}

export interface PracticeView {
  readonly variant: OpenVariant;
  readonly standing: Standing;
  readonly section: Pick<Section, "title" | "lesson">;
  /** Whether another variant would ask something new. */
  readonly varies: boolean;
  /** For how many more minutes an answer earns nothing, since the solution was shown. */
  readonly minutesToWait: number;
}

const GROWTH_POINTS = 40;
const byName = new Intl.Collator("en", { numeric: true });

export function classView(ctx: Context, group: Class): ClassView {
  const { id, name, simulated, open, banks } = group.record;
  const code = ctx.state.services.classroom.codeOf(group);
  return {
    ...{ id, name, simulated, open, lessons: group.lessons, banks },
    size: group.learners.size,
    code: code && showCode(code),
    joinAt: `${publicOrigin(ctx)}/join`,
    model: group.model.status,
  };
}

/** The address picks its pages, as `?learners=2&exercises=3`, or everything with `?all`. */
export async function dashboardOf(ctx: Context, group: Class): Promise<Dashboard> {
  const { now } = group;
  const query = ctx.url.searchParams;
  const wanted = query.has("all") ? "all" : Object.fromEntries(
    Object.keys(PAGE_SIZES).map((part) => [part, Math.trunc(Number(query.get(part))) || 1]),
  );
  const all = await group.mapLearners((learner) => overviewOf(learner, now));
  const curriculum = all[0]?.profile.history.curriculum ?? group.curriculum;
  const profiles = all.map(({ profile }) => profile);
  const proposals = await group.proposals.of(profiles.map(({ history }) => history));
  const questions = await checkQuestions(profiles, proposals);
  const nameOf = namer(ctx, group);
  const everyone = all.map((one) => ({ ...one, name: nameOf(one) }))
    .sort((a, b) => byName.compare(a.name, b.name));
  group.model.wake();
  return {
    class: classView(ctx, group),
    ...await summariseClass(curriculum, everyone, questions, now, wanted),
    namesHidden: hidesNames(ctx),
  };
}

export function learnerView(learner: Learner): LearnerView {
  const { name, group, suggestion, profile } = learner;
  group.model.wake();
  const summary = summariseLearner(learner, group.now);
  const growth = group.curriculum.skills.map((skill, at) => {
    const chances = thinned(profile.growth(at));
    // Time and other skills' answers move a chance too, and the page must not give two of them.
    return {
      skill,
      chances: chances.length > 0 ? chances.with(-1, summary.skills[at].chance) : [],
    };
  });
  return { name, className: group.record.name, ...summary, suggestion, growth };
}

export function standingOf({ history, suggestion }: Learner, exercise: string): Standing {
  const item = history.curriculum.itemOf(exercise) ?? -1;
  const record = history.byItem.get(item);
  return { state: history.state(item), streak: record ? streakOf(record) : 0, suggestion };
}

export function practiceView(learner: Learner, variant: OpenVariant): PracticeView {
  const { exercise } = variant.prompt;
  const { curriculum } = learner.group;
  const { title, lesson } = curriculum.syllabus.find(({ exercises }) =>
    exercises.some(({ id }) => id === exercise)
  )!;
  const { varies } = curriculum.exercise(exercise)!;
  const minutesToWait = Math.ceil(learner.solutionWait(exercise) / 60_000);
  return {
    variant,
    standing: standingOf(learner, exercise),
    section: { title, lesson },
    varies,
    minutesToWait,
  };
}

/** From the first response at which a skill is known, to the latest. */
function thinned(all: readonly number[]): number[] {
  const chances = all.slice(ENOUGH_RESPONSES - 1);
  if (chances.length <= GROWTH_POINTS) return chances;
  const step = (chances.length - 1) / (GROWTH_POINTS - 1);
  return Array.from({ length: GROWTH_POINTS }, (_, at) => chances[Math.round(at * step)]);
}
