import type { JSX } from "preact";
import type { State } from "../../lib/classroom/states.ts";
import { SYLLABUS } from "../../lib/classroom/summary.ts";
import { StateKey, StateMark } from "./StateMark.tsx";

interface Props {
  readonly states: readonly (State | null)[];
  /** Whether each exercise leads to practising it. */
  readonly linked?: boolean;
}

/** One learner's state in every exercise, lesson by lesson. */
export function ExerciseList({ states, linked }: Props): JSX.Element {
  return (
    <section class="card stack">
      <h2>Exercises</h2>
      <StateKey />
      <div class="exercise-list">
        {SYLLABUS.map((lesson) => (
          <section key={lesson.id}>
            <h3>
              <span class="muted">{lesson.name}</span> {lesson.title}
            </h3>
            <ul>
              {lesson.exercises.map(({ id, title, item }) => (
                <li key={id} class="with-mark">
                  <StateMark state={states[item]} />
                  {linked ? <a href={`/me/practice/${id}`}>{title}</a> : title}
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </section>
  );
}
