import type { JSX } from "preact";
import { ExerciseList } from "../../components/classroom/ExerciseList.tsx";
import { SkillProfile } from "../../components/classroom/SkillProfile.tsx";
import { CLASSROOM_STYLES } from "../../components/classroom/styles.ts";
import { Totals } from "../../components/classroom/Totals.tsx";
import { findExercise } from "../../lib/course/catalogue.ts";
import { lessonName } from "../../lib/course/outline.ts";
import { showCode } from "../../lib/server/classroom/codes.ts";
import { sessionOf } from "../../lib/server/classroom/session.ts";
import { type LearnerView, learnerView } from "../../lib/server/classroom/views.ts";
import type { Handlers, PageProps } from "../../lib/server/context.ts";

interface Data {
  readonly view: LearnerView;
  readonly code: string;
}

export const handler: Handlers<Data> = {
  GET(ctx) {
    const session = sessionOf(ctx);
    if (!session) return ctx.redirect("/join", 303);
    ctx.state.title = "Your progress";
    ctx.state.styles = CLASSROOM_STYLES;
    return { data: { view: learnerView(session.learner), code: showCode(session.code) } };
  },
};

export default function ProgressPage({ data: { view, code } }: PageProps<Data>): JSX.Element {
  const { suggestion, attempts } = view;
  const { lesson } = findExercise(suggestion.exercise)!;
  return (
    <>
      <header class="page-header">
        <div>
          <p class="eyebrow">{view.className}</p>
          <h1>Hello, {view.name}</h1>
        </div>
        <form method="post" action="/me/leave">
          <button type="submit" class="small">Sign out of this device</button>
        </form>
      </header>
      <div class="two-columns">
        <div class="stack">
          <section class="card stack up-next">
            <p class="eyebrow">Try next</p>
            <h2>{suggestion.title}</h2>
            <p>{suggestion.reason}</p>
            <p class="cluster">
              <a class="button primary large" href={`/me/practice/${suggestion.exercise}`}>Start</a>
              <a href={`/learn/${lesson}`}>{lessonName(lesson)} explains it</a>
            </p>
          </section>
          {attempts > 0 && <Totals {...view} />}
          <details class="card" open={attempts === 0}>
            <summary>Your private code</summary>
            <p class="code big-code" translate={false}>{code}</p>
            <p class="muted">
              Write it down and keep it to yourself. With it you can continue on another device, or
              after signing out.
            </p>
          </details>
        </div>
        <SkillProfile title="Your skills" skills={view.skills} weakest={view.weakest} />
      </div>
      <ExerciseList states={view.states} linked />
    </>
  );
}
