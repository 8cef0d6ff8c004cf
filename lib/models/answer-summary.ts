// The little that scoring, tracing and suggesting need to know of the answers that a model was fitted
// on. None of it is about a student, or grows with them, so a model without the answers carries it.
import type { Attempts } from "../attempts/types.ts";
import { itemSets } from "../attempts/views/linked-sets.ts";
import { passRates } from "../attempts/views/pass-rates.ts";
import { InputError } from "../text/errors.ts";
import { memoised } from "./memoised.ts";
import type { SkillModel } from "./model.ts";

/** A gap is within a log's experience if this many returns to a skill came after one as long. */
const ENOUGH_RETURNS = 50;

const PARTS = {
  /** For each item, its share of right answers. */
  passRates: /* @__PURE__ */ memoised((answers: Attempts) => passRates(answers, "item")),
  /** For each item, a number that it shares with the items of its course, or −1. */
  courses: /* @__PURE__ */ memoised<Attempts, Int32Array>(itemSets),
  /** For each group of students, the skills that any of them tried. */
  groupSkills: /* @__PURE__ */ memoised(groupSkills),
  /** In seconds: how far ahead a model's forgetting rests on answers. */
  longestGap: /* @__PURE__ */ memoised(longestGap),
};

export type AnswerSummary = {
  readonly [Name in keyof typeof PARTS]: ReturnType<typeof PARTS[Name]>;
};

/** Whether it is what `withoutStudents` gives. */
export function isShared(model: object): model is { shared: AnswerSummary } {
  return "shared" in model;
}

export function summarised<Name extends keyof AnswerSummary>(
  model: SkillModel,
  name: Name,
): AnswerSummary[Name] {
  if (isShared(model)) return model.shared[name];
  return PARTS[name](model.responses) as AnswerSummary[Name];
}

export const NO_ANSWERS_HERE =
  "This model holds no students and no answers, so that it can be shared.";

/** Refuses a model without its answers. `what` begins a sentence. */
export function needAnswers(model: SkillModel, what: string): void {
  if (isShared(model)) throw new InputError(`${NO_ANSWERS_HERE} ${what} needs the full model.`);
}

function groupSkills({ group, groupIds = [], student, skillSet, skillSets }: Attempts): number[][] {
  const sets = groupIds.map(() => new Set<number>());
  if (group) skillSet?.forEach((set, at) => sets[group[student[at]]]?.add(set));
  return sets.map((own) => [...new Set([...own].flatMap((set) => skillSets![set]))]);
}

function longestGap({ student, time, skillSet, skillSets, skillIds = [] }: Attempts): number {
  if (!time || !skillSet) return 0;
  const longest = new Float32Array(ENOUGH_RETURNS);
  const [lastMet, metBy] = [
    new Float64Array(skillIds.length),
    new Int32Array(skillIds.length).fill(-1),
  ];
  for (let at = 0; at < time.length; at++) {
    let gap = 0;
    for (const skill of skillSets![skillSet[at]]) {
      if (metBy[skill] === student[at]) gap = Math.max(gap, time[at] - lastMet[skill]);
      metBy[skill] = student[at];
      lastMet[skill] = time[at];
    }
    if (gap <= longest[0]) continue;
    longest[0] = gap;
    longest.sort();
  }
  return longest[0];
}
