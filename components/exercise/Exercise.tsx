import type { PlottedPrompt } from "../../lib/course/exercise.ts";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ExerciseBackend, Table } from "../../lib/banks/protocol.ts";
import { AnswerField } from "./AnswerField.tsx";
import { AnswerPlot } from "../course/AnswerPlot.tsx";
import { Rich } from "./Rich.tsx";
import { type Attempt, useAttempt } from "./use-attempt.ts";

interface Props {
  /** The first variant. To swap it from outside, give the component a new `key`. */
  prompt: PlottedPrompt;
  backend: ExerciseBackend;
  /** What was already shown for the first variant, when a learner comes back to it. */
  resume?: Partial<Attempt>;
  /** The button that calls `backend.next`. */
  nextLabel?: string;
  /** Its label once the variant is over, where that differs. */
  doneLabel?: string;
  /** How often to ask for a verdict again, where the key may be mended meanwhile. */
  recheckMs?: number;
  /** Takes the keyboard's focus on appearing. */
  focused?: boolean;
  /** Further buttons, offered once the variant is solved. */
  children?: ComponentChildren;
}

/** One exercise, variant after variant. Pages that use it need the styles in `EXERCISE_STYLES`. */
export function Exercise(props: Props): JSX.Element {
  const [{ prompt, turn }, setCurrent] = useState({ prompt: props.prompt, turn: 0 });
  return (
    <Variant
      {...props}
      key={turn}
      prompt={prompt}
      resume={turn === 0 ? props.resume : undefined}
      focused={props.focused || turn > 0}
      onNext={async () => setCurrent({ prompt: await props.backend.next(), turn: turn + 1 })}
    />
  );
}

function Variant(props: Props & { onNext(): Promise<void> }): JSX.Element {
  const { prompt, backend, nextLabel = "New numbers" } = props;
  const { attempt, failure, isSlow, actions } = useAttempt(backend, props.resume, props.recheckMs);
  const { answer, hints, verdict, solution } = attempt;
  const isSolved = verdict?.outcome === "correct";
  const isOver = isSolved || solution !== undefined;
  const problems = verdict?.outcome === "unreadable" ? verdict.problems : {};

  // Buttons and handles vanish as a variant ends, so focus is moved rather than lost.
  const title = useRef<HTMLHeadingElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (props.focused && title.current?.focus()), []);
  useLayoutEffect(() => void (isOver && outcome.current?.focus()), [isOver, solution]);

  // On a phone, what arrives may be out of sight of the field or button that asked for it.
  const bringIntoView = (news: unknown, selector: string): void => {
    const isNew = news && news !== props.resume?.verdict && news !== props.resume?.hints;
    const last = [...outcome.current!.querySelectorAll(selector)].pop();
    if (isNew) last?.scrollIntoView({ block: "nearest" });
  };
  useLayoutEffect(() => bringIntoView(hints, ".hint"), [hints]);
  useLayoutEffect(() => bringIntoView(failure ?? verdict, ".notice"), [verdict, failure]);

  function submit(event: Event): void {
    event.preventDefault();
    if (!isOver) actions.submit();
  }

  return (
    <form
      class={prompt.plot ? "exercise with-plot" : "exercise"}
      autocomplete="off"
      onSubmit={submit}
    >
      <div class="exercise-question stack">
        <h3 ref={title} tabIndex={-1}>{prompt.title}</h3>
        {prompt.passage && (
          <blockquote class="passage">
            <Rich as="p" html={prompt.passage} />
          </blockquote>
        )}
        {prompt.paragraphs.map((html) => <Rich as="p" key={html} html={html} />)}
        {prompt.table && <Givens table={prompt.table} />}
      </div>
      {prompt.plot && (
        <AnswerPlot plot={prompt.plot} answer={answer} locked={isOver} onInput={actions.edit} />
      )}
      <div class="exercise-answer stack">
        <div class="answer-fields">
          {prompt.fields.map((field) => (
            <AnswerField
              key={field.name}
              field={field}
              value={answer[field.name] ?? ""}
              problem={problems[field.name]}
              locked={isOver}
              onInput={(value) => actions.edit({ [field.name]: value })}
            />
          ))}
        </div>
        <div ref={outcome} class="exercise-outcome stack" tabIndex={-1} aria-live="polite">
          <Outcome {...attempt} />
          {isSlow && <p class="notice">Waiting for the server…</p>}
          {failure && <p class="notice danger">{failure}</p>}
        </div>
        <div class="cluster" onClickCapture={ignoreSecondClick}>
          {!isOver && <button type="submit" class="primary">Check</button>}
          {isSolved && props.children}
          {!isOver && hints.length < prompt.hintCount
            ? (
              <button type="button" onClick={actions.hint}>
                {hints.length === 0 ? "Hint" : "Another hint"}
              </button>
            )
            : !solution && (
              <button type="button" onClick={actions.reveal}>
                Show the solution
              </button>
            )}
          <button
            type="button"
            class={isOver && !(isSolved && props.children) ? "primary" : "quiet"}
            onClick={() => actions.request(props.onNext)}
          >
            {isOver ? props.doneLabel ?? nextLabel : nextLabel}
          </button>
        </div>
      </div>
    </form>
  );
}

/** These buttons change as they are pressed, so a double click could go on to give up. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

function Outcome({ verdict, hints, solution }: Attempt): JSX.Element {
  return (
    <>
      {hints.map((html, index) => (
        <p key={html} class="hint">
          <strong>Hint {index + 1}.</strong> <Rich html={html} />
        </p>
      ))}
      {verdict?.outcome === "unreadable" && (
        <p class="notice">Fill in or mend the marked fields. This did not count as an attempt.</p>
      )}
      {verdict && verdict.outcome !== "unreadable" && (
        <p class={verdict.outcome === "correct" ? "notice success" : "notice warning"}>
          <strong>{verdict.outcome === "correct" ? "Correct." : "Not yet."}</strong>{" "}
          <Rich html={verdict.feedback} />
        </p>
      )}
      {solution && (
        <div class="notice info solution">
          <strong>Worked solution</strong>
          <ol>
            {solution.steps.map((html) => <Rich as="li" key={html} html={html} />)}
          </ol>
        </div>
      )}
    </>
  );
}

function Givens({ table: { head, rows } }: { table: Table }): JSX.Element {
  return (
    <table class="givens">
      <thead>
        <tr>
          {head.map((html) => <Rich as="th" key={html} scope="col" html={html} />)}
        </tr>
      </thead>
      <tbody>
        {rows.map(([heading, ...cells]) => (
          <tr key={heading}>
            <Rich as="th" scope="row" html={heading} />
            {cells.map((html, column) => <Rich as="td" key={column} html={html} />)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
