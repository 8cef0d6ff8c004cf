import { clamp } from "../../../statistics/clamp.ts";
import type { Beliefs } from "../../../wasm/tracing/desk.ts";
import { History, type Past } from "../../../wasm/tracing/history.ts";
import type { Bounded, LiveStudent, Question } from "../types.ts";
import { type OpenModel, type Standing, TOP_LEVEL } from "./open-model.ts";

const PAST_LENGTH = 5;
/** More than rounding can take from a level. */
const LEAST_LIFT = 1e-6;

/**
 * A right answer may tell less than one step forgets. The level that is reported is then held
 * where it was, by a lift that goes with the next answer or within minutes. No prediction uses it.
 */
type Lift = readonly [skill: number, lift: number];

export class TracedStudent implements LiveStudent {
  readonly #model: OpenModel;
  readonly #beliefs: Beliefs;
  readonly #history: History;
  #lifts: readonly Lift[];

  constructor(
    model: OpenModel,
    beliefs = model.desk.newBeliefs(),
    history = new History(),
    lifts: readonly Lift[] = [],
  ) {
    this.#model = model;
    this.#beliefs = beliefs;
    this.#history = history;
    this.#lifts = lifts;
  }

  chance(question: Question, time?: number): number {
    this.#pose(question, time);
    return this.#model.desk.chance();
  }

  answer(question: Question, correct: number, time?: number): number {
    const { skills } = question;
    const floors = correct ? skills.map((skill) => this.#standing(skill, time)) : [];
    const chance = this.skim(question, correct, time);
    this.#lifts = floors.map((floor, k) => [skills[k], this.#liftTo(floor, skills[k])]);
    return chance;
  }

  skim(question: Question, correct: number, time?: number): number {
    const { item, skills } = question;
    const outcome = correct ? 1 : 0;
    this.#pose(question, time);
    this.#history.add(item, item >= 0 && this.#model.learned.remembered[item] !== 0, outcome, time);
    return this.#model.desk.answer(outcome, this.#beliefs, skills);
  }

  level(skill: number, time?: number): Bounded {
    const { level, reach } = this.#standing(skill, time);
    return {
      estimate: clamp(level, 0, TOP_LEVEL),
      low: clamp(level - reach, 0, TOP_LEVEL),
      high: clamp(level + reach, 0, TOP_LEVEL),
    };
  }

  skillChance(skill: number, time?: number): Bounded {
    const { level, reach } = this.#standing(skill, time);
    const [low, high] = [level - reach, level + reach].map((end) =>
      this.#model.chanceAt(skill, end)
    );
    return { estimate: clamp(this.#model.meanChance(skill, level, reach), low, high), low, high };
  }

  copy(): LiveStudent {
    const { answers, clock, time, items } = this.#history;
    const skills = new Map<number, Uint32Array>();
    for (const [skill, belief] of this.#beliefs.skills) skills.set(skill, belief.slice());
    const beliefs = { shared: this.#beliefs.shared.slice(), skills };
    const history = new History(answers, clock, time, new Map(items));
    return new TracedStudent(this.#model, beliefs, history, this.#lifts);
  }

  /** The counts, the lifts, the shared belief, each skill with its belief, and each item with its past. */
  save(): number[] {
    const { answers, clock, time, items } = this.#history;
    const { shared, skills } = this.#beliefs;
    return [
      ...[
        answers,
        clock,
        Number(Number.isFinite(time)),
        time || 0,
        this.#lifts.length,
        skills.size,
      ],
      ...this.#lifts.flat(),
      ...shared,
      ...[...skills, ...items].flatMap(([key, numbers]) => [key, ...numbers]),
    ];
  }

  static restore(model: OpenModel, saved: readonly number[]): TracedStudent {
    const { sharedWords, skillWords } = model.desk;
    let at = 0;
    const next = (length: number): number[] => saved.slice(at, at += length);
    const [answers, clock, hasTime, time, liftCount, skillCount] = next(6);
    const lifts = Array.from({ length: liftCount }, () => next(2) as unknown as Lift);
    const beliefs = { shared: Uint32Array.from(next(sharedWords)), skills: new Map() };
    const history = new History(answers, clock, hasTime ? time : NaN);
    for (let count = 0; at < saved.length; count++) {
      const [key] = next(1);
      if (count < skillCount) beliefs.skills.set(key, Uint32Array.from(next(skillWords)));
      else history.items.set(key, next(PAST_LENGTH) as unknown as Past);
    }
    return new TracedStudent(model, beliefs, history, lifts);
  }

  #pose({ item, skills }: Question, time?: number): void {
    const { desk, learned } = this.#model;
    desk.seat(this.#beliefs, skills);
    desk.pose(this.#history, item, learned.itemRow[item] ?? 0, time);
  }

  #standing(skill: number, time?: number): Standing {
    const standing = this.#model.standing(this.#beliefs, this.#history, skill, time);
    const lift = this.#lifts.find((entry) => entry[0] === skill)?.[1];
    if (!lift) return standing;
    const minutes = this.#history.gapTo(time) / 60;
    return { level: standing.level + lift / (1 + minutes), reach: standing.reach };
  }

  /** What keeps both the level and the chance from falling below `floor`'s. */
  #liftTo(floor: Standing, skill: number): number {
    const model = this.#model;
    const { level, reach } = model.standing(this.#beliefs, this.#history, skill);
    const least = model.meanChance(skill, floor.level, floor.reach);
    let lift = level < floor.level ? floor.level - level + LEAST_LIFT : 0;
    for (let more = LEAST_LIFT; more < TOP_LEVEL; more *= 2) {
      if (model.meanChance(skill, level + lift, reach) >= least) break;
      lift += more;
    }
    return lift;
  }
}
