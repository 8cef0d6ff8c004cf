// Runs assembly/tracing/live.ts. Students live outside the core, and one filter serves them all.
import { InputError } from "../../text/errors.ts";
import { Core } from "../core.ts";
import { ANSWER_BYTES, FIELD, FULL_CREDIT, type History } from "./history.ts";
import { layOutModel, rowAddress, type Rows, type Tables } from "./rows.ts";

interface Kernels {
  beliefBytes(factors: number): number;
  skillBeliefBytes(): number;
  stepBytes(factors: number, mostSkills: number): number;
  refreshMotion(model: number): void;
  askLive(live: number, isAnswered: number): number;
  addToSkill(live: number, reach: number, fleeting: number): void;
  itemsBytes(factors: number): number;
  noteItem(live: number, list: number, index: number): void;
  addNoted(live: number, list: number, chosen: number, reach: number, fleeting: number): void;
  finishSkill(live: number): void;
}

/** The most items that can be noted for each skill. */
export const MOST_NOTED = 16;
/** In place of a skill, names a list for the items that one student has met. */
export const MET = -1;
/** In one question, besides the model's own. */
const MOST_NEW_SKILLS = 64;
/** In the `Live` struct, by words: its length, where its two sets of results begin, and its last field. */
const [LIVE_WORDS, MARGIN, ESTIMATE, SPARE_STEP] = [20, 4, 16, 19];
/** The word of a belief that counts the student's answers. */
const ANSWERS = 1;

/** A student's beliefs as the core's words: the shared one, and one for each skill met. */
export interface Beliefs {
  readonly shared: Int32Array;
  readonly skills: Map<number, Int32Array>;
}

/** Any skill from the last row of `skills` on takes that row. */
export class LiveFilter {
  readonly sharedWords: number;
  readonly skillWords: number;
  readonly #kernels: Kernels;
  readonly #memory: DataView;
  readonly #struct: number;
  readonly #results: Float32Array;
  readonly #skills: Rows;
  readonly #answer: number;
  readonly #student: Int32Array;
  readonly #list: Uint32Array;
  /** Where the first skill's noted items lie, after `MET`, and the size of each list. */
  readonly #noted: number;
  readonly #notedBytes: number;
  /** How many other answers come before the question. */
  #others = 0;

