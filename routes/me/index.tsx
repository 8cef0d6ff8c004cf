import type { JSX } from "preact";
import { ExerciseList } from "../../components/classroom/ExerciseList.tsx";
import { Growth } from "../../components/classroom/Growth.tsx";
import { SkillProfile } from "../../components/classroom/SkillProfile.tsx";
import { CLASSROOM_STYLES } from "../../components/classroom/styles.ts";
import { Totals } from "../../components/classroom/Totals.tsx";
import type { Syllabus } from "../../lib/classroom/curriculum.ts";
import { showCode } from "../../lib/server/classroom/codes.ts";
import { sessionOf } from "../../lib/server/classroom/session.ts";
import { type LearnerView, learnerView } from "../../lib/server/classroom/views.ts";
import type { Handlers, PageProps } from "../../lib/server/context.ts";

interface Data {
  readonly view: LearnerView;
  readonly syllabus: Syllabus;
  readonly code: string;
}

export const handler: Handlers<Data> = {
  GET(ctx) {
    const session = sessionOf(ctx);
    if (!session) return ctx.redirect("/join", 303);
    ctx.state.title = "Your progress";
    ctx.state.styles = CLASSROOM_STYLES;
    const { learner, code } = session;
    const { syllabus } = learner.group.curriculum;
    return { data: { view: learnerView(learner), syllabus, code: showCode(code) } };
  },
};

export default function ProgressPage(
  { data: { view, syllabus, code }, url }: PageProps<Data>,
): JSX.Element {
  const { suggestion, attempts } = view;
  const lesson = syllabus.find(({ exercises }) =>
    exercises.some(({ id }) => id === suggestion?.exercise)
  )?.lesson;
  return (
    <>
      <header class="page-header">
        <div>
          <p class="eyebrow">{view.className}</p>
          <h1>Hello, {view.name}</h1>
        </div>
        <a class="button small" href="/me/leave">Sign out of this device</a>
      </header>
      {url.searchParams.has("gone") && (
        <p class="notice info" role="status">
          That question is no longer in your class. Go on to another.
        </p>
      )}
      <div class="two-columns">
        <div class="stack">
          {!suggestion
            ? <p class="notice">Your teacher has not added any questions yet.</p>
            : (
              <section class="card stack up-next">
                <p class="eyebrow">Try next</p>
                <h2>{suggestion.title}</h2>
                <p>{suggestion.reason}</p>
                <p class="cluster">
                  <a class="button primary large" href={`/me/practice/${suggestion.exercise}`}>
                    Start
                  </a>
                  {lesson && <a href={lesson.address}>{lesson.name} explains it</a>}
                </p>
              </section>
            )}
          {attempts > 0 && <Totals {...view} />}
          {attempts > 0 && <Growth title="Your growth" view={view} />}
          <details class="card" open={attempts === 0}>
            <summary>Your private code</summary>
            <p class="code big-code" translate={false}>{code}</p>
            <p class="muted">
              Write it down and keep it to yourself. With it you can continue on another device, or
              after signing out.
            </p>
          </details>
        </div>
        <SkillProfile title="Your skills" view={view} />
      </div>
      <ExerciseList syllabus={syllabus} states={view.states} linked />
    </>
  );
}
