import CRC32 from "crc-32";
import * as v from "valibot";
import { secondsOf, type Time } from "../attempts/seconds.ts";
import { positionsIn } from "../attempts/views/records.ts";
import { withMastery } from "../models/learning/mastery.ts";
import { type Progress, type SkillState, skillStates } from "../models/learning/progress.ts";
import { creditAt, questionAt, sequencesOf } from "../models/learning/sequences.ts";
import {
  asLearning,
  isSavedUnder,
  newProgress,
  restoreStudent,
  saveStudent,
} from "../models/learning/students.ts";
import type { Bounded } from "../models/learning/types.ts";
import { findStudent } from "../models/lookup.ts";
import { memoised } from "../models/memoised.ts";
import { clampChance } from "../models/metrics.ts";
import type { LearningModel, SkillModel } from "../models/model.ts";
import { InputError } from "../text/errors.ts";
import { creditOf } from "./answers.ts";
import { Catalogue, skillNames } from "./catalogue.ts";
import { nextToLearn } from "./next-to-learn.ts";
import { type KeptAnswer, namedAnswers, RecentAnswers, SAVED_ANSWERS } from "./recent-answers.ts";
import type { NextOptions, Suggestion } from "./suggestion.ts";

export interface Asking {
  /** Where absent, or before the last answer's, no time has passed. */
  readonly time?: Time;
  /** In place of the item's usual skills. A new item needs them, and they may be new too. */
  readonly skills?: readonly string[];
}

export interface SessionOptions {
  /** The chance from which a skill is mastered, in place of the model's. */
  readonly mastery?: number;
}

export interface SkillProgress {
  readonly skill: string;
  /** It rises with the skill from 0 to 20, and has a 90% interval if the model gives them. */
  readonly level: Bounded;
  /** The share of the skill's items that they would get right after a pause of an hour. */
  readonly chance: Bounded;
  /** Mastery is a chance of 85%, unless another is set. `fading` was mastered, and is due for review. */
  readonly state: SkillState["state"] | "untried";
}

const VERSION = 2;
const NUMBERS = /* @__PURE__ */ v.array(v.pipe(v.number(), v.integer(), v.minValue(0)));
const SAVED = /* @__PURE__ */ v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.number(),
    student: v.unknown(),
    /** From the least recent to the most. */
    asked: NUMBERS,
    practised: NUMBERS,
    mastered: NUMBERS,
    newItems: v.array(v.string()),
    // The rest came with version 2.
    newSkills: v.optional(v.array(v.string()), []),
    method: v.optional(v.string()),
    /** A checksum of the ids that the numbers above stand for. */
    ids: v.optional(v.number()),
    answers: v.optional(SAVED_ANSWERS),
    /** Whether `answers` reach back to the start, which they do not if that was in version 1. */
    isWhole: v.optional(v.boolean(), false),
  }),
);

type Saved = v.InferOutput<typeof SAVED>;

/** One student under a model of learning. An answer takes the same time whatever came before it. */
export class LearningSession {
  readonly #model: LearningModel;
  readonly #catalogue: Catalogue;
  readonly #recent = new RecentAnswers();
  #progress: Progress;
  #isWhole = true;

  /** A student who has answered nothing. */
  constructor(model: SkillModel, { mastery }: SessionOptions = {}) {
    this.#model = asLearning(model);
    this.#catalogue = new Catalogue(this.#model);
    this.#progress = newProgress(withMastery(this.#model, mastery));
  }

