import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { callApi } from "../../components/api.ts";
import { stateLabel, StateMark } from "../../components/classroom/StateMark.tsx";
import { Exercise } from "../../components/exercise/Exercise.tsx";
import { ErrorNotice } from "../../components/Notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { PROFICIENT_STREAK } from "../../lib/classroom/states.ts";
import type { ExerciseBackend, Html, Prompt, Solution, Verdict } from "../../lib/banks/protocol.ts";
import type { PracticeView, Standing } from "../../lib/server/classroom/views.ts";
import { counted } from "../../lib/text/wording.ts";

/** The call decides which of the three is there. */
type Reply = { verdict: Verdict; hint: Html; solution: Solution; standing: Standing };

/** After this long a request is given up. Sending it again does no harm. */
const PATIENCE_MS = 10_000;
const RECHECK_MS = 10_000;

export default function ClassPractice(
  { first }: { first: PracticeView },
): JSX.Element {
  // `visit` changes with the exercise, but not with new numbers, which `Exercise` handles itself.
  const [{ variant, standing, section, varies, minutesToWait, visit }, setView] = useState({
    ...first,
    visit: 0,
  });
  const [reason, setReason] = useState(reasonFor(first.standing, first.variant.prompt.exercise));
  const moving = useAction();
  const { exercise } = variant.prompt;

  async function call(body: object): Promise<Reply> {
    const reply = await post<Reply>(`/me/variants/${variant.id}`, body);
    setView((view) => view.variant === variant ? { ...view, standing: reply.standing } : view);
    return reply;
  }

  async function open(wish: object, nextVisit: number): Promise<Prompt> {
    const view = await post<PracticeView>("/me/variants", wish);
    setView({ ...view, visit: nextVisit });
    setReason(reasonFor(view.standing, view.variant.prompt.exercise));
    history.replaceState(null, "", `/me/practice/${view.variant.prompt.exercise}`);
    return view.variant.prompt;
  }

  const backend: ExerciseBackend = {
    submit: async (answer) => (await call({ want: "verdict", answer })).verdict,
    hint: async (index) => (await call({ want: "hint", index })).hint,
    solution: async () => (await call({ want: "solution" })).solution,
    // A question that never varies gives way to another.
    next: () =>
      varies
        ? open({ exercise, instead: variant.id }, visit)
        : open({ instead: variant.id }, visit + 1),
  };
  const { suggestion } = standing;
  const moveOn = (): Promise<void> =>
    moving.attempt(() => open({ exercise: suggestion?.exercise }, visit + 1));

  return (
    <div class="card stack">
      <h2 class="visually-hidden">Exercise</h2>
      <div class="cluster spread practice-bar">
        {section.lesson
          ? <a href={section.lesson.address}>{section.lesson.name}: {section.title}</a>
          : <span>{section.title}</span>}
        <Progress {...standing} />
      </div>
      {reason && <p class="muted">Why this one? {reason}</p>}
      {minutesToWait > 0 && (
        <p class="notice info">
          You have seen this solution, so an answer earns nothing for another{" "}
          {counted(minutesToWait, "minute")}.
        </p>
      )}
      <Exercise
        key={visit}
        prompt={variant.prompt}
        resume={{ hints: variant.hints }}
        backend={backend}
        focused={visit > 0}
        {...!varies && { nextLabel: "Skip", doneLabel: "Next question", recheckMs: RECHECK_MS }}
      >
        {varies && (
          <button type="button" class="primary" disabled={moving.busy} onClick={moveOn}>
            Next: {suggestion?.title}
          </button>
        )}
      </Exercise>
      <ErrorNotice message={moving.error} />
      <small>
        Your skills are judged by your first answer to each{" "}
        {varies ? "set of numbers" : "question"}. After a hint, it does not count as right, and
        moving on counts as giving up.
      </small>
    </div>
  );
}

async function post<T>(path: string, body: object): Promise<T> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    return await callApi<T>("POST", path, body, signal);
  } catch (error) {
    throw signal.aborted
      ? new Error("The server has not answered. Check your connection, and try again.")
      : error;
  }
}

function reasonFor({ suggestion }: Standing, exercise: string): string | undefined {
  return suggestion?.exercise === exercise ? suggestion.reason : undefined;
}

function Progress({ state, streak }: Standing): JSX.Element {
  const isOnTheWay = streak > 0 && streak < PROFICIENT_STREAK;
  return (
    <p class="with-mark" role="status">
      <StateMark state={state} silent />
      {stateLabel(state)}
      {isOnTheWay && <span class="muted">· {streak} of {PROFICIENT_STREAK} in a row</span>}
    </p>
  );
}
