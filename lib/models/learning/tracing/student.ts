import { clamp } from "../../../statistics/clamp.ts";
import { logit } from "../../../wasm/exact-math.ts";
import { History, type Past } from "../../../wasm/tracing/history.ts";
import type { Beliefs } from "../../../wasm/tracing/live.ts";
import { type Bounded, EVEN_LEVEL, type LiveStudent, PAUSE, type Question } from "../types.ts";
import type { OpenModel } from "./open-model.ts";

const PAST_LENGTH = 5;
/** More than rounding can take from a chance's odds. */
const ROUNDING = 1 + 1e-9;

/**
 * A right answer to an easy item may tell less than one step forgets. The skill's chance is then
 * held where it was, by a factor on its odds. That lasts until the skill's next answer, and fades
 * once the pause is over. `clock` is the student's at the answer.
 */
type Hold = readonly [factor: number, clock: number];

export class TracedStudent implements LiveStudent {
  readonly #model: OpenModel;
  readonly #beliefs: Beliefs;
  readonly #history: History;
  readonly #holds: Map<number, Hold>;
  /** The skills' chances before any hold, as far as they were asked since the last answer. */
  readonly #known = new Map<number, { gap: number; chance: Bounded }>();

  constructor(
    model: OpenModel,
    beliefs = model.filter.newBeliefs(),
    history = new History(),
    holds = new Map<number, Hold>(),
  ) {
    this.#model = model;
    this.#beliefs = beliefs;
    this.#history = history;
    this.#holds = holds;
  }

  chance(question: Question, time?: number): number {
    this.#setQuestion(question, time);
    return this.#model.filter.chance();
  }

  answer(question: Question, credit: number, time?: number): number {
    const { skills } = question;
    const before = credit === 1 ? skills.map((k) => this.skillChance(k, time).estimate) : [];
    const chance = this.skim(question, credit, time);
    before.forEach((floor, k) => {
      const { estimate } = this.skillChance(skills[k]);
      if (estimate >= floor) return;
      this.#holds.set(skills[k], [
        ROUNDING * oddsOf(floor) / oddsOf(estimate),
        this.#history.clock,
      ]);
    });
    return chance;
  }

  skim(question: Question, credit: number, time?: number): number {
    const { item, skills } = question;
    const { learned, filter } = this.#model;
    const earned = learned.formerFingerprint === undefined ? credit : Math.floor(credit);
    this.#setQuestion(question, time);
    this.#history.add(item, item >= 0 && learned.remembered[item] !== 0, earned, time);
    if (this.#known.size > 0) this.#known.clear();
    if (this.#holds.size > 0) { for (const skill of skills) this.#holds.delete(skill); }
    return filter.answer(earned, this.#beliefs, skills);
  }

  level(skill: number, time?: number): Bounded {
    if (this.#model.learned.formerFingerprint !== undefined) return this.#formerLevel(skill, time);
    const { estimate, low, high } = this.skillChance(skill, time);
    return levelsOf(logit(estimate), logit(low), logit(high));
  }

  skillChance(skill: number, time?: number): Bounded {
    const [beliefs, history, { pause }] = [this.#beliefs, this.#history, this.#model];
    const gap = Math.max(history.gapTo(time), pause.gap);
    let known = this.#known.get(skill);
    if (known?.gap !== gap) {
      const moment = { beliefs, history, gap, others: pause.others };
      this.#known.set(skill, known = { gap, chance: this.#model.skillChance(moment, skill) });
    }
    const hold = this.#holds.get(skill);
    if (!hold) return known.chance;
    const left = PAUSE.seconds / Math.max(PAUSE.seconds, history.clock - hold[1] + gap);
    const held = (chance: number): number =>
      1 - 1 / (1 + oddsOf(chance) * (1 + (hold[0] - 1) * left));
    const { estimate, low, high } = known.chance;
    return { estimate: held(estimate), low: held(low), high: held(high) };
  }

  copy(): LiveStudent {
    const { answers, clock, time, items } = this.#history;
    const skills = new Map<number, Int32Array>();
    for (const [skill, belief] of this.#beliefs.skills) skills.set(skill, belief.slice());
    const beliefs = { shared: this.#beliefs.shared.slice(), skills };
    const history = new History(answers, clock, time, new Map(items));
    return new TracedStudent(this.#model, beliefs, history, new Map(this.#holds));
  }

  /** The counts, the shared belief, and then each hold, skill and item after its number. */
  save(): number[] {
    const { answers, clock, time, items } = this.#history;
    const { shared, skills } = this.#beliefs;
    const holds = this.#holds;
    return [
      ...[answers, clock, Number(Number.isFinite(time)), time || 0, holds.size, skills.size],
      ...shared,
      ...[...holds, ...skills, ...items].flatMap(([key, numbers]) => [key, ...numbers]),
    ];
  }

  static restore(model: OpenModel, saved: readonly number[]): TracedStudent {
    const { sharedWords, skillWords } = model.filter;
    let at = 0;
    const next = (length: number): number[] => saved.slice(at, at += length);
    const entries = <T>(count: number, read: () => T): Map<number, T> =>
      new Map(Array.from({ length: count }, () => [saved[at++], read()]));
    const [answers, clock, hasTime, time, holdCount, skillCount] = next(6);
    const shared = Int32Array.from(next(sharedWords));
    const holds = entries(holdCount, () => next(2) as unknown as Hold);
    const skills = entries(skillCount, () => Int32Array.from(next(skillWords)));
    const itemCount = (saved.length - at) / (1 + PAST_LENGTH);
    const items = entries(itemCount, () => next(PAST_LENGTH) as unknown as Past);
    const history = new History(answers, clock, hasTime ? time : NaN, items);
    return new TracedStudent(model, { shared, skills }, history, holds);
  }

  /** An earlier release's model keeps its scale: the log-odds of passing the skill's typical item. */
  #formerLevel(skill: number, time?: number): Bounded {
    const [beliefs, history, { scale }] = [this.#beliefs, this.#history, this.#model.learned];
    const moment = { beliefs, history, gap: history.gapTo(time), others: 0 };
    const { margin, reach } = this.#model.margin(moment, skill);
    const unit = scale[Math.min(skill, scale.length - 1)];
    return levelsOf(unit * margin, unit * (margin - reach), unit * (margin + reach));
  }

  #setQuestion({ item, skills }: Question, time?: number): void {
    const { filter, learned } = this.#model;
    filter.setStudent(this.#beliefs, skills);
    filter.setItem(this.#history, item, learned.itemRow[item] ?? 0, this.#history.gapTo(time));
  }
}

function oddsOf(chance: number): number {
  return chance / (1 - chance);
}

function levelsOf(estimate: number, low: number, high: number): Bounded {
  const level = (logOdds: number): number => EVEN_LEVEL + clamp(logOdds, -EVEN_LEVEL, EVEN_LEVEL);
  return { estimate: level(estimate), low: level(low), high: level(high) };
}
