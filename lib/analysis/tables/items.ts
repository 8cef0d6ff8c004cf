// The tables of a test that are about its items.
import { itemsOf, qMatrix } from "../../models/items.ts";
import { hasSteps, type SkillModel, type TestModel } from "../../models/model.ts";
import type { ItemErrors } from "../../models/test/item-errors.ts";

import { countAnswers } from "../diagnostics/counts.ts";
import { groupLimits } from "../diagnostics/dif.ts";
import { type ItemFit, itemFit } from "../diagnostics/item-fit.ts";
import { takeScoresheet } from "../diagnostics/scoresheet.ts";

import { difByItem, difVerdict } from "../groups/dif.ts";
import { whyNoGroups } from "../groups/members.ts";
import { itemOptions } from "../options.ts";
import { difficulties, itemParameters, noIntervals } from "../summaries.ts";
import type { TableCache } from "./cache.ts";
import { type ModelTable, type Rows, table, type TableSource } from "./table.ts";

export const ITEM_TABLES = {
  "item-parameters": {
    holds: "Each item's pass rate, slope, guess, slip and fit, with standard errors",
    make(model, _options, cache): ModelTable {
      const residuals = cache.residuals(model);
      return itemParameterTable(
        model,
        residuals.byItem.map((_, item) => itemFit(residuals, item)),
        cache.errors(model),
      );
    },
  },
  "item-intervals": {
    holds: "Difficulties with their 90% intervals",
    make: (model, _options, cache) =>
      table(
        ["item", "skill", "estimate", "low", "high"],
        difficultyRows(model, cache),
        noIntervals(model),
      ),
  },
  "links": {
    holds: "The chance that each item needs each learned skill, in the Q-matrix or not",
    whyNot: (model) =>
      itemsOf(model)[0].links[0]?.confidence !== undefined
        ? undefined
        : "Links are rated only where marginal learns several skills.",
    make: (model) => table(["item", "skill", "needed", "confidence", "gate"], linkRows(model)),
  },
  "options": {
    holds: "How often each option was chosen, and by whom",
    whyNot: ({ responses }) =>
      responses.option
        ? undefined
        : "The model keeps no choices. Train it on a file of the options chosen, with their key.",
    make: (model) =>
      table(
        [
          "item",
          "option",
          "key",
          "share",
          "correlation",
          "count",
          "weakest",
          "strongest",
          "strength",
        ],
        optionRows(model),
      ),
  },
  "dif": {
    holds: "Whether each item works differently between groups: Mantel–Haenszel Δ",
    whyNot: whyNoGroups,
    make: difTable,
  },
} satisfies Record<string, TableSource<TestModel>>;

export function itemParameterTable(
  model: SkillModel,
  fits: readonly ItemFit[],
  errors?: ItemErrors,
): ModelTable {
  return table([
    ...["item", "answers", "pass_rate", "slope", "guess", "slip"],
    ...["correlation", "infit", "outfit", "gap", "p"],
    ...hasSteps(model) ? ["full_marks", "mean_mark"] : [],
    ...errors ? ["slope_se", "guess_se", "slip_se"] : [],
  ], parameterRows(model, fits, errors));
}

function* parameterRows(
  model: SkillModel,
  fits: readonly ItemFit[],
  errors?: ItemErrors,
): Rows {
  const counts = countAnswers(model.responses, "item");
  for (const item of model.responses.itemIds.keys()) {
    const { id, answers, passRate, slope, guess, slip, fullMarks, meanMark = null } =
      itemParameters(model, counts, item);
    const { correlation, infit, outfit, gap, p } = fits[item];
    const marks = fullMarks === undefined ? [] : [fullMarks, meanMark];
    const own = errors?.ofParameters(item);
    const ses = own ? [own.slope ?? null, own.guess ?? null, own.slip ?? null] : [];
    yield [
      id,
      answers,
      passRate,
      slope,
      guess,
      slip,
      correlation,
      infit,
      outfit,
      gap,
      p,
      ...marks,
      ...ses,
    ];
  }
}

function* difficultyRows(model: TestModel, cache: TableCache): Rows {
  const errors = cache.errors(model);
  for (const [item, id] of model.responses.itemIds.entries()) {
    for (const { skill, estimate, low, high } of difficulties(model, errors, item)) {
      yield [id, model.skills[skill], estimate, low, high];
    }
  }
}

function* linkRows(model: TestModel): Rows {
  const { itemIds, skills, needs } = qMatrix(model);
  for (const [item, id] of itemIds.entries()) {
    for (const { skill, confidence, gate } of itemsOf(model)[item].links) {
      yield [id, skills[skill], Number(needs[item].includes(skill)), confidence!, gate!];
    }
  }
}

function* optionRows(model: TestModel): Rows {
  const sheet = takeScoresheet(model);
  for (const [item, id] of model.responses.itemIds.entries()) {
    for (const option of itemOptions(model, sheet, item)) {
      const { name, isKey, share, correlation, count, curve, strength } = option;
      const ends = [curve.at(0) ?? null, curve.at(-1) ?? null];
      yield [id, name, Number(isKey), share, correlation, count, ...ends, strength];
    }
  }
}

function difTable(model: TestModel): ModelTable {
  const { itemIds, groupIds } = model.responses;
  const dif = difByItem(model);
  return table(
    [
      ...["item", "group", "delta", "class", "delta_unpurified", "se", "p"],
      ...["answers", "reference", "reference_answers", "smd", "verdict"],
    ],
    dif.flatMap((groups, item) =>
      groups.map((own) => [
        ...[itemIds[item], own.group, own.delta, own.class, own.deltaUnpurified, own.error, own.p],
        ...[own.answers, groupIds![0], own.referenceAnswers, own.smd, difVerdict(own)],
      ])
    ),
    groupLimits(model, dif),
  );
}
