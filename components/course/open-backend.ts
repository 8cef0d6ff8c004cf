import type { ExerciseBackend, Prompt } from "../../lib/course/protocol.ts";

export function fetchPrompt(exercise: string, seed: number): Promise<Prompt> {
  return call(exercise, { want: "prompt", seed });
}

/** The open course's grader, for one variant. */
export function openBackend(exercise: string, seed: number): Omit<ExerciseBackend, "next"> {
  return {
    submit: (answer) => call(exercise, { want: "verdict", seed, answer }),
    hint: (index) => call(exercise, { want: "hint", seed, index }),
    solution: () => call(exercise, { want: "solution", seed }),
  };
}

async function call<Reply>(exercise: string, body: object): Promise<Reply> {
  const response = await fetch(`/api/learn/${exercise}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server did not answer. Your work is still here, so try again.");
  });
  const reply = await response.json().catch(() => undefined);
  if (response.ok && reply !== undefined) return reply;
  throw new Error(reply?.error ?? `The server answered with error ${response.status}. Try again.`);
}
