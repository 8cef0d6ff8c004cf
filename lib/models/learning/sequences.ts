// Attempts as each student's answers in order, in a model's numbers for items and skills.
import type { Attempts, QMatrix } from "../../attempts/types.ts";
import { groupBy, groupStarts, pickAttempts, positionsIn } from "../../attempts/views/records.ts";
import type { Notice } from "../../notices/notice.ts";
import { unknownIds } from "../lookup.ts";
import { memoised } from "../memoised.ts";
import type { LearningModel } from "../model.ts";
import { ownSkills, SkillSets } from "./skill-sets.ts";
import type { LiveStudent, Question, Sequences } from "./types.ts";

/** The view that a model of learning is fitted on, and keeps. `q` replaces the attempts' skills. */
export function trainingLog(
  attempts: Attempts,
  q?: QMatrix,
): { responses: Attempts; log: Sequences } {
  const ordered = inOrder(attempts);
  const { usualSet, ...skills } = ownSkills(ordered, q);
  const responses = { ...ordered, ...skills };
  const sizes = { items: usualSet.length, skills: skills.skillIds.length };
  return { responses, log: { ...answersOf(responses), ...sizes, ...skills, usualSet } };
}

/** By student, and then as they were given. */
export function inOrder(attempts: Attempts): Attempts {
  const positions = answerOrder(attempts);
  const { order: _, ...rest } = attempts;
  return positions ? pickAttempts(rest, positions) : rest;
}

/** The answers that the model was fitted on. Its students keep their positions. */
export const sequencesOf: (model: LearningModel) => Sequences = /* @__PURE__ */ memoised(
  (model) => {
    const { responses } = model;
    const sets = new SkillSets(responses.skillSets);
    return { ...answersOf(responses), ...sizesOf(model, sets), skillSet: responses.skillSet! };
  },
);

export interface NewSequences extends Sequences {
  /** For each answer, its position among the attempts. Absent where that is its own. */
  readonly position?: Uint32Array;
  readonly notices: readonly Notice[];
}

/**
 * Other attempts, whose students keep their positions. A row's own skills count unless an expert
 * gave the item's, or the model knows the item and none of them.
 */
export function sequencesFor(model: LearningModel, attempts: Attempts): NewSequences {
  const position = answerOrder(attempts);
  const ordered = position ? pickAttempts(attempts, position.slice()) : attempts;
  const { itemIds, skillIds = [], skillSets = [] } = ordered;
  const sets = new SkillSets();
  const sizes = sizesOf(model, sets);
  const { items, skills, usualSet } = sizes;

  const itemNumbers = positionsIn(model.responses.itemIds, itemIds);
  const item = ordered.item.map((at) => itemNumbers[at] >= 0 ? itemNumbers[at] : items + at);
  // A skill that was renamed still goes by its old name in the files.
  const [byNew, byOld] = [model.skills, model.responses.skillIds!].map((names) =>
    positionsIn(names, skillIds)
  );
  const numberOf = (at: number): number =>
    byOld[at] >= 0 ? byOld[at] : byNew[at] >= 0 ? byNew[at] : skills + at;
  const unnamed = [skills === 1 ? 0 : skills + skillIds.length];
  const named = skillSets.map((set) => sets.add(set.length > 0 ? set.map(numberOf) : unnamed));
  const fallback = sets.add(unnamed);
  const overrules = sets.all.map((set) => !model.training.expertQ && set[0] < skills);
  const skillSet = item.map((number, at) => {
    const own = ordered.skillSet ? named[ordered.skillSet[at]] : fallback;
    return number >= items || overrules[own] ? own : usualSet[number];
  });

  const used = new Set([...new Set(skillSet)].flatMap((set) => sets.all[set]));
  const newSkills = skillIds.filter((_, at) => numberOf(at) >= skills && used.has(numberOf(at)));
  const notices = [
    ...unknownIds("item", model.responses.itemIds, itemIds, "and takes each for a usual one"),
    ...unknownIds("skill", model.skills, newSkills, "and gives no levels in what it does not know"),
  ];
  return { ...answersOf(ordered), ...sizes, item, skillSet, position, notices };
}

/** Gives `student` the answers of one student of the log. `before` and `after` come around each. */
export function replay(
  student: LiveStudent,
  log: Sequences,
  who: number,
  before?: (at: number, question: Question) => void,
  after?: (at: number, chance: number) => void,
): LiveStudent {
  const [first, end] = [log.first[who], log.first[who + 1]];
  const isWatched = before || after || !student.skim ? undefined : lastRightRuns(log, first, end);
  for (let at = first; at < end; at++) {
    const question = questionAt(log, at);
    before?.(at, question);
    const chance = isWatched?.[at - first] === 0
      ? student.skim!(question, creditAt(log, at), log.time?.[at])
      : student.answer(question, creditAt(log, at), log.time?.[at]);
    after?.(at, chance);
  }
  return student;
}

/** 1 for each answer in [first, end) from which on one of its skills has only full marks. */
function lastRightRuns(log: Sequences, first: number, end: number): Uint8Array {
  const isInRun = new Uint8Array(end - first);
  const missed = new Set<number>();
  for (let at = end - 1; at >= first; at--) {
    for (const skill of log.skillSets[log.skillSet[at]]) {
      if (creditAt(log, at) < 1) missed.add(skill);
      else if (!missed.has(skill)) isInRun[at - first] = 1;
    }
  }
  return isInRun;
}

/** Gives `student` the answers in [first, end), for their chances alone. */
export function skim(
  student: LiveStudent,
  log: Sequences,
  first: number,
  end: number,
  note?: (at: number, chance: number) => void,
): void {
  const take = student.skim ?? student.answer;
  for (let at = first; at < end; at++) {
    const chance = take.call(student, questionAt(log, at), creditAt(log, at), log.time?.[at]);
    note?.(at, chance);
  }
}

/** The share of the marks that an answer earned. */
export function creditAt(
  { credit, correct }: Pick<Sequences, "credit" | "correct">,
  at: number,
): number {
  return credit ? credit[at] : correct[at];
}

export function questionAt(log: Sequences, at: number): Question {
  return { item: log.item[at], skills: log.skillSets[log.skillSet[at]] };
}

export function answersOf(
  { studentIds, student, item, correct, credit, time, weight }: Attempts,
): Pick<Sequences, "first" | "item" | "correct" | "credit" | "time" | "weight"> {
  return { first: groupStarts(student, studentIds.length), item, correct, credit, time, weight };
}

function sizesOf(model: LearningModel, sets: SkillSets) {
  const { itemIds, skillSets } = model.responses;
  const usualSet = model.usualSet.map((set) => sets.add(skillSets![set]));
  return { items: itemIds.length, skills: model.skills.length, skillSets: sets.all, usualSet };
}

/** The attempts' positions by student and then order, or nothing if they stand so already. */
function answerOrder({ studentIds, student, order, time }: Attempts): Uint32Array | undefined {
  const key = order ?? time;
  const isInPlace = (who: number, at: number): boolean =>
    at === 0 || who > student[at - 1] ||
    (who === student[at - 1] && !(key && key[at] < key[at - 1]));
  if (student.every(isInPlace)) return undefined;
  const { starts, positions } = groupBy(student, studentIds.length);
  for (let who = 0; key && who < studentIds.length; who++) {
    positions.subarray(starts[who], starts[who + 1]).sort((a, b) => key[a] - key[b] || a - b);
  }
  return positions;
}