  constructor(tables: Tables) {
    const core = new Core<Kernels>();
    const { beliefBytes, skillBeliefBytes, stepBytes, itemsBytes } = this.#kernels = core.kernels;
    const { struct, rows } = layOutModel(core, tables);
    this.#skills = rows.skills;
    this.sharedWords = beliefBytes(tables.factors) / 4;
    this.skillWords = skillBeliefBytes() / 4;
    const capacity = rows.skills.count + MOST_NEW_SKILLS;
    const student = core.allocate(Int32Array, this.sharedWords + capacity * this.skillWords);
    const list = core.allocate(Uint32Array, 1 + 2 * capacity);
    const step = core.room(stepBytes(tables.factors, capacity));
    this.#answer = core.room(ANSWER_BYTES).pointer;
    this.#notedBytes = MOST_NOTED / 4 * itemsBytes(tables.factors);
    this.#noted = core.room((rows.skills.count + 1) * this.#notedBytes).pointer + this.#notedBytes;
    const spareStep = core.room(stepBytes(tables.factors, 1));
    const live = core.allocate(Uint32Array, LIVE_WORDS);
    live.view().set([struct, student.pointer, this.#answer, step.pointer]);
    live.view()[SPARE_STEP] = spareStep.pointer;
    this.#struct = live.pointer;
    // Nothing more is allocated, so these views last.
    [this.#student, this.#list] = [student.view(), list.view()];
    this.#results = new Float32Array(core.memory.buffer, live.pointer, LIVE_WORDS);
    this.#memory = new DataView(core.memory.buffer);
    this.#memory.setUint32(this.#answer + FIELD.skills, list.pointer, true);
  }

  newBeliefs(): Beliefs {
    const shared = new Int32Array(this.sharedWords);
    // Its owner, which a skill that was never met lacks.
    shared[0] = 1;
    return { shared, skills: new Map() };
  }

  /** Copies in a student, with the skills of a question that comes after some `others`. */
  setStudent(beliefs: Beliefs, skills: readonly number[], others = 0): void {
    const student = this.#student;
    const list = this.#list;
    if (skills.length === 0 || 2 * skills.length > list.length) {
      throw new InputError(
        `A question needs 1 to ${list.length >> 1} skills, not ${skills.length}.`,
      );
    }
    student.set(beliefs.shared);
    student[ANSWERS] += this.#others = others;
    list[0] = skills.length;
    for (let k = 0; k < skills.length; k++) {
      const place = this.sharedWords + k * this.skillWords;
      list[1 + 2 * k] = rowAddress(this.#skills, Math.min(skills[k] >>> 0, this.#skills.count - 1));
      list[2 + 2 * k] = 4 * place;
      const belief = beliefs.skills.get(skills[k]);
      if (belief) student.set(belief, place);
      else student[place] = 0;
    }
  }

  /** The item is asked `gap` seconds after the last answer. */
  setItem(history: History, item: number, itemRow: number, gap: number): void {
    this.#memory.setUint32(this.#answer + FIELD.item, itemRow, true);
    history.describe(this.#memory, this.#answer, item, gap, this.#others);
  }

  chance(): number {
    return this.#kernels.askLive(this.#struct, 0);
  }

  /** θ − β in the question's first skill, and its variance from the skill's own belief and the shared. */
  margin(): { margin: number; own: number; shared: number } {
    this.chance();
    const results = this.#results;
    return { margin: results[MARGIN], own: results[MARGIN + 1], shared: results[MARGIN + 2] };
  }

  /** Counts the question towards `skillChance`. `reach` is half the width of θ's 90% interval. */
  addToSkill(reach: number, fleeting: number): void {
    this.#kernels.addToSkill(this.#struct, reach, fleeting);
  }

  /** Notes the question, which has one skill, in that skill's list of unmet items, or in `MET`. */
  noteItem(skill: number, index: number): void {
    this.#kernels.noteItem(this.#struct, this.#noted + skill * this.#notedBytes, index);
  }

  /** A quicker `addToSkill` for the noted items whose bits are `chosen`, just after `margin` in that skill. */
  addNoted(skill: number, chosen: number, reach: number, fleeting: number): void {
    const list = this.#noted + skill * this.#notedBytes;
    this.#kernels.addNoted(this.#struct, list, chosen, reach, fleeting);
  }

  /** The mean chance on the questions that were added, with its 90% interval. */
  skillChance(): { estimate: number; low: number; high: number } {
    this.#kernels.finishSkill(this.#struct);
    const results = this.#results;
    return { estimate: results[ESTIMATE], low: results[ESTIMATE + 1], high: results[ESTIMATE + 2] };
  }

  /** Answers the question, and brings the student's beliefs up to date. */
  answer(credit: number, beliefs: Beliefs, skills: readonly number[]): number {
    this.#memory.setUint8(this.#answer + FIELD.credit, Math.round(FULL_CREDIT * credit));
    const chance = this.#kernels.askLive(this.#struct, 1);
    this.#copyOut(0, beliefs.shared);
    for (let k = 0; k < skills.length; k++) {
      let belief = beliefs.skills.get(skills[k]);
      if (!belief) beliefs.skills.set(skills[k], belief = new Int32Array(this.skillWords));
      this.#copyOut(this.sharedWords + k * this.skillWords, belief);
    }
    return chance;
  }

  #copyOut(place: number, belief: Int32Array): void {
    const student = this.#student;
    for (let at = 0; at < belief.length; at++) belief[at] = student[place + at];
  }
}
