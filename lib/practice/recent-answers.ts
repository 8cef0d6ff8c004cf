// The answers that a session keeps, so that a later model can follow the learner anew. A state
// cannot simply be carried over: it took each item that was new at the time for a usual one.
import * as v from "valibot";
import type { Question } from "../models/learning/types.ts";
import type { Catalogue } from "./catalogue.ts";

/** In each skill. The last answer to every item is kept as well. */
const LATEST = 100;

export interface KeptAnswer {
  readonly question: Question;
  /** Whether the caller named its skills. If not, a later model's own for the item count. */
  readonly isNamed: boolean;
  readonly credit: number;
  readonly time?: number;
}

/** An answer by ids and names, which mean the same under any model. */
export interface NamedAnswer extends Omit<KeptAnswer, "question"> {
  readonly item: string;
  readonly skills: readonly string[];
}

const POSITION = /* @__PURE__ */ v.pipe(v.number(), v.integer(), v.minValue(0));

export const SAVED_ANSWERS = /* @__PURE__ */ v.pipe(
  v.object({
    skills: v.array(v.string()),
    /** An item's id, 1 if its skills were named, and those as positions in `skills`. */
    questions: v.array(v.tupleWithRest([v.string(), POSITION, POSITION], POSITION)),
    /** For each answer: a position in `questions`, its credit, and the seconds since the last time given. */
    asked: v.array(POSITION),
    credits: v.array(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
    gaps: v.array(v.nullable(v.number())),
  }),
  v.check(({ skills, questions, asked, credits, gaps }) =>
    credits.length === asked.length && gaps.length === asked.length &&
    asked.every((at) => at < questions.length) &&
    questions.every(([, , ...own]) => own.every((skill) => skill < skills.length))
  ),
);

type SavedAnswers = v.InferOutput<typeof SAVED_ANSWERS>;

export class RecentAnswers {
  #answers: KeptAnswer[] = [];
  #room = 2 * LATEST;

  add(answer: KeptAnswer): void {
    if (this.#answers.push(answer) > this.#room) this.#trim();
  }

  save(catalogue: Catalogue): SavedAnswers {
    this.#trim();
    // A file's name for a skill outlasts a renaming.
    const names = [...catalogue.model.responses.skillIds!, ...catalogue.newSkills];
    const [skills, questions] = [new Map<string, number>(), new Map<string, number>()];
    let last = 0;
    const asked = this.#answers.map(({ question, isNamed }) => {
      const own = question.skills.map((skill) => positionIn(skills, names[skill]));
      return positionIn(
        questions,
        JSON.stringify([catalogue.itemId(question.item), +isNamed, ...own]),
      );
    });
    const gaps = this.#answers.map(({ time }) => {
      if (time === undefined) return null;
      const before = last;
      return ((last = Math.round(1000 * time)) - before) / 1000;
    });
    return {
      skills: [...skills.keys()],
      questions: [...questions.keys()].map((text) => JSON.parse(text)),
      asked,
      credits: this.#answers.map(({ credit }) => credit),
      gaps,
    };
  }

  #trim(): void {
    const [items, later] = [new Set<number>(), new Map<number, number>()];
    this.#answers = this.#answers.reverse().filter(({ question: { item, skills } }) => {
      const isKept = !items.has(item) || skills.some((skill) => (later.get(skill) ?? 0) < LATEST);
      items.add(item);
      for (const skill of skills) later.set(skill, (later.get(skill) ?? 0) + 1);
      return isKept;
    }).reverse();
    this.#room = 2 * Math.max(LATEST, this.#answers.length);
  }
}

export function namedAnswers(
  { skills, questions, asked, credits, gaps }: SavedAnswers,
): NamedAnswer[] {
  let last = 0;
  return asked.map((question, at) => {
    const [item, isNamed, ...own] = questions[question];
    const gap = gaps[at];
    return {
      item,
      skills: own.map((skill) => skills[skill]),
      isNamed: isNamed === 1,
      credit: credits[at],
      time: gap === null ? undefined : (last += Math.round(1000 * gap)) / 1000,
    };
  });
}

function positionIn(known: Map<string, number>, key: string): number {
  if (!known.has(key)) known.set(key, known.size);
  return known.get(key)!;
}