  /** One of the model's own students, after all the answers that it was fitted on. */
  static of(model: SkillModel, student: string, options?: SessionOptions): LearningSession {
    const session = new LearningSession(model, options);
    const who = findStudent(model, student);
    const log = sequencesOf(session.#model);
    for (let at = log.first[who]; at < log.first[who + 1]; at++) {
      const isNamed = log.skillSet[at] !== log.usualSet[log.item[at]];
      const [question, credit] = [questionAt(log, at), creditAt(log, at)];
      session.#take({ question, isNamed, credit, time: log.time?.[at] });
    }
    return session;
  }

  /** Takes what `save` gave, under the same model or under a later one of the same method. */
  static restore(model: SkillModel, saved: string, options?: SessionOptions): LearningSession {
    const session = new LearningSession(model, options);
    const { success, output } = v.safeParse(SAVED, saved);
    const { version } = Object(output);
    if (version > VERSION) {
      throw new InputError(
        `The saved session has version ${version}, which needs a newer Skillspace.`,
      );
    }
    if (!success) throw new InputError("This is not a saved session, or it is damaged.");
    const { student, ids = idsOf(session.#model) } = output;
    const isSame = isSavedUnder(session.#model, student) && ids === idsOf(session.#model);
    if (isSame) session.#resume(output, options);
    else checkLater(session.#model, output);
    for (const { item, skills, ...answer } of output.answers ? namedAnswers(output.answers) : []) {
      const isUsual = !answer.isNamed && positionsIn(model.responses.itemIds, [item])[0] >= 0;
      const question = session.#catalogue.add(item, isUsual ? [] : skills);
      if (isSame) session.#recent.add({ ...answer, question });
      else session.#take({ ...answer, question });
    }
    return session;
  }

  /** Takes in the next answer, or its share of the marks, and returns the chance that it had. */
  answer(item: string, correct: boolean | number, { time, skills }: Asking = {}): number {
    const [credit, seconds, names] = [creditOf(correct), secondsOf(time), skillNames(skills)];
    const question = this.#catalogue.add(String(item), names);
    return clampChance(this.#take({ question, isNamed: names.length > 0, credit, time: seconds }));
  }

  /** The chance of a right answer, were the item asked next. */
  chance(item: string, { time, skills }: Asking = {}): number {
    const question = this.#catalogue.question(String(item), skillNames(skills));
    return clampChance(this.#progress.student.chance(question, secondsOf(time)));
  }

  /** Each skill after the last answer, or as it will probably be at `time` without practice. */
  skills(time?: Time): SkillProgress[] {
    const { student, practised } = this.#progress;
    const [names, seconds] = [this.#catalogue.skills, secondsOf(time)];
    return skillStates(this.#progress, [...names.keys()], seconds).map((
      { skill, chance, state },
    ) => ({
      skill: names[skill],
      level: student.level(skill, seconds),
      chance,
      state: practised.has(skill) ? state : "untried",
    }));
  }

  /** The best items to ask, best first. They may repeat unless `repeat` is false. */
  next(options: NextOptions = {}): Suggestion[] {
    return nextToLearn(this.#catalogue.copy(), this.#progress, options);
  }

  /** JSON text. It grows with the skills and items that were met, and not with the answers. */
  save(): string {
    const { student, lastAsked, practised, mastered } = this.#progress;
    const saved: Saved = {
      version: VERSION,
      student: saveStudent(this.#model, student),
      asked: [...lastAsked].sort((a, b) => a[1] - b[1]).map(([item]) => item),
      practised: [...practised],
      mastered: [...mastered],
      newItems: this.#catalogue.newItems,
      newSkills: this.#catalogue.newSkills,
      method: this.#model.method,
      ids: idsOf(this.#model),
      answers: this.#recent.save(this.#catalogue),
      isWhole: this.#isWhole,
    };
    return JSON.stringify(saved);
  }

  #take(answer: KeptAnswer): number {
    const chance = this.#progress.answer(answer.question, answer.credit, answer.time);
    this.#recent.add(answer);
    return chance;
  }

  #resume(saved: Saved, { mastery }: SessionOptions = {}): void {
    const student = restoreStudent(this.#model, saved.student);
    const progress = this.#progress = newProgress(withMastery(this.#model, mastery), student);
    for (const item of saved.asked) progress.lastAsked.set(item, progress.answers++);
    for (const skill of saved.practised) progress.practised.add(skill);
    for (const skill of saved.mastered) progress.mastered.add(skill);
    this.#catalogue.reserve(saved.newItems, saved.newSkills);
    this.#isWhole = saved.isWhole;
  }
}

const idsOf = /* @__PURE__ */ memoised(({ responses }: LearningModel): number =>
  CRC32.str(JSON.stringify([responses.itemIds, responses.skillIds])) >>> 0
);

/** Refuses a model that cannot take over a session which another model saved. */
function checkLater(model: LearningModel, { method, answers, isWhole }: Saved): void {
  const refuse = (cause: string): never => {
    throw new InputError(`The session was saved under another model, ${cause}.`);
  };
  if (!answers || !isWhole) {
    return refuse("and began in a release that kept no answers. Give the student's answers again");
  }
  if (method !== model.method) refuse(`of the method ${method} and not ${model.method}`);
  const catalogue = new Catalogue(model);
  const items = positionsIn(model.responses.itemIds, answers.questions.map(([id]) => id));
  const isRelated = answers.asked.length === 0 || items.some((item) => item >= 0) ||
    answers.skills.some((name) => catalogue.skillOf(name) !== undefined);
  if (!isRelated) refuse("and this one knows none of its items or skills");
}
