// A class's banks as a skill model sees them: an exercise is an item, and its skills its row of Q.

import type { QMatrix } from "../attempts/types.ts";
import { type Bank, type BankExercise, type Section } from "../banks/bank.ts";
import { distinctSkills, skillKey } from "../banks/question.ts";

/** The exercises by section, for pages. `item` is a position in a learner's `states`. */
export type Syllabus = readonly (Omit<Section, "exercises"> & {
  readonly exercises: readonly { id: string; title: string; item: number }[];
})[];

export class Curriculum implements QMatrix {
  /** Replaced whole by `takeEdits`, as is the syllabus. */
  exercises: readonly BankExercise[];
  readonly itemIds: readonly string[];
  /** Banks that name the same skill share it. */
  readonly skills: readonly string[];
  readonly needs: readonly (readonly number[])[];
  syllabus: Syllabus;
  /** Whether any exercise is a question that never varies. */
  readonly hasFixed: boolean;
  readonly #items: ReadonlyMap<string, number>;

  /** The sections with the ids in `first` come first, so that no edit moves another among them. */
  constructor(banks: readonly Bank[], first: readonly string[] = []) {
    const rank = ({ id }: Section): number => first.includes(id) ? first.indexOf(id) : first.length;
    const sections = banks.flatMap(({ sections }) => sections).sort((a, b) => rank(a) - rank(b));
    this.exercises = sections.flatMap(({ exercises }) => exercises);
    this.itemIds = this.exercises.map(({ id }) => id);
    this.hasFixed = this.exercises.some(({ fixed }) => fixed);
    this.#items = new Map(this.itemIds.map((id, item) => [id, item]));
    this.skills = distinctSkills(banks.flatMap(({ skills }) => skills));
    const positions = new Map(this.skills.map((name, skill) => [skillKey(name), skill]));
    this.needs = this.exercises.map(({ skills }) =>
      skills.map((name) => positions.get(skillKey(name))!)
    );
    this.syllabus = sections.map((section) => ({
      ...section,
      exercises: section.exercises.map(({ id, title }) => ({ id, title, item: this.itemOf(id)! })),
    }));
  }

  /**
   * Takes over the exercises of a later curriculum with the same Q-matrix, and gives the items that
   * were edited. With another Q-matrix it changes nothing, and gives undefined.
   */
  takeEdits(later: Curriculum): number[] | undefined {
    const [was, is] = [this, later].map((q) => JSON.stringify([q.itemIds, q.skills, q.needs]));
    if (was !== is) return undefined;
    const edited = this.exercises.flatMap((one, item) => one === later.exercises[item] ? [] : item);
    this.exercises = later.exercises;
    this.syllabus = later.syllabus;
    return edited;
  }

  /** A position changes when a bank does: never store it. */
  itemOf(exercise: string): number | undefined {
    return this.#items.get(exercise);
  }

  exercise(id: string): BankExercise | undefined {
    return this.exercises[this.itemOf(id) ?? -1];
  }

  /** The items of the first `sections` sections, or of all. */
  taught(sections: number | null): number[] {
    return this.syllabus.slice(0, sections ?? undefined)
      .flatMap(({ exercises }) => exercises.map(({ item }) => item));
  }
}
