// Notices about a teacher's questions, from a class's first answers.

import jStat from "jstat";
import type { BankExercise, FixedQuestion } from "../banks/bank.ts";
import { reversedItem } from "../analysis/learning/reversed-item.ts";
import { type Notice, notice, ranked } from "../notices/notice.ts";
import { pearson } from "../statistics/comparisons.ts";
import { wilson } from "../statistics/intervals.ts";
import { mean } from "../statistics/moments.ts";
import { percent, shortened } from "../text/wording.ts";
import type { FirstTry } from "./history.ts";
import type { Profile } from "./profile.ts";
import { mapInSlices } from "./slices.ts";

export interface QuestionCheck {
  /** Each with its question's id and title, and the page where that is edited. */
  readonly faults: readonly (Notice & { exercise: string; title: string; address?: string })[];
  /** How many questions there are to check, and how many have enough answers for it. */
  readonly questions: number;
  readonly checked: number;
  readonly fewestAnswers: number;
}

interface FirstAnswer {
  readonly attempt: FirstTry;
  /** The chance that the profile gave it beforehand. */
  readonly expected: number;
}

const FEWEST_ANSWERS = 6;
/** That of the sign test of a wrong option against the key. */
const RIVAL_P = 0.05;
/** Typed mistakes scatter, so half of the class on one of them is a sign by itself. */
const RIVAL_SHARE = 0.5;
const LONGEST_ANSWER = 60;
const LOW_SHARE = 0.25;

/** Answers are judged by the latest key, so mending that clears a doubt, and no other edit does. */
export async function checkQuestions(
  profiles: readonly Profile[],
  proposals: ReadonlyMap<BankExercise, Notice> = new Map(),
): Promise<QuestionCheck> {
  const exercises = profiles[0]?.history.curriculum.exercises ?? [];
  const answerers = exercises.map((): Profile[] => []);
  await mapInSlices(profiles, (profile) => {
    for (const [item, attempt] of profile.history.firstTries) {
      if (attempt.answer !== null) answerers[item].push(profile);
    }
  });
  const checked = answerers.filter(({ length }) => length >= FEWEST_ANSWERS).length;
  const faults = await mapInSlices(exercises.entries(), ([item, exercise]) => {
    const { id, title, address, fixed } = exercise;
    const answers = answerers[item].map((profile) => ({
      attempt: profile.history.firstTries.get(item)!,
      expected: profile.expectedOn(item)!,
    }));
    const fault = (answers.length >= FEWEST_ANSWERS && faultIn(answers, fixed!, id, checked)) ||
      proposals.get(exercise);
    return fault ? [{ ...fault, items: [id], exercise: id, title, address }] : [];
  });
  return {
    faults: ranked(faults.flat()),
    questions: exercises.filter(({ varies }) => !varies).length,
    checked,
    fewestAnswers: FEWEST_ANSWERS,
  };
}

function faultIn(
  answers: readonly FirstAnswer[],
  question: FixedQuestion,
  id: string,
  tests: number,
): Notice | undefined {
  const count = answers.length;
  const wrong = answers.flatMap(({ attempt }) => attempt.correct ? [] : attempt);
  const right = count - wrong.length;
  const rival = wrong.length > right ? commonest(wrong, question) : [];
  const isRival = question.typed
    ? rival.length >= RIVAL_SHARE * count
    : jStat.binomial.cdf(right, rival.length + right, 0.5) <= RIVAL_P;
  if (rival.length > right && isRival) {
    const typed = shortened(question.describe(rival[0].version, rival[0].answer!), LONGEST_ANSWER);
    const message = `${rival.length} of ${count} answered “${typed}”, and ${right} gave the key. ` +
      "Either the key is wrong or lacks that answer, or the class shares a misconception.";
    return notice("wrong-key", "warning", message, { options: [typed], certainty: "possible" });
  }
  const expected = answers.map(({ expected }) => expected);
  const outcomes = answers.map(({ attempt }) => Number(attempt.correct));
  const reversed = reversedItem(
    { id, correlation: pearson(expected, outcomes), answers: count },
    tests,
    `Of ${count} learners, those who are stronger in its skills missed it more often. Check its key and its wording.`,
  );
  if (reversed) return reversed;
  if (wilson(right / count, count).high >= LOW_SHARE || mean(expected) < 2 * LOW_SHARE) return;
  const message = `${right} of ${count} were right, where their other answers suggest ` +
    `${percent(mean(expected))}. Check its key, its tolerance and its skills.`;
  return notice("item-misfit", "warning", message);
}

function commonest(attempts: readonly FirstTry[], { identify }: FixedQuestion): FirstTry[] {
  const spellings = Map.groupBy(attempts, ({ answer }) => answer).values();
  const alike = Map.groupBy(spellings, ([{ version, answer }]) => identify(version, answer!));
  return alike.values().map((groups) => groups.flat()).reduce((a, b) =>
    b.length > a.length ? b : a
  );
}
