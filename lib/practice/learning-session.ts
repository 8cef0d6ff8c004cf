import * as v from "valibot";
import { positionsIn } from "../attempts/views/records.ts";
import { type Progress, type SkillState, skillStates } from "../models/learning/progress.ts";
import { sequencesOf } from "../models/learning/sequences.ts";
import {
  asLearning,
  newProgress,
  questionOf,
  restoreStudent,
  saveStudent,
} from "../models/learning/students.ts";
import type { Bounded, Question } from "../models/learning/types.ts";
import { findSkill, findStudent } from "../models/lookup.ts";
import { clampChance } from "../models/metrics.ts";
import type { LearningModel, SkillModel } from "../models/model.ts";
import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";
import { creditOf } from "./answers.ts";
import { nextToLearn, secondsOf } from "./next-to-learn.ts";
import type { NextOptions, Suggestion, Time } from "./suggestion.ts";

export interface Asking {
  /** Where absent, or before the last answer's, no time has passed. */
  readonly time?: Time;
  /** In place of the item's usual skills. An item that is new to the model needs them. */
  readonly skills?: readonly string[];
}

export interface SkillProgress {
  readonly skill: string;
  /** 10 plus the log-odds of that chance, with its 90% interval if the model has them. */
  readonly level: Bounded;
  /** The share of the skill's items that they would get right after a pause of an hour. */
  readonly chance: Bounded;
  /** Mastery is a chance of 85%, unless the model names another. `fading` was mastered, and is due for review. */
  readonly state: SkillState["state"] | "untried";
}

const VERSION = 1;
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
  }),
);

/** One student under a model of learning. An answer takes the same time whatever came before it. */
export class LearningSession {
  readonly #model: LearningModel;
  #progress: Progress;
  /** Items that the model does not know, numbered on from its own. */
  readonly #newItems = new Map<string, number>();

  /** A student who has answered nothing. */
  constructor(model: SkillModel) {
    this.#model = asLearning(model);
    this.#progress = newProgress(this.#model);
  }

  /** One of the model's own students, after all the answers that it was fitted on. */
  static of(model: SkillModel, student: string): LearningSession {
    const session = new LearningSession(model);
    session.#progress.follow(sequencesOf(session.#model), findStudent(model, student));
    return session;
  }

  /** Takes what `save` gave under the same model. */
  static restore(model: SkillModel, saved: string): LearningSession {
    const session = new LearningSession(model);
    const { success, output } = v.safeParse(SAVED, saved);
    const { version } = Object(output);
    if (version > VERSION) {
      throw new InputError(
        `The saved session has version ${version}, which needs a newer Skillspace.`,
      );
    }
    if (!success) throw new InputError("This is not a saved session, or it is damaged.");
    const progress = session.#progress = newProgress(
      session.#model,
      restoreStudent(session.#model, output.student),
    );
    for (const item of output.asked) progress.lastAsked.set(item, progress.answers++);
    for (const skill of output.practised) progress.practised.add(skill);
    for (const skill of output.mastered) progress.mastered.add(skill);
    for (const id of output.newItems) session.#newItems.set(id, session.#numberOf(id));
    return session;
  }

  /** Takes in the next answer, or the share of its marks, and returns the chance that it had. */
  answer(item: string, correct: boolean | number, { time, skills }: Asking = {}): number {
    const question = this.#question(item, skills);
    const chance = this.#progress.answer(question, creditOf(correct), secondsOf(time));
    if (question.item >= this.#model.responses.itemIds.length) {
      this.#newItems.set(String(item), question.item);
    }
    return clampChance(chance);
  }

  /** The chance of a right answer, were the item asked next. */
  chance(item: string, { time, skills }: Asking = {}): number {
    return clampChance(
      this.#progress.student.chance(this.#question(item, skills), secondsOf(time)),
    );
  }

  /** Each skill just after the last answer, or as it will probably be at `time` without practice. */
  skills(time?: Time): SkillProgress[] {
    const { student, practised } = this.#progress;
    const [names, seconds] = [this.#model.skills, secondsOf(time)];
    return skillStates(this.#progress, [...names.keys()], seconds).map((
      { skill, chance, state },
    ) => ({
      skill: names[skill],
      level: student.level(skill, seconds),
      chance,
      state: practised.has(skill) ? state : "untried",
    }));
  }

  /** The best of the model's items to ask, best first. They may repeat unless `repeat` is false. */
  next(options: NextOptions = {}): Suggestion[] {
    return nextToLearn(this.#model, this.#progress, options);
  }

  /** JSON text. It grows with the skills and items that were met, and not with the answers. */
  save(): string {
    const { student, lastAsked, practised, mastered } = this.#progress;
    return JSON.stringify({
      version: VERSION,
      student: saveStudent(this.#model, student),
      asked: [...lastAsked].sort((a, b) => a[1] - b[1]).map(([item]) => item),
      practised: [...practised],
      mastered: [...mastered],
      newItems: [...this.#newItems.keys()],
    });
  }

  #question(id: string, names: readonly string[] = []): Question {
    const model = this.#model;
    const item = this.#numberOf(String(id));
    if (names.length > 0) {
      const skills = new Set(names.map((name) => findSkill(model, name)));
      return { item, skills: [...skills].sort((a, b) => a - b) };
    }
    if (item < model.responses.itemIds.length) return questionOf(model, item);
    if (model.skills.length === 1) return { item, skills: [0] };
    throw new InputError(
      `The model has no item ${quoted(String(id))}. For a new item, name its skills.`,
    );
  }

  #numberOf(id: string): number {
    const { itemIds } = this.#model.responses;
    const [known] = positionsIn(itemIds, [id]);
    return known >= 0 ? known : this.#newItems.get(id) ?? itemIds.length + this.#newItems.size;
  }
}
