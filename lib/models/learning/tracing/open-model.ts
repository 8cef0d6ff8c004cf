// A tracing model laid out in the core, and how a student's beliefs become a level and a chance.
import { clamp } from "../../../statistics/clamp.ts";
import { Z_90 } from "../../../statistics/intervals.ts";
import { type Beliefs, Desk } from "../../../wasm/tracing/desk.ts";
import { History } from "../../../wasm/tracing/history.ts";
import { widthOf } from "../../../wasm/tracing/rows.ts";
import { EVEN_LEVEL } from "../types.ts";
import { type FirstMeeting, firstMeeting } from "./first-meeting.ts";
import { CURVE_LEVELS, type TracingParameters } from "./parameters.ts";

/** Beyond odds of 22,000 to 1, answers cannot tell levels apart. */
export const TOP_LEVEL = 2 * EVEN_LEVEL;
/** On the ends of a 90% interval, this weight and the rest in the middle match a normal's variance. */
const END_WEIGHT = 1 / (2 * Z_90 * Z_90);
/** No student has met it. */
const TYPICAL = -1;

/** A level that may lie off the scale, and how far its 90% interval reaches on each side. */
export interface Standing {
  readonly level: number;
  readonly reach: number;
}

export class OpenModel {
  readonly learned: TracingParameters;
  readonly desk: Desk;
  readonly meeting: FirstMeeting;
  /** For each row of `skills`. */
  readonly newcomers: readonly { shared: number; own: number }[];
  readonly #firstTypical: number;

  constructor(learned: TracingParameters) {
    this.learned = learned;
    this.desk = new Desk(learned);
    this.meeting = firstMeeting(learned);
    this.#firstTypical = learned.items.length / widthOf("items", learned.factors) -
      learned.scale.length;
    const [beliefs, history] = [this.desk.newBeliefs(), new History()];
    this.newcomers = Array.from(learned.scale, (_, skill) => this.#read(beliefs, history, skill));
  }

  /**
   * Answers tell of the sum of the two beliefs, so their errors come to cancel. Given the shared
   * factors, the skill's own would move against them by the share of their variance that is
   * explained. That leaves Var θ = own + (own / a newcomer's own)² · shared.
   */
  standing(beliefs: Beliefs, history: History, skill: number, time?: number): Standing {
    const { margin, shared, own } = this.#read(beliefs, history, skill, time);
    const row = this.#rowOf(skill);
    const unexplained = own < this.newcomers[row].own ? own / this.newcomers[row].own : 1;
    const scale = this.learned.scale[row];
    return {
      level: EVEN_LEVEL + scale * margin,
      reach: Z_90 * scale * Math.sqrt(own + unexplained * unexplained * shared),
    };
  }

  /** The mean chance on the skill's items, for a student who is surely at `level`. */
  chanceAt(skill: number, level: number): number {
    const { curves } = this.learned;
    const place = 2 * clamp(level, 0, TOP_LEVEL);
    const below = Math.min(Math.floor(place), CURVE_LEVELS - 2);
    const at = this.#rowOf(skill) * CURVE_LEVELS + below;
    return curves[at] + (curves[at + 1] - curves[at]) * (place - below);
  }

  /** The same, averaged over where the level may be. */
  meanChance(skill: number, level: number, reach: number): number {
    const ends = this.chanceAt(skill, level - reach) + this.chanceAt(skill, level + reach);
    return END_WEIGHT * ends + (1 - 2 * END_WEIGHT) * this.chanceAt(skill, level);
  }

  /** θ − β on the skill's typical item, and its lasting variance from each of the two beliefs. */
  #read(beliefs: Beliefs, history: History, skill: number, time?: number) {
    const { desk, learned } = this;
    const row = this.#rowOf(skill);
    desk.seat(beliefs, [skill]);
    desk.pose(history, TYPICAL, this.#firstTypical + row, time);
    desk.chance();
    return {
      margin: desk.results[0],
      own: Math.max(0, desk.results[1] - learned.ownFleeting[row]),
      shared: Math.max(0, desk.results[2] - learned.sharedFleeting[row]),
    };
  }

  #rowOf(skill: number): number {
    return Math.min(skill >>> 0, this.learned.scale.length - 1);
  }
}
