// The items and skills that one learner can meet: a model's own, and new ones numbered on from those.
import { positionsIn } from "../attempts/views/records.ts";
import { questionOf } from "../models/learning/students.ts";
import type { Question } from "../models/learning/types.ts";
import type { LearningModel } from "../models/model.ts";
import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";

export class Catalogue {
  /** In the order of their numbers. */
  readonly newItems: string[] = [];
  readonly newSkills: string[] = [];
  /** For each new item, its number, and the skills that it was last given. */
  readonly #questions = new Map<string, Question>();

  constructor(readonly model: LearningModel) {}

  /** The names of all skills, by their numbers. */
  get skills(): string[] {
    return [...this.model.skills, ...this.newSkills];
  }

  itemId(item: number): string {
    const { itemIds } = this.model.responses;
    return itemIds[item] ?? this.newItems[item - itemIds.length];
  }

  /** Without `names` an item has its usual skills. What is new gets the numbers that `add` would give. */
  question(id: string, names: readonly string[] = []): Question {
    const { model } = this;
    const { itemIds } = model.responses;
    const [known] = positionsIn(itemIds, [id]);
    const usual = known >= 0 ? questionOf(model, known) : this.#questions.get(id);
    const item = usual?.item ?? itemIds.length + this.newItems.length;
    if (names.length > 0) {
      let next = model.skills.length + this.newSkills.length;
      const numbers = [...new Set(names)].map((name) => this.skillOf(name) ?? next++);
      return { item, skills: [...new Set(numbers)].sort((a, b) => a - b) };
    }
    if (usual?.skills.length) return usual;
    if (model.skills.length === 1) return { item, skills: [0] };
    throw new InputError(`The model has no item ${quoted(id)}. For a new item, name its skills.`);
  }

  /** The same, and whatever is new keeps its number from now on. */
  add(id: string, names: readonly string[] = []): Question {
    const question = this.question(id, names);
    for (const name of names) if (this.skillOf(name) === undefined) this.newSkills.push(name);
    if (question.item >= this.model.responses.itemIds.length) this.#remember(id, question.skills);
    return question;
  }

  /** Numbers new items and skills in this order, as an earlier catalogue did. */
  reserve(items: readonly string[], skills: readonly string[]): this {
    for (const id of items) this.#remember(id, []);
    for (const name of skills) this.newSkills.push(name);
    return this;
  }

  /** A skill that was renamed also goes by its old name. */
  skillOf(name: string): number | undefined {
    const { skills, responses: { skillIds = [] } } = this.model;
    const [own] = [skills, skillIds].map((names) => positionsIn(names, [name])[0])
      .filter((skill) => skill >= 0);
    const added = this.newSkills.indexOf(name);
    return own ?? (added >= 0 ? skills.length + added : undefined);
  }

  copy(): Catalogue {
    const copy = new Catalogue(this.model).reserve([], this.newSkills);
    for (const [id, { skills }] of this.#questions) copy.#remember(id, skills);
    return copy;
  }

  #remember(id: string, skills: readonly number[]): void {
    const item = this.#questions.get(id)?.item ??
      this.model.responses.itemIds.length + this.newItems.push(id) - 1;
    this.#questions.set(id, { item, skills });
  }
}

/** Refuses what a program without types might pass for a list of skills. */
export function skillNames(skills: readonly string[] = []): string[] {
  if (Array.isArray(skills) && skills.every((name) => String(name).trim())) {
    return skills.map(String);
  }
  throw new InputError(`An item's skills are a list of names, not ${JSON.stringify(skills)}.`);
}
