import type { JSX } from "preact";
import type { FigureText } from "../../lib/course/lesson-text.ts";
import { Rich } from "../exercise/Rich.tsx";

const DONE = "<strong>Done.</strong> ";

interface Props {
  tasks: FigureText["tasks"];
  current: number;
  /** Whether the current task is done as the plot now stands. */
  isDone: boolean;
  /** Whether each task has ever been done. */
  ticks: boolean[];
  onOpen(index: number): void;
}

/** Things to try on the plot, one at a time. */
export function Tasks({ tasks, current, isDone, ticks, onOpen }: Props): JSX.Element {
  const isLast = current === tasks.length - 1;
  const shown = isDone ? DONE + tasks[current].note : tasks[current].ask;
  return (
    <div class={isDone ? "tasks done" : "tasks"}>
      <div class="tasks-steps" role="group" aria-label="Things to try">
        <span class="eyebrow">Try it</span>
        {ticks.map((isTicked, index) => (
          <button
            key={index}
            type="button"
            class={isTicked ? "step ticked" : "step"}
            aria-label={`Task ${index + 1}${isTicked ? ", done" : ""}`}
            aria-current={index === current ? "step" : undefined}
            onClick={() => onOpen(index)}
          >
            {isTicked ? "✓" : index + 1}
          </button>
        ))}
      </div>
      <div class="tasks-text">
        <p aria-live="polite">
          <Rich html={shown} />
        </p>
        {/* Unseen copies keep the height steady, so that the plot never moves during a drag. */}
        {tasks.flatMap(({ ask, note }) => [ask, DONE + note]).map((html) => (
          <p key={html} class="spacer" aria-hidden="true">
            <Rich html={html} />
          </p>
        ))}
      </div>
      {isLast
        ? <a class="button small tasks-next" href="#reading">Read on</a>
        : (
          <button type="button" class="small tasks-next" onClick={() => onOpen(current + 1)}>
            {isDone || ticks[current] ? "Next task" : "Skip"}
          </button>
        )}
    </div>
  );
}
