import { HEADINGS } from "../../tables/headings.ts";
import { copyOf } from "../../tables/cell-cache.ts";
import type { Row } from "../../tables/row.ts";
import { isMissing } from "../cells/marks.ts";
import type { ReadResult } from "../reading.ts";
import { skillModels } from "../rules/long.ts";
import type { Column } from "../sheet/column.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { Clues } from "../term/part.ts";
import { SkillLinks } from "./skill-links.ts";

type Facts =
  & Pick<ReadResult, "skillMaps" | "stepIds">
  & Pick<ReadResult["responses"], "bundles">
  & Pick<Clues, "quizzes" | "names" | "wordings">;

export interface ItemFacts {
  read(item: number, row: Row): void;
  /** `itemsWere` are the positions in `all` of the items that were answered. */
  finish(all: readonly string[], itemsWere: readonly number[]): Facts;
}

/** Collects what a long table's rows say of their items: quizzes, texts, bundles, and DataShop's KC models and ids. */
export function itemFacts(sheet: Sheet): ItemFacts | undefined {
  const models = sheet.layout === "long" && !sheet.options.skillColumn ? skillModels(sheet) : [];
  const maps = (models.length > 1 ? models : []).map((columns) => ({
    name: columns[0].heading.replace(/^KC\s*\((.*)\)$/i, "$1"),
    links: new SkillLinks(columns),
  }));
  const stepId = sheet.platform?.layout === "datashop" ? sheet.named("stepid") : undefined;
  const isText = (one: Column): boolean => one.share((cell) => /\S\s+\S+\s+\S/.test(cell)) > 0.5;
  const wordings = sheet.layout === "long"
    ? sheet.named(...HEADINGS.wording) ?? sheet.allNamed(HEADINGS.item).find(isText)
    : undefined;
  const quizzes = sheet.one("quiz");
  const names = quizzes && sheet.one("item");
  const texts = Object.entries({
    bundles: sheet.one("bundle"),
    stepIds: stepId,
    quizzes,
    names,
    wordings,
  })
    .flatMap(([name, column]) => column ? { name, column, values: [] as string[] } : []);
  if (maps.length + texts.length === 0) return undefined;
  return {
    read(item, row): void {
      for (const { links } of maps) links.add(item, row);
      for (const { column, values } of texts) values[item] ??= copyOf(row.text(column.index));
    },
    finish(all, itemsWere): Facts {
      const itemIds = itemsWere.map((at) => all[at]);
      const skillMaps = maps.flatMap(({ name, links }) => {
        const q = links.finish(all, itemIds)?.q;
        return q ? { name, q } : [];
      });
      const lists = texts.map(({ name, values }) => [
        name,
        itemsWere.map((at) => isMissing(values[at]) ? undefined : values[at]),
      ]);
      return { ...skillMaps.length > 1 && { skillMaps }, ...Object.fromEntries(lists) };
    },
  };
}
