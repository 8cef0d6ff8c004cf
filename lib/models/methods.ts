// What each kind of model can do. It is plain data, so a page can ask without loading any model.

export type Ability =
  /** It knows how sure it is: levels, difficulties and chances come with intervals. */
  | "giveIntervals"
  /** It knows how sure it is of a student's true score, and so can decide against a cut. */
  | "decideCuts"
  /** Its students change with the time between their answers. */
  | "followTime"
  /** It fits the marks of partial credit, and not only whether they were full. */
  | "useMarks";

interface MethodFacts {
  /** How a form offers it. */
  readonly label: string;
  readonly abilities: readonly Ability[];
}

/** A model of a test takes each student to stay the same, and their answers in no order. */
const TEST_METHODS = {
  marginal: { label: "Marginal", abilities: ["giveIntervals", "decideCuts", "useMarks"] },
  joint: { label: "Joint, as in the paper", abilities: ["useMarks"] },
  dina: { label: "DINA, with a Q-matrix", abilities: ["giveIntervals", "useMarks"] },
} satisfies Record<string, MethodFacts>;

/** A model of learning takes every attempt in order, and its students change as they answer. */
const LEARNING_METHODS = {
  tracing: { label: "Tracing", abilities: ["giveIntervals", "followTime", "useMarks"] },
  pfa: { label: "Performance factors (PFA)", abilities: [] },
  lfa: { label: "Learning factors (LFA)", abilities: [] },
  bkt: { label: "Bayesian knowledge tracing (BKT)", abilities: [] },
} satisfies Record<string, MethodFacts>;

export type TestMethod = keyof typeof TEST_METHODS;
export type LearningMethod = keyof typeof LEARNING_METHODS;
export type Method = TestMethod | LearningMethod;

const FACTS: Record<Method, MethodFacts> = /* @__PURE__ */ Object.assign(
  {},
  TEST_METHODS,
  LEARNING_METHODS,
);

export const METHODS = /* @__PURE__ */ Object.keys(FACTS) as readonly Method[];
export const DEFAULT_METHOD = "marginal";

/** Like `can`, it asks a model, an analysis of one, or the options for a fit. */
export function isLearning(subject: { method?: Method }): subject is { method: LearningMethod } {
  return (subject.method ?? DEFAULT_METHOD) in LEARNING_METHODS;
}

export function can({ method = DEFAULT_METHOD }: { method?: Method }, ability: Ability): boolean {
  return FACTS[method].abilities.includes(ability);
}

export function methodLabel(method: Method): string {
  return FACTS[method].label;
}
