// Short forms: the items that keep most of a test's precision, and what is lost without the others.
import { doubtsAboutFit } from "../../models/cautions.ts";
import { itemsOf } from "../../models/items.ts";
import { isLearning } from "../../models/methods.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { type Notice, notice, type Noticed, noticed } from "../../notices/notice.ts";
import { checkSettings, type ValuesOf } from "../../settings/setting.ts";
import { SHORT_FORM_SETTINGS } from "../../settings/short-form.ts";
import { clamp } from "../../statistics/clamp.ts";
import { grouped } from "../../statistics/grouped.ts";
import { mean, sum } from "../../statistics/moments.ts";
import { InputError } from "../../text/errors.ts";
import { say, sentences, setting } from "../../text/message.ts";
import { counted, listed, percent } from "../../text/wording.ts";
import { attainable, chooseUnits, type Unit } from "./selection.ts";
import { shareOfMarks, sit, type Sitting, varianceOf } from "./sitting.ts";
import { drawStudents } from "./students.ts";

export type ShortenOptions = ValuesOf<typeof SHORT_FORM_SETTINGS> & { readonly items: number };

/** A measure of the short form, beside the same of the whole test. */
export interface ShortAndFull {
  readonly short: number;
  readonly full: number;
}

export interface Precision {
  readonly items: ShortAndFull;
  /** The share of the true score's variance, or the true level's, that the answers explain. */
  readonly reliability: ShortAndFull;
}

/** Plain JSON. */
export interface ShortForm extends Noticed {
  /** In the test's own order. */
  readonly items: readonly string[];
  readonly dropped: readonly string[];
  /** `error` is that of an estimated true score, as a share of the whole test's marks. */
  readonly overall: Precision & { readonly error: ShortAndFull };
  /** Where there are several. */
  readonly skills: readonly (Precision & { readonly skill: string })[];
  readonly cut?: {
    /** The share of students who are placed on their true side of the cut. */
    readonly accuracy: ShortAndFull;
    /** The marks expected on the short form of a student who is at the cut, and the most there are. */
    readonly marks: number;
    readonly outOf: number;
  };
}

/** The covariances take items² × students steps. */
const MOST_ITEMS = 2000;
/** The students nearest the cut, as a share of all, who give its mark on the short form. */
const NEAR_CUT = 0.05;

/** Picks `items` items that keep most precision: overall, in each skill, or at a cut. */
export function shorten(model: SkillModel, options: ShortenOptions): ShortForm {
  checkOptions(model, options);
  const { itemIds, fullMarks } = model.responses;
  const all = [...itemIds.keys()];
  const marksOf = (item: number): number => fullMarks?.[item] ?? 1;
  const skills = itemsBySkill(model);
  const spread = options.eachSkill ? skills : [];
  const units = unitsOf(model);
  const count = attainable(units, options.items).lastIndexOf(true);
  if (count === 0) throw new InputError(`Every bundle has over ${counted(options.items, "item")}.`);

  const { items: drawn, levels } = drawStudents(model);
  const trueScore = (items: readonly number[]): Float64Array =>
    shareOfMarks(model, items, (item) => drawn[item].trueShare);
  const { cut } = options;
  const total = trueScore(all);
  const allMarks = sum(all.map(marksOf));
  const marks = {
    expected: shareOfMarks(model, all, (item) => drawn[item].expected),
    weights: all.map((item) => marksOf(item) / allMarks),
  };
  const targets = spread.length > 0
    ? spread.map(({ at }) => ({ expected: levels[at] }))
    : cut === undefined
    ? [{ expected: total }, marks]
    : [{ expected: sideOf(total, cut) }];
  const chosen = chooseUnits(drawn, targets, units, count, spread.map(({ items }) => items))
    .flat().sort((a, b) => a - b);

  const [short, full] = [chosen, all].map((form) => sit(model, drawn, form, cut));
  const both = (measure: (result: Sitting) => number): ShortAndFull => (
    { short: measure(short), full: measure(full) }
  );
  const precision = (
    items: number[],
    truth: Float64Array,
    left: (result: Sitting) => number,
  ): Precision => ({
    items: { short: items.filter((item) => chosen.includes(item)).length, full: items.length },
    reliability: both((result) => Math.max(0, 1 - left(result) / (varianceOf(truth) || 1))),
  });
  const outOf = sum(chosen.map(marksOf));
  const form = {
    items: chosen.map((item) => itemIds[item]),
    dropped: itemIds.filter((_, item) => !chosen.includes(item)),
    overall: {
      ...precision(all, total, ({ variance }) => variance),
      error: both(({ variance }) => Math.sqrt(variance)),
    },
    skills: skills.map(({ skill, at, items }) => ({
      skill,
      ...precision(items, levels[at], ({ bySkill }) => bySkill[at]),
    })),
    ...cut !== undefined && {
      cut: {
        accuracy: both(({ accuracy }) => accuracy),
        marks: outOf * atCut(trueScore(chosen), total, cut),
        outOf,
      },
    },
  };
  return { ...form, ...noticed([...doubtsAboutFit(model.training), ...losses(form, options)]) };
}

