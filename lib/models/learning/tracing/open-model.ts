// A tracing model laid out in the core, and how a student's beliefs become a chance in a skill.
import { Z_90 } from "../../../statistics/intervals.ts";
import { History } from "../../../wasm/tracing/history.ts";
import { type Beliefs, LiveFilter, MET } from "../../../wasm/tracing/live.ts";
import { widthOf } from "../../../wasm/tracing/rows.ts";
import { type Bounded, PAUSE, type Question } from "../types.ts";
import { type FirstMeeting, firstMeeting } from "./first-meeting.ts";
import type { TracingParameters } from "./parameters.ts";
import { questionsOf } from "./skill-items.ts";

/** Stands for a skill's typical item, which no student has met. */
const TYPICAL = -1;

/** A student at some point after their last answer. */
export interface Moment {
  readonly beliefs: Beliefs;
  readonly history: History;
  /** The seconds and the other answers that have come since. */
  readonly gap: number;
  readonly others: number;
}

export class OpenModel {
  readonly learned: TracingParameters;
  readonly filter: LiveFilter;
  readonly meeting: FirstMeeting;
  /** The pause after which a skill's chance is taken. */
  readonly pause: Pick<Moment, "gap" | "others">;
  readonly #firstTypical: number;
  /** For each row of `skills`: a newcomer's lasting variance from the skill's own factors. */
  readonly #newcomers: readonly number[];
  #questions?: readonly (readonly Question[])[];
  /** For each skill, whether the filter has noted its items. */
  readonly #isNoted: boolean[] = [];

  constructor(learned: TracingParameters) {
    this.learned = learned;
    this.filter = new LiveFilter(learned);
    this.meeting = firstMeeting(learned);
    this.pause = learned.timed
      ? { gap: PAUSE.seconds, others: 1 }
      : { gap: 0, others: PAUSE.answers };
    this.#firstTypical = learned.items.length / widthOf("items", learned.factors) -
      learned.scale.length;
    const start = { beliefs: this.filter.newBeliefs(), history: new History(), gap: 0, others: 0 };
    this.#newcomers = Array.from(learned.scale, (_, skill) => this.#typical(start, skill).own);
  }

  /** The mean of the chances that the student would have on the skill's items. */
  skillChance(moment: Moment, skill: number): Bounded {
    const { filter, learned } = this;
    const { beliefs, history, gap, others } = moment;
    const row = this.#rowOf(skill);
    const questions = this.#questionsIn(skill);
    const { reach } = this.margin(moment, skill);
    const fleeting = learned.ownFleeting[row] + learned.sharedFleeting[row];
    if (questions.length === 0) filter.addToSkill(reach, fleeting);
    let unmet = 0, met = 0;
    for (let at = 0; at < questions.length; at++) {
      const { item, skills } = questions[at];
      if (skills.length > 1) continue;
      if (history.items.has(item)) {
        filter.setItem(history, item, learned.itemRow[item], gap);
        filter.noteItem(MET, met++);
      } else unmet |= 1 << at;
    }
    filter.addNoted(row, unmet, reach, fleeting);
    filter.addNoted(MET, (1 << met) - 1, reach, fleeting);
    for (const { item, skills } of questions) {
      if (skills.length === 1) continue;
      filter.setStudent(beliefs, skills, others);
      filter.setItem(history, item, learned.itemRow[item], gap);
      filter.addToSkill(reach, fleeting);
    }
    return filter.skillChance();
  }

  /**
   * θ − β on the skill's typical item, and how far its 90% interval reaches on each side.
   *
   * Answers tell of the sum of the two beliefs, so their errors come to cancel. Given the shared
   * factors, the skill's own would move against them by the share of their variance that is
   * explained. That leaves Var θ = own + (own / a newcomer's own)² · shared.
   */
  margin(moment: Moment, skill: number): { margin: number; reach: number } {
    const { margin, shared, own } = this.#typical(moment, skill);
    const atFirst = this.#newcomers[this.#rowOf(skill)];
    const unexplained = own < atFirst ? own / atFirst : 1;
    return { margin, reach: Z_90 * Math.sqrt(own + unexplained * unexplained * shared) };
  }

  #questionsIn(skill: number): readonly Question[] {
    const { filter, learned } = this;
    const questions = (this.#questions ??= questionsOf(learned.skillItems))[skill] ?? [];
    if (this.#isNoted[skill] || questions.length === 0) return questions;
    this.#isNoted[skill] = true;
    filter.setStudent(filter.newBeliefs(), [skill]);
    questions.forEach(({ item }, at) => {
      filter.setItem(new History(), item, learned.itemRow[item], 0);
      filter.noteItem(skill, at);
    });
    return questions;
  }

  /** Leaves the typical item set in the filter. The variances are the lasting ones. */
  #typical({ beliefs, history, gap, others }: Moment, skill: number) {
    const { filter, learned } = this;
    const row = this.#rowOf(skill);
    filter.setStudent(beliefs, [skill], others);
    filter.setItem(history, TYPICAL, this.#firstTypical + row, gap);
    const found = filter.margin();
    found.own = Math.max(0, found.own - learned.ownFleeting[row]);
    found.shared = Math.max(0, found.shared - learned.sharedFleeting[row]);
    return found;
  }

  #rowOf(skill: number): number {
    return Math.min(skill >>> 0, this.learned.scale.length - 1);
  }
}
