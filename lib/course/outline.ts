export const PARTS = ["Probability space", "Likelihood space", "Before the lab"] as const;

/** The course in order: ten lessons, then a primer on the measures that the lab shows. */
export const OUTLINE = [
  {
    id: "posterior",
    part: PARTS[0],
    title: "A belief is a point",
    summary: "Draw a probability, and let a line decide.",
  },
  {
    id: "priors",
    part: PARTS[0],
    title: "Priors and likelihoods",
    summary: "Why a good test for a rare disease mostly raises false alarms.",
  },
  {
    id: "denormalising",
    part: PARTS[0],
    title: "Skipping the division",
    summary: "De-normalise the point, and give a rare class a fair chance.",
  },
  {
    id: "features",
    part: PARTS[0],
    title: "Many clues at once",
    summary: "Multiply features together, and keep one zero from wiping out the rest.",
  },
  {
    id: "intercept",
    part: PARTS[0],
    title: "Leaving the origin",
    summary: "An intercept separates objects that no slope can.",
  },
  {
    id: "underflow",
    part: PARTS[1],
    title: "Too small to compute",
    summary: "Long products collapse to zero. Their logarithms do not.",
  },
  {
    id: "shift",
    part: PARTS[1],
    title: "Turning becomes sliding",
    summary: "What logarithms do to the decision line.",
  },
  {
    id: "bisector",
    part: PARTS[1],
    title: "Down the diagonal",
    summary: "De-normalising moves a point, but never across the line.",
  },
  {
    id: "sums",
    part: PARTS[1],
    title: "Every clue is a step",
    summary: "Products become sums, and an object becomes a walk.",
  },
  {
    id: "curve",
    part: PARTS[1],
    title: "The line that bends",
    summary: "With an intercept, the boundary becomes the curve log(mx + q).",
  },
  {
    id: "validation",
    part: PARTS[2],
    title: "Is it any good?",
    summary: "Precision, recall and F1, measured on objects held back.",
  },
] as const;

export type LessonEntry = (typeof OUTLINE)[number];
export type LessonId = LessonEntry["id"];

export function lessonIndex(id: string): number {
  return OUTLINE.findIndex((lesson) => lesson.id === id);
}

/** "Lesson 3", or "Primer" for the page between the last lesson and the lab. */
export function lessonName(id: LessonId): string {
  return id === "validation" ? "Primer" : `Lesson ${lessonIndex(id) + 1}`;
}
