// How a model is fitted, and how its number of skills is searched for.
import { DEFAULT_METHOD, type Method, methodLabel, METHODS } from "../models/methods.ts";
import { REVIEW_SETTINGS } from "./review.ts";
import { appliesTo, type Settings } from "./setting.ts";
import { listOf, lookup, oneOf, orWord, text, toggle, type Value, whole } from "./values.ts";

export const MOST_SKILLS = 256;

const SKILL_COUNT = whole(1, MOST_SKILLS);

export function methodAmong(methods: readonly Method[]): Value<Method> {
  const labels = methods.map((method) => [method, methodLabel(method)]);
  return oneOf<Method>("NAME", Object.fromEntries(labels));
}

/** What any run takes. */
export const RUN_SETTINGS = {
  seed: { value: whole(0), label: "Seed", help: "The same seed gives the same result", usual: "1" },
  threads: {
    value: whole(1, 1024),
    label: "Threads",
    help: "The most threads to use, which does not change the result",
    usual: "All",
  },
} satisfies Settings;

export const FIT_SETTINGS = {
  method: {
    value: methodAmong(METHODS),
    label: "Method",
    help: "The method, for a test or for practice",
    usual: `${DEFAULT_METHOD}, or tracing for a file that is plainly practice`,
  },
  skills: {
    value: orWord(SKILL_COUNT, "auto"),
    label: "Number of skills",
    help:
      "How many skills: marginal chooses, joint takes 3, and tracing takes the file's or finds them",
    methods: ["marginal", "joint", "tracing"],
  },
  refine: {
    value: toggle("Mend it"),
    label: "The given skill map",
    help: "Mend the skill map or Q-matrix by the changes that held-out students confirm",
    usual: "Leave it as it is",
    methods: ["marginal", "tracing"],
  },
  wording: {
    value: lookup("item,text"),
    label: "Wording",
    help: "The items' texts, to name the skills that are found and to place rare items",
    usual: "The items' names",
    methods: ["tracing"],
  },
  ...RUN_SETTINGS,
  epochs: {
    value: whole(1, 1e6),
    label: "Most epochs",
    help: "The most passes over the answers in one fit",
    usual: "Automatic",
  },
  pure: {
    value: toggle("Leave them out"),
    label: "Slope, guess and slip",
    help: "The pure MLTM has no slope, guess or slip",
    usual: "Fit them",
    methods: ["marginal"],
  },
  bundles: {
    value: lookup("item,bundle"),
    label: "Bundles",
    help: "Items that share a passage or the like, whose effect is no skill",
    usual: "Found among neighbours",
    methods: ["marginal"],
  },
  untimed: {
    value: toggle("There was none"),
    label: "Time limit",
    help: "Count every wrong answer, even a run at the end that looks unreached",
    usual: "Judge from the answers",
    methods: ["marginal"],
  },
  batch: {
    value: whole(1, 2 ** 31),
    label: "Batch size",
    help: "Responses a step",
    usual: "Automatic",
    methods: ["joint"],
  },
  mastery: REVIEW_SETTINGS.mastery,
} satisfies Settings;

/** A fit's other inputs, which are paths to a command, ids to the API and objects to the library. */
export const FIT_INPUTS = {
  q: {
    value: text("QFILE"),
    label: "Q-matrix file",
    help: "A Q-matrix, which fixes and names the skills",
  },
  anchor: {
    value: text("MODEL"),
    label: "Share the scale of",
    help: "An earlier model, whose items a test keeps and tracing goes on from",
    usual: "No other run",
    methods: ["marginal", "tracing"],
  },
} satisfies Settings;

/** Asks a model, an analysis of one, or the options for a fit. */
export function takes(
  { method }: { method?: Method },
  name: keyof typeof FIT_SETTINGS | keyof typeof FIT_INPUTS,
): boolean {
  return appliesTo({ ...FIT_SETTINGS, ...FIT_INPUTS }[name], method);
}

const SKILL_COUNTS: Value<readonly number[]> = {
  takes: `two or more numbers from 1 to ${MOST_SKILLS}, or ranges such as 1-4`,
  placeholder: "LIST",
  parse: (typed) =>
    typed.replace(/\s*(-|–|\.\.|to)\s*/g, "-").split(/[\s,;]+/).filter(Boolean).flatMap((part) => {
      const [first, last = first] = /^\d{1,3}(-\d{1,3})?$/.test(part) ? part.split("-") : [NaN];
      return +first <= +last
        ? Array.from({ length: +last - +first + 1 }, (_, at) => +first + at)
        : [NaN];
    }),
  accepts: (value): value is number[] =>
    listOf(SKILL_COUNT).accepts(value) && new Set(value).size > 1,
};

export const SWEEP_SETTINGS = {
  candidates: {
    value: SKILL_COUNTS,
    label: "Numbers of skills to try",
    help: "The numbers of skills to try, such as 1-4,8",
    usual: "Searched for; 1-5,7,10 for joint",
  },
  runs: {
    value: whole(1, 1000),
    label: "Fits for each",
    help: "Fits for each number of skills",
    usual: "Up to 5",
  },
  method: { ...FIT_SETTINGS.method, value: methodAmong(["marginal", "joint"]) },
  epochs: FIT_SETTINGS.epochs,
  ...RUN_SETTINGS,
} satisfies Settings;
