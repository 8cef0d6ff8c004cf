import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { keepInAddress } from "../components/course/address.ts";
import { ConfusionMatrix } from "../components/course/ConfusionMatrix.tsx";
import { Controls, type Phase } from "../components/course/Controls.tsx";
import { Crowd } from "../components/course/Crowd.tsx";
import { Plot, StillPlot } from "../components/course/Plot.tsx";
import { reach, useProgress } from "../components/course/progress.ts";
import { Rich } from "../components/exercise/Rich.tsx";
import { Tasks } from "../components/course/Tasks.tsx";
import {
  initialValues,
  queryFromValues,
  valuesFromQuery,
  withChanges,
} from "../lib/course/lesson-state.ts";
import type { FigureText } from "../lib/course/lesson-text.ts";
import { LESSONS } from "../lib/course/lessons/mod.ts";
import { fillFormula } from "../lib/course/live-formula.ts";
import { taskMilestone } from "../lib/course/milestones.ts";
import type { LessonId } from "../lib/course/outline.ts";
import type { Values } from "../lib/course/plot/controls.ts";

interface Props {
  id: LessonId;
  text: FigureText;
  /** The query of the page's address, which holds the figure's state. */
  query: string;
}

export default function LessonFigure({ id, text, query }: Props): JSX.Element {
  const lesson = LESSONS[id];
  const [state, setState] = useState(() => {
    const parameters = new URLSearchParams(query);
    const task = Number(parameters.get("task")) - 1;
    const values = valuesFromQuery(lesson, parameters);
    return { values, task: task in lesson.tasks ? task : 0, isDone: false };
  });
  const { values, task, isDone } = state;
  const reached = useProgress();
  const root = useRef<HTMLElement>(null);

  function show(next: typeof state): void {
    setState(next);
    const taskNumber = next.task > 0 ? String(next.task + 1) : undefined;
    keepInAddress({ ...queryFromValues(lesson, next.values), task: taskNumber });
  }

  /** A half-typed number does no task, and a drag earns the tick only where it ends. */
  function change(changes: Values, phase?: Phase): void {
    const next = withChanges(lesson, values, changes);
    const isDone = phase !== "typing" && lesson.tasks[task].isDone(next);
    if (isDone && !phase) reach(taskMilestone(id, task));
    show({ values: next, task, isDone });
  }

  function openTask(index: number): void {
    show({ values: initialValues(lesson, lesson.tasks[index].start), task: index, isDone: false });
    // The button that was pressed may be gone, so focus goes to the task's own number.
    requestAnimationFrame(() =>
      root.current!.querySelector<HTMLElement>("[aria-current]")!.focus()
    );
  }

  const view = lesson.view(values);
  return (
    <section ref={root} class="card figure" aria-label="Live plot">
      <Tasks
        tasks={text.tasks}
        current={task}
        isDone={isDone}
        ticks={lesson.tasks.map((_, index) => reached.has(taskMilestone(id, index)))}
        onOpen={openTask}
      />
      <div class="figure-body">
        <figure class="figure-plot">
          <Plot
            {...view}
            values={values}
            ranges={lesson.controls}
            after={(changes) => lesson.view(withChanges(lesson, values, changes))}
            onChange={change}
          />
          {isDone && <span class="badge success" aria-hidden="true">✓ Task done ↑</span>}
          <figcaption aria-live="polite">{view.caption}</figcaption>
        </figure>
        <div class="figure-side stack">
          <Controls
            controls={lesson.controls}
            labels={text.labels}
            values={values}
            onChange={change}
          />
          {view.confusion && <ConfusionMatrix {...view.confusion} />}
          {view.crowd && <Crowd {...view.crowd} />}
          {view.inset && (
            <figure class="inset">
              <StillPlot scene={view.inset} small />
              <figcaption>The same, in probability space</figcaption>
            </figure>
          )}
        </div>
        <div class="formulas">
          {text.formulas.map((formula, index) => (
            <Rich as="p" key={index} html={fillFormula(formula, { ...values, ...view.live })} />
          ))}
        </div>
      </div>
      <div class="presets cluster" role="group" aria-label="Examples">
        <span class="eyebrow">Examples</span>
        {lesson.presets.map((preset) => (
          <button
            key={preset.label}
            type="button"
            class="small"
            onClick={() =>
              show({ task, values: initialValues(lesson, preset.values), isDone: false })}
          >
            {preset.label}
          </button>
        ))}
        <button type="button" class="quiet small" onClick={() => openTask(task)}>Reset</button>
      </div>
    </section>
  );
}
