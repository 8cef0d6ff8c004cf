import type { JSX } from "preact";
import { type Kind, KINDS } from "../../lib/banks/kinds/registry.ts";
import { BANK_LIMITS, type KnownAnswer } from "../../lib/banks/question.ts";

/** An answer as it is being typed. */
export interface DraftAnswer extends Omit<KnownAnswer, "tolerance"> {
  readonly tolerance: string;
}

interface Props {
  readonly kind: Kind;
  readonly answers: readonly DraftAnswer[];
  onChange(answers: DraftAnswer[]): void;
}

export function blankAnswer(right = false): DraftAnswer {
  return { text: "", right, feedback: "", tolerance: "" };
}

export function AnswerRows({ kind, answers, onChange }: Props): JSX.Element {
  const { advice, oneKey, fixed, hasTolerance } = KINDS[kind].editor;
  // An imported choice may accept several options.
  const hasOneKey = oneKey && answers.filter(({ right }) => right).length < 2;
  const change = (at: number, changes: Partial<DraftAnswer>): void =>
    onChange(
      answers.map((answer, other) =>
        other === at
          ? { ...answer, ...changes }
          : hasOneKey && changes.right
          ? { ...answer, right: false }
          : answer
      ),
    );
  const field = (
    at: number,
    name: "text" | "tolerance" | "feedback",
    label: string,
  ): JSX.Element => (
    <label class={`field ${name}`}>
      {label}
      <textarea
        rows={1}
        value={answers[at][name]}
        readOnly={name === "text" && fixed !== undefined}
        onInput={(event) => change(at, { [name]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <fieldset class="stack">
      <legend>Answers</legend>
      {answers.map(({ right }, at) => (
        <div key={at} class="answer-row">
          {field(at, "text", `Answer ${at + 1}`)}
          {hasTolerance && field(at, "tolerance", "Give or take")}
          <label class="choice">
            <input
              type={hasOneKey ? "radio" : "checkbox"}
              name="right"
              aria-label={`Answer ${at + 1} is right`}
              checked={right}
              onChange={(event) => change(at, { right: event.currentTarget.checked })}
            />
            Right
          </label>
          {field(at, "feedback", "Its feedback")}
        </div>
      ))}
      <p class="cluster">
        {!fixed && answers.length < BANK_LIMITS.answers && (
          <button
            type="button"
            class="small"
            onClick={() => onChange([...answers, blankAnswer()])}
          >
            Another answer
          </button>
        )}
        <small>{advice}</small>
      </p>
    </fieldset>
  );
}
