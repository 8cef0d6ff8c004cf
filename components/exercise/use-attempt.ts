import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer, ExerciseBackend, Html, Solution, Verdict } from "../../lib/banks/protocol.ts";

/** How far a learner has got with one variant. */
export interface Attempt {
  answer: Answer;
  hints: Html[];
  verdict?: Verdict;
  solution?: Solution;
}

export interface AttemptActions {
  edit(changes: Answer): void;
  submit(): void;
  hint(): void;
  reveal(): void;
  /** Runs a request unless another is under way, and keeps its failure for display. */
  request(send: () => Promise<void>): Promise<void>;
}

/** A request that takes longer than this is shown to be under way. */
const SLOW_MS = 700;

/** With `recheckMs`, a verdict is asked for again that often, in case the key has been mended. */
export function useAttempt(
  backend: ExerciseBackend,
  resume: Partial<Attempt> = {},
  recheckMs?: number,
): { attempt: Attempt; failure?: string; isSlow: boolean; actions: AttemptActions } {
  const [attempt, setAttempt] = useState<Attempt>({ answer: {}, hints: [], ...resume });
  const [failure, setFailure] = useState<string>();
  const [isSlow, setIsSlow] = useState(false);
  const isBusy = useRef(false);
  const toCheck = useRef<Answer>();
  const update = (changes: Partial<Attempt>): void => setAttempt((old) => ({ ...old, ...changes }));

  async function request(send: () => Promise<void>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setFailure(undefined);
    const timer = setTimeout(() => setIsSlow(true), SLOW_MS);
    try {
      await send();
    } catch (error) {
      setFailure((error as Error).message);
    } finally {
      isBusy.current = false;
      clearTimeout(timer);
      setIsSlow(false);
    }
  }

  /** The learner may go on typing while an answer is away, and even send the next. */
  async function check(): Promise<void> {
    const sent = toCheck.current!;
    const verdict = await backend.submit(sent);
    // A right answer has ended the variant, so it is the one to show.
    if (verdict.outcome === "correct") return update({ answer: sent, verdict });
    setAttempt((old) => old.answer === sent ? { ...old, verdict } : old);
    if (toCheck.current !== sent) await check();
  }

  const { answer, hints, verdict } = attempt;
  useEffect(() => {
    if (!recheckMs || !verdict || verdict.outcome === "unreadable") return;
    async function recheck(): Promise<void> {
      const latest = document.hidden
        ? undefined
        : await backend.submit(answer).catch(() => undefined);
      if (!latest || latest.outcome === verdict!.outcome) return;
      setAttempt((old) => old.verdict === verdict ? { ...old, verdict: latest } : old);
    }
    const timer = setInterval(recheck, recheckMs);
    return () => clearInterval(timer);
  }, [verdict]);

  const actions: AttemptActions = {
    request,
    // A verdict is about the answer that was sent, so it goes when that changes.
    edit: (changes) =>
      setAttempt((old) => ({ ...old, answer: { ...old.answer, ...changes }, verdict: undefined })),
    submit() {
      // Only a backend that can be asked again counts the same answer once.
      if (verdict && !recheckMs) return;
      toCheck.current = answer;
      request(check);
    },
    hint: () =>
      request(async () => update({ hints: [...hints, await backend.hint(hints.length)] })),
    reveal: () =>
      request(async () => {
        const solution = await backend.solution();
        const isSolved = verdict?.outcome === "correct";
        update(isSolved ? { solution } : { solution, answer: solution.answer, verdict: undefined });
      }),
  };
  return { attempt, failure, isSlow, actions };
}
