// A teacher's questions as a bank.

import {
  type Bank,
  type BankExercise,
  type FixedQuestion,
  OTHER_MISTAKE,
  type Problem,
  type Remark,
} from "./bank.ts";
import type { Marking, QuestionKind } from "./kinds/kind.ts";
import { writeTolerance } from "./kinds/number/numbers.ts";
import { KINDS } from "./kinds/registry.ts";
import { titleTellsKey } from "./notes.ts";
import type { Answer, Field, Verdict } from "./protocol.ts";
import { distinctSkills, keysOf, type KnownAnswer, type Question, skillKey } from "./question.ts";
import { Display, NOT_TYPESET, type Typeset } from "./text/display.ts";
import { asksTheSame } from "./versions.ts";

/** A section holds the questions that have the same first skill. */
export function questionBank(id: string, name: string, exercises: readonly BankExercise[]): Bank {
  const groups = Map.groupBy(exercises, ({ skills }) => skillKey(skills[0]));
  const sections = Array.from(groups, ([skill, exercises]) => ({
    id: `${id} ${skill}`,
    title: exercises[0].skills[0],
    exercises,
  }));
  return { id, name, sections, skills: distinctSkills(exercises.flatMap(({ skills }) => skills)) };
}

/** `versions` come oldest first. */
export function questionExercise(
  id: string,
  versions: readonly Question[],
  typesetOf: (version: number) => Typeset = () => NOT_TYPESET,
): BankExercise {
  const latest = versions.at(-1)!;
  const displayOf = (version: number): Display => new Display(typesetOf(version));
  const fixed = fixedQuestion(id, versions, displayOf);
  const problemOf = (version: number, seed: number): Problem =>
    questionProblem(id, versions[version - 1], displayOf(version), seed);
  let title: string | undefined;
  return {
    id,
    get title(): string {
      return title ??= displayOf(versions.length).label(ownTitle(latest) || latest.text);
    },
    skills: latest.skills,
    version: versions.length,
    varies: false,
    fixed,
    draw(version, seed): Problem {
      const asked = problemOf(version, seed);
      const marker = fixed.markedBy(version);
      if (marker === version) return asked;
      const marking = problemOf(marker, seed);
      function grade(answer: Answer): Verdict {
        const verdict = marking.grade(answer);
        // The learner may have chosen a wrong option that has since been replaced.
        const isGone = verdict.outcome === "unreadable" && !KINDS[versions[marker - 1].kind].typed;
        return isGone ? asked.grade(answer) : verdict;
      }
      return { ...asked, grade, solution: marking.solution };
    },
    nameMistake: (mistake) => nameMistake(mistake, displayOf(versions.length)),
  };
}

export function answerText(answer: KnownAnswer): string {
  return answer.tolerance > 0 ? `${answer.text} ± ${writeTolerance(answer)}` : answer.text;
}

function fixedQuestion(
  id: string,
  versions: readonly Question[],
  displayOf: (version: number) => Display,
): FixedQuestion {
  const markers: number[] = [];
  const remarks = new Map<string, Remark>();
  const given = (stored: string): string => JSON.parse(stored).answer;
  const kindOf = (version: number): QuestionKind => KINDS[versions[version - 1].kind];
  const markedBy = (version: number): number =>
    markers[version] ??= 1 +
      versions.findLastIndex((one, at) => at < version || asksTheSame(versions[version - 1], one));
  return {
    typed: kindOf(versions.length).typed,
    markedBy,
    remark(version, answer): Remark | undefined {
      const marker = markedBy(version);
      if (marker === version) return undefined;
      const key = `${marker} ${answer}`;
      if (!remarks.has(key)) {
        remarks.set(key, remarkOf(id, kindOf(marker).mark(versions[marker - 1], given(answer))));
      }
      return remarks.get(key);
    },
    wording: (version) => displayOf(version).line(versions[version - 1].text),
    describe: (version, answer) =>
      kindOf(version).describe(versions[version - 1], given(answer), displayOf(version)),
    identify: (version, answer) => kindOf(version).identify(given(answer)),
  };
}

/** Empty unless it says more than the text's start does, and less than the key. */
function ownTitle(question: Question): string {
  return question.text.startsWith(question.title) || titleTellsKey(question) ? "" : question.title;
}

function questionProblem(id: string, question: Question, display: Display, seed: number): Problem {
  const { passage, text, answers, hints, solution } = question;
  const kind = KINDS[question.kind];
  const field = (): Field => ({
    name: "answer",
    label: "Your answer",
    ...kind.field(question, display, seed),
  });
  return {
    prompt: () => ({
      exercise: id,
      title: display.label(ownTitle(question)) || kind.label,
      ...passage && { passage: display.html(passage) },
      paragraphs: [display.html(text)],
      fields: [field()],
      hintCount: hints.length,
    }),
    grade({ answer = "" }): Verdict {
      const marking = kind.mark(question, answer.trim());
      if ("unreadable" in marking) {
        return { outcome: "unreadable", problems: { answer: marking.unreadable } };
      }
      const own = marking.known.map(({ feedback }) => feedback).filter(Boolean).join("\n");
      if (marking.right) return { outcome: "correct", feedback: display.html(own) };
      const mistake = remarkOf(id, marking).mistake!;
      return {
        outcome: "wrong",
        feedback: display.html(own || marking.reason || question.feedback),
        mistake: { id: mistake, label: nameMistake(mistake, display) },
      };
    },
    hint: (index) => index in hints ? display.html(hints[index]) : undefined,
    solution(): ReturnType<Problem["solution"]> {
      const keys = keysOf(question).map((key) => display.html(answerText(key)));
      const answer = `The answer: ${keys.join(field().several ? ", and " : ", or ")}`;
      return {
        steps: [answer, display.html(solution)].filter(Boolean),
        answer: { answer: kind.keyAnswer(question) },
      };
    },
    wrongAnswers: () =>
      answers.filter(({ right }) => !right).map((wrong) => ({
        answer: kind.keyAnswer({ ...question, answers: [{ ...wrong, right: true }] }),
      })),
  };
}

/**
 * A mistake's id holds the answer itself, so that no edit changes what it meant. A stored answer
 * that a mended key cannot read is not that key.
 */
function remarkOf(id: string, marking: Marking): Remark {
  const { right, known: [known] } = "unreadable" in marking ? { right: false, known: [] } : marking;
  return { correct: right, mistake: right ? null : known ? `${id}: ${known.text}` : OTHER_MISTAKE };
}

function nameMistake(id: string, display: Display): string {
  if (id === OTHER_MISTAKE) return "Unrecognised mistake";
  return `Answered “${display.label(id.slice(id.indexOf(": ") + 2))}”`;
}
