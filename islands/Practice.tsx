import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { keepInAddress } from "../components/course/address.ts";
import { Exercise } from "../components/exercise/Exercise.tsx";
import { fetchPrompt, openBackend } from "../components/course/open-backend.ts";
import { hasReached, reach, useProgress } from "../components/course/progress.ts";
import { exerciseMilestone, solutionMilestone } from "../lib/course/milestones.ts";
import { randomOpenSeed } from "../lib/course/open-seeds.ts";
import type { ExerciseBackend, Prompt } from "../lib/banks/protocol.ts";

interface Props {
  exercises: { id: string; title: string }[];
  prompt: Prompt;
  seed: number;
}

/** A lesson's exercises, one at a time, graded without an account. */
export default function Practice({ exercises, ...first }: Props): JSX.Element {
  const [{ prompt, seed, visit }, setCurrent] = useState({ ...first, visit: 0 });
  const [failure, setFailure] = useState<string>();
  const reached = useProgress();

  const asked = useRef(prompt.exercise);
  const hasChosen = useRef(false);

  async function load(exercise: string, wanted: number, nextVisit: number): Promise<Prompt> {
    const seed = hasReached(solutionMilestone(exercise, wanted)) ? randomOpenSeed() : wanted;
    asked.current = exercise;
    const prompt = await fetchPrompt(exercise, seed);
    // A slow reply must not take the learner back from an exercise that they opened since.
    if (asked.current !== exercise) return prompt;
    setCurrent({ prompt, seed, visit: nextVisit });
    setFailure(undefined);
    keepInAddress({ exercise, seed: String(seed) });
    return prompt;
  }

  function open(exercise: string): void {
    load(exercise, seed, visit + 1).catch((error) => setFailure(error.message));
  }

  // After a reload, numbers whose solution has been shown give way to new ones.
  const shown = solutionMilestone(prompt.exercise, seed);
  useEffect(() => void (hasReached(shown) && open(prompt.exercise)), []);

  const grader = openBackend(prompt.exercise, seed);
  const backend: ExerciseBackend = {
    hint: grader.hint,
    next: () => load(prompt.exercise, randomOpenSeed(), visit),
    async submit(answer) {
      const verdict = await grader.submit(answer);
      if (verdict.outcome === "correct" && !hasReached(shown)) {
        reach(exerciseMilestone(prompt.exercise));
      }
      return verdict;
    },
    solution() {
      reach(shown);
      return grader.solution();
    },
  };

  const following = exercises[exercises.findIndex(({ id }) => id === prompt.exercise) + 1];
  return (
    <div class="card practice stack" onClickCapture={() => hasChosen.current = true}>
      <div class="cluster practice-list" role="group" aria-label="Exercises">
        {exercises.map(({ id, title }, index) => {
          const isSolved = reached.has(exerciseMilestone(id));
          return (
            <button
              key={id}
              type="button"
              class="quiet small"
              aria-current={id === prompt.exercise}
              onClick={() => id !== prompt.exercise && open(id)}
            >
              <span class={isSolved ? "step ticked" : "step"}>{isSolved ? "✓" : index + 1}</span>
              <span class="practice-title">{title}</span>
              {isSolved && <span class="visually-hidden">(solved)</span>}
            </button>
          );
        })}
      </div>
      {failure && <p class="notice danger" role="alert">{failure}</p>}
      <Exercise
        key={`${prompt.exercise}/${visit}`}
        prompt={prompt}
        backend={backend}
        focused={hasChosen.current}
      >
        {following && (
          <button type="button" class="primary" onClick={() => open(following.id)}>
            Next exercise
          </button>
        )}
      </Exercise>
    </div>
  );
}
