// What the classroom's pages and API send. Browsers import only the types.
import { itemOf } from "../../classroom/items.ts";
import { type State, streakOf } from "../../classroom/states.ts";
import type { Suggestion } from "../../classroom/suggestion.ts";
import {
  type ClassSummary,
  type LearnerSummary,
  rowOf,
  summariseClass,
  summariseLearner,
} from "../../classroom/summary.ts";
import type { Context } from "../context.ts";
import { publicOrigin } from "../origin.ts";
import type { ModelStatus } from "./class-model.ts";
import { showCode } from "./codes.ts";
import type { OpenVariant } from "./practice.ts";
import type { Class, Learner } from "./roster.ts";
import { mapInSlices } from "./slices.ts";

export interface ClassView {
  readonly id: string;
  readonly name: string;
  readonly simulated: boolean;
  readonly open: boolean;
  readonly lessons: number | null;
  readonly size: number;
  /** Null for a simulated class. */
  readonly code: string | null;
  readonly joinAt: string;
  readonly model: ModelStatus;
}

export interface Dashboard extends ClassSummary {
  readonly class: ClassView;
}

export interface LearnerView extends LearnerSummary {
  readonly name: string;
  readonly className: string;
  readonly suggestion: Suggestion;
}

/** Where a learner stands on one exercise, and what to do after it. */
export interface Standing {
  readonly state: State | null;
  readonly streak: number;
  readonly suggestion: Suggestion;
}

export interface PracticeView {
  readonly variant: OpenVariant;
  readonly standing: Standing;
}

const byName = new Intl.Collator("en", { numeric: true });

export function classView(ctx: Context, group: Class): ClassView {
  const { id, name, simulated, open, lessons } = group.record;
  const code = ctx.state.services.classroom.codeOf(group);
  return {
    ...{ id, name, simulated, open, lessons },
    size: group.learners.size,
    code: code && showCode(code),
    joinAt: `${publicOrigin(ctx)}/join`,
    model: group.model.status,
  };
}

/** A simulated class stays at the moment when it was made, in the middle of a lesson. */
export function timeIn({ record }: Class): number {
  return record.simulated ? record.createdAt : Date.now();
}

export async function dashboardOf(ctx: Context, group: Class): Promise<Dashboard> {
  const learners = [...group.learners.values()].sort((a, b) => byName.compare(a.name, b.name));
  const now = timeIn(group);
  const rows = await mapInSlices(learners, (learner) => rowOf(learner, now));
  const summary = summariseClass(rows, learners.map(({ history }) => history));
  group.model.wake();
  return { class: classView(ctx, group), ...summary };
}

export function learnerView(learner: Learner): LearnerView {
  const { name, group, suggestion } = learner;
  group.model.wake();
  return { name, className: group.record.name, ...summariseLearner(learner), suggestion };
}

export function standingOf({ history, suggestion }: Learner, exercise: string): Standing {
  const item = itemOf(exercise)!;
  const tally = history.tallies[item];
  return { state: history.state(item), streak: tally ? streakOf(tally) : 0, suggestion };
}

export function practiceView(learner: Learner, variant: OpenVariant): PracticeView {
  return { variant, standing: standingOf(learner, variant.prompt.exercise) };
}
