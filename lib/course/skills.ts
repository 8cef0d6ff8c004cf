/** The names of the skills that exercises need. Ids are stored with attempts, so they never change. */
export const SKILLS = {
  "line": "The decision line",
  "losses": "Losses",
  "bayes-rule": "Bayes’ rule",
  "features": "Features",
  "smoothing": "Smoothing",
  "logs": "Logarithms",
  "validation": "Validation",
} as const;

export type SkillId = keyof typeof SKILLS;
