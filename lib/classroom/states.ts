// The four states in which Di Nunzio's chapter wants to see a class. Browsers load this file too.

export const STATES = {
  unsolved: { label: "Not solved", meaning: "tried, but never solved without the solution" },
  struggled: { label: "Struggled", meaning: "solved, but mostly after a wrong answer or a hint" },
  solved: { label: "Solved", meaning: "solved at least once, and often at the first try" },
  proficient: { label: "Proficient", meaning: "right at the first try, three times running" },
} as const;

export type State = keyof typeof STATES;

export const STATE_IDS = Object.keys(STATES) as State[];
export const PROFICIENT_STREAK = 3;

/** One learner's work on one exercise. */
export interface ExerciseRecord {
  /** Whether each response was right, oldest first. */
  responses: boolean[];
  /** Whether any variant was solved before its solution was shown. */
  everSolved: boolean;
}

export function stateOf({ responses, everSolved }: ExerciseRecord): State {
  if (!everSolved) return "unsolved";
  const latest = responses.slice(-PROFICIENT_STREAK);
  const right = latest.filter(Boolean).length;
  if (right === PROFICIENT_STREAK) return "proficient";
  return right >= latest.length / 2 ? "solved" : "struggled";
}

/** How many of the latest responses were right. */
export function streakOf({ responses }: ExerciseRecord): number {
  return responses.length - 1 - responses.lastIndexOf(false);
}
