import type { AnswerRecords } from "../attempts/views/records.ts";
import { passes } from "../attempts/views/steps.ts";
import { qMatrix, summaryItems } from "../models/items.ts";
import { findItem, findSkill } from "../models/lookup.ts";
import { memoised } from "../models/memoised.ts";
import { isLearning } from "../models/methods.ts";
import { clampChance } from "../models/metrics.ts";
import type { Interval, SkillModel, TestModel } from "../models/model.ts";
import { chancesGiven } from "../models/test/chances.ts";
import { familyOf, posteriorOf } from "../models/test/families.ts";
import { fullMarksAt, intervalOf, sharesOfMarks } from "../models/test/overall.ts";
import type { Posterior } from "../models/test/posterior.ts";
import { NEXT_SETTINGS } from "../settings/review.ts";
import { checkSettings } from "../settings/setting.ts";
import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";
import { type Answer, findGroup, type MarkedAnswer, outcomeOf } from "./answers.ts";
import { chooseToMeasure } from "./measure.ts";
import { chooseToPractise } from "./practise.ts";
import { type NextOptions, type Suggestion, USUAL_CHANCE, USUAL_COUNT } from "./suggestion.ts";

export interface SkillLevel extends Interval {
  readonly skill: string;
}

const needsOf = /* @__PURE__ */ memoised((model: TestModel) => qMatrix(model).needs);

/**
 * One student against a model's fixed items. All that it says follows from the answers so far, in
 * whatever order they came, so a server can store those and make a new session for each request.
 */
export class AdaptiveSession {
  readonly #model: TestModel;
  readonly #answers: { item: number; credit: number; weight: number }[] = [];
  readonly #group?: Uint16Array;

  /** A `group` that the model knows bears on `chances`, and never on the student's own scores. */
  constructor(
    model: SkillModel,
    answers: Iterable<Answer | MarkedAnswer> = [],
    { group }: { readonly group?: string } = {},
  ) {
    if (isLearning(model)) {
      throw new InputError(
        `A ${model.method} model heeds the order of answers. Use a LearningSession.`,
      );
    }
    this.#model = model;
    if (group !== undefined) this.#group = Uint16Array.of(findGroup(model, group));
    for (const given of answers) {
      if ("mark" in given) this.mark(given.item, given.mark, given.weight);
      else this.answer(given.item, given.correct, given.weight);
    }
  }

  /** Takes one more answer. A second answer to an item counts beside the first. */
  answer(item: string, correct: boolean | number, weight = 1): void {
    this.#add(findItem(this.#model, item), outcomeOf(correct), weight);
  }

  /** The same for an answer that earned `mark` of the item's full marks in the model. */
  mark(item: string, mark: number, weight = 1): void {
    const position = findItem(this.#model, item);
    const full = fullMarksAt(this.#model, position);
    if (!(typeof mark === "number" && mark >= 0 && mark <= full)) {
      throw new InputError(`A mark on ${quoted(item)} is from 0 to ${full}, not ${mark}.`);
    }
    this.#add(position, mark / full, weight);
  }

  /** The best items to ask now, best first. It is empty once there is nothing left to ask. */
  next(options: NextOptions = {}): Suggestion[] {
    checkSettings(NEXT_SETTINGS, options);
    const { goal = "measure", chance = USUAL_CHANCE, count = USUAL_COUNT, repeat, among } = options;
    const model = this.#model;
    if (goal === "review" || options.time !== undefined) {
      throw new InputError(
        `A ${model.method} model knows nothing of time or forgetting. For those, fit with the tracing method.`,
      );
    }
    const { itemIds } = model.responses;
    const needs = needsOf(model);
    const only = options.skill === undefined ? undefined : findSkill(model, options.skill);
    const answered = new Set(this.#answers.map(({ item }) => item));
    const pool = among
      ? new Set(among.map((one) => findItem(model, typeof one === "object" ? one.item : one)))
      : itemIds.keys();
    const candidates = [...pool]
      .filter((item) => repeat || !answered.has(item))
      .filter((item) => needs[item].some((skill) => only === undefined || skill === only));
    const skills = only === undefined ? [...model.skills.keys()] : [only];

    const posterior = this.#draw();
    const choice = { model, posterior, candidates, needs, skills, count };
    const chosen = goal === "measure" ? chooseToMeasure(choice) : chooseToPractise(choice, chance);
    return chosen.map(({ item, skill, chance, reason }) => ({
      item: itemIds[item],
      chance: clampChance(chance),
      skill: model.skills[skill],
      answered: answered.has(item),
      reason,
      ...model.steps &&
        { expectedMark: fullMarksAt(model, item) * posterior.credit(item) },
    }));
  }

  /** The level in each skill, with its 90% interval. */
  levels(): SkillLevel[] {
    const model = this.#model;
    const { estimate, low, high } = familyOf(model).levels(model, this.#draw().moments());
    return model.skills.map((skill, k) => ({
      skill,
      estimate: estimate[k],
      low: low[k],
      high: high[k],
    }));
  }

  /** The expected share of the marks on all of the model's items, with its 90% interval. */
  overall(): Interval {
    const items = summaryItems(this.#model);
    return intervalOf(this.#draw().ofSkills.creditSum(items, sharesOfMarks(this.#model, items)));
  }

  /** The chance of a right answer to each of `items`. */
  chances(items: readonly string[]): number[] {
    const wanted = items.map((id) => findItem(this.#model, id));
    return chancesGiven(
      posteriorOf(this.#model),
      { ...this.#record(), group: this.#group },
      0,
      wanted,
    ).map(clampChance);
  }

  #add(item: number, credit: number, weight: number): void {
    if (!(typeof weight === "number" && weight >= 0 && weight <= 1e6)) {
      throw new InputError(`An answer's weight is from 0 to 1e6, not ${weight}.`);
    }
    this.#answers.push({ item, credit, weight });
  }

  /** Sessions share the model's posterior, so each question starts with a fresh draw. */
  #draw(): Posterior {
    return posteriorOf(this.#model).draw(this.#record(), 0);
  }

  #record(): AnswerRecords {
    const answers = this.#answers.sort((a, b) =>
      a.item - b.item || a.credit - b.credit || a.weight - b.weight
    );
    return {
      firstResponse: Uint32Array.of(0, answers.length),
      item: Uint32Array.from(answers, ({ item }) => item),
      correct: Uint8Array.from(answers, ({ credit }) => Number(passes(credit, 1))),
      credit: this.#model.steps && Float32Array.from(answers, ({ credit }) => credit),

      weight: Float32Array.from(answers, ({ weight }) => weight),
    };
  }
}