function checkOptions(model: SkillModel, options: ShortenOptions): asserts model is TestModel {
  if (isLearning(model)) {
    throw new InputError("A short form is made from a test, and this is a model of learning.");
  }
  const { length } = model.responses.itemIds;
  if (length > MOST_ITEMS) {
    throw new InputError(`A short form is chosen from at most ${counted(MOST_ITEMS, "item")}.`);
  }
  if (!(Number.isInteger(options.items) && options.items >= 1 && options.items < length)) {
    throw new InputError(
      `The test has ${counted(length, "item")}, so a short form has from 1 to ${length - 1}, ` +
        `not ${options.items}.`,
    );
  }
  checkSettings(SHORT_FORM_SETTINGS, options);
  if (options.eachSkill && options.cut !== undefined) {
    throw new InputError(say`Give ${setting("eachSkill")} or ${setting("cut")}, not both.`);
  }
}

function itemsBySkill(model: TestModel): { skill: string; at: number; items: number[] }[] {
  if (model.skills.length === 1) return [];
  const described = itemsOf(model);
  return model.skills.map((skill, at) => ({
    skill,
    at,
    items: [...described.keys()]
      .filter((item) => described[item].needs.some((need) => need.skill === at)),
  })).filter(({ items }) => items.length > 0);
}

/** A run of neighbours that the fit took for a bundle may be no passage, so it can be split. */
function unitsOf(model: TestModel): Unit[] {
  const described = itemsOf(model);
  const unitOf = (item: number): string | number =>
    model.neighbours ? item : described[item].bundle?.id ?? item;
  return [...grouped([...described.keys()], unitOf).values()];
}

/** Above or below, for each student. */
function sideOf(total: Float64Array, cut: number): Float64Array {
  const sides = total.map((score) => Number(score >= cut));
  if (sides.includes(0) && sides.includes(1)) return sides;
  throw new InputError(
    `Next to nobody's true score is ${sides[0] ? "below" : "above"} ${percent(cut)}, ` +
      "so no items can be chosen for that cut.",
  );
}

/** The mean of `scores` among the students whose `total` is nearest the cut, moved to the cut itself. */
function atCut(scores: Float64Array, total: Float64Array, cut: number): number {
  const nearest = [...total.keys()]
    .sort((a, b) => Math.abs(total[a] - cut) - Math.abs(total[b] - cut))
    .slice(0, NEAR_CUT * total.length);
  return clamp(mean(nearest.map((student) => scores[student] - total[student])) + cut, 0, 1);
}

function losses(form: Pick<ShortForm, "items" | "skills">, options: ShortenOptions): Notice[] {
  const notices = [];
  if (form.items.length < options.items) {
    const message = `Bundles are taken whole, and none make ${counted(options.items, "item")} ` +
      `together, so the form has ${form.items.length}.`;
    notices.push(notice("fewer-items", "warning", message));
  }
  const skills = form.skills.filter(({ items }) => items.short === 0).map(({ skill }) => skill);
  if (skills.length > 0) {
    const text = sentences(
      `No item of the form needs ${listed(skills)}, so it says little of ${
        skills.length > 1 ? "those skills" : "that skill"
      }.`,
      !options.eachSkill && say`${setting("eachSkill", true)} spreads the items.`,
    );
    notices.push(notice("skill-dropped", "warning", text, { skills }));
  }
  return notices;
}
