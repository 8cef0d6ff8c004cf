import type { JSX } from "preact";
import { CLASSROOM_STYLES } from "../../../components/classroom/styles.ts";
import { EXERCISE_STYLES } from "../../../components/exercise/styles.ts";
import ClassPractice from "../../../islands/classroom/ClassPractice.tsx";
import { sessionOf } from "../../../lib/server/classroom/session.ts";
import { type PracticeView, practiceView } from "../../../lib/server/classroom/views.ts";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";

interface Data {
  readonly view: PracticeView;
  readonly who: string;
}

export const handler: Handlers<Data> = {
  GET(ctx) {
    const learner = sessionOf(ctx)?.learner;
    if (!learner) return ctx.redirect("/join", 303);
    if (!learner.group.curriculum.exercise(ctx.params.exercise)) {
      return ctx.redirect("/me?gone", 303);
    }
    const variant = ctx.state.services.classroom.practice.open(learner, ctx.params.exercise);
    ctx.state.title = "Practice";
    ctx.state.styles = [...EXERCISE_STYLES, ...CLASSROOM_STYLES];
    const who = `${learner.name} · ${learner.group.record.name}`;
    return { data: { view: practiceView(learner, variant), who } };
  },
};

export default function PracticePage({ data }: PageProps<Data>): JSX.Element {
  return (
    <>
      <header class="page-header">
        <div>
          <p class="eyebrow">{data.who}</p>
          <h1>Practice</h1>
        </div>
        <a class="button small" href="/me">Your progress</a>
      </header>
      <ClassPractice first={data.view} />
    </>
  );
}
