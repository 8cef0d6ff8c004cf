// What is asked of a fitted model. None of it needs a new fit.
import type { Settings } from "./setting.ts";
import { oneOf, text, toggle, type Value, whole } from "./values.ts";

/** Reads `0.6`, `0,6` or `60%`. */
export function parseShare(typed: string): number {
  const [, digits, sign] = typed.trim().match(/^([-+]?(?:\d+[.,]?\d*|[.,]\d+))\s*(%?)$/) ?? [];
  return Number(digits?.replace(",", ".")) / (sign ? 100 : 1);
}

export const SHARE: Value<number> = {
  takes: "a share above 0 and below 1, such as 0.6 for 60%",
  placeholder: "SHARE",
  parse: parseShare,
  accepts: (value): value is number => typeof value === "number" && value > 0 && value < 1,
};

export const REVIEW_SETTINGS = {
  cut: {
    value: SHARE,
    label: "Cut score",
    help: "The share of the marks that passes, such as 60%",
    usual: "None",
  },
  mastery: {
    value: SHARE,
    label: "Mastered from a chance of",
    help: "For a model of learning, the chance from which a skill is mastered",
    usual: "85%",
    methods: ["tracing", "pfa", "lfa", "bkt"],
  },
  date: {
    value: text("DATE"),
    label: "Date",
    help: "For a model of learning, the day to say what is kept by: 2026-06-30, or +7d",
  },
} satisfies Settings;

const GOAL = oneOf("GOAL", ["measure", "practise", "review"]);

/** Which items to ask a student next. */
export const NEXT_SETTINGS = {
  goal: {
    value: { ...GOAL, parse: (typed: string) => typed.replace("practice", "practise") },
    help: "To learn most about them, work on a weak skill, or go back to faded ones",
    usual: "measure, or practise for a model of learning",
  },
  chance: { value: SHARE, help: "The chance of success to practise at", usual: "0.7" },
  skill: { value: text("NAME"), help: "Only items that need this skill, judged by it alone" },
  count: { value: whole(1), help: "The most items to suggest", usual: "5" },
  repeat: { value: toggle(), help: "Also consider items that the student has answered" },
  // A session knows its own method.
  mastery: { ...REVIEW_SETTINGS.mastery, methods: undefined },
} satisfies Settings;
