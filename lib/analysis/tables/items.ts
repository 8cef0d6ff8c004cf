// The tables of a test that are about its items.
import { itemsOf, qMatrix } from "../../models/items.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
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
import {
  type Fields,
  fieldTable,
  type ModelTable,
  type Rows,
  table,
  type TableSource,
} from "./table.ts";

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
    make: (model) => fieldTable(optionRows(model)),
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
  const counts = countAnswers(model.responses, "item");
  return fieldTable(fits.map(({ correlation, infit, outfit, gap, p }, item) => {
    const { id, answers, passRate, slope, guess, slip, fullMarks, meanMark } = itemParameters(
      model,
      counts,
      item,
    );
    const own = errors?.ofParameters(item);
    return {
      ...{ item: id, answers, pass_rate: passRate, slope, guess, slip },
      ...{ correlation, infit, outfit, gap, p },
      ...fullMarks !== undefined && { full_marks: fullMarks, mean_mark: meanMark },
      ...own && { slope_se: own.slope, guess_se: own.guess, slip_se: own.slip },
    };
  }));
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

function* optionRows(model: TestModel): Generator<Fields> {
  const sheet = takeScoresheet(model);
  for (const [item, id] of model.responses.itemIds.entries()) {
    for (const option of itemOptions(model, sheet, item)) {
      const { name, isKey, share, correlation, count, curve, strength } = option;
      const ends = { weakest: curve.at(0), strongest: curve.at(-1) };
      yield { item: id, option: name, key: +isKey, share, correlation, count, ...ends, strength };
    }
  }
}

function difTable(model: TestModel): ModelTable {
  const { itemIds, groupIds } = model.responses;
  const dif = difByItem(model);
  const rows = dif.flatMap((groups, item) =>
    groups.map((own) => ({
      ...{ item: itemIds[item], group: own.group, delta: own.delta, class: own.class },
      ...{ delta_unpurified: own.deltaUnpurified, se: own.error, p: own.p, answers: own.answers },
      ...{ reference: groupIds![0], reference_answers: own.referenceAnswers },
      ...{ smd: own.smd, verdict: difVerdict(own) },
    }))
  );
  return fieldTable(rows, groupLimits(model, dif));
}
