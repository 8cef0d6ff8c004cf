import { isLearning } from "../../models/methods.ts";
import type { SkillModel } from "../../models/model.ts";
import { say, setting } from "../../text/message.ts";
import { type ModelTable, type Rows, table, type TableSource } from "../tables/table.ts";
import { changesOf } from "./changes.ts";

export const MAP_CHANGES: TableSource = {
  holds: "Each item in each change to the skill map, made or proposed",
  whyNot: (model) =>
    isLearning(model) || model.map?.mending
      ? undefined
      : say`For a test, it lists what ${setting("refine")} did to the Q-matrix.`,
  make: changesTable,
};

function changesTable(model: SkillModel): ModelTable {
  function* rows(): Rows {
    const { changes = [], skills = [], isApplied } = changesOf(model) ?? {};
    const names = (some: readonly number[]): string => some.map((at) => skills[at]).join(" | ");
    for (const [number, { kind, basis, from, to, items, part, evidence }] of changes.entries()) {
      for (const [at, item] of items.entries()) {
        yield [
          ...[number + 1, kind, model.responses.itemIds[item]],
          ...[names(from), names(part ? [to[part[at]]] : to), basis],
          ...[evidence.gain, evidence.error, evidence.answers, Number(isApplied)],
        ];
      }
    }
  }
  const columns = ["change", "kind", "item", "from", "to", "basis"];
  return table([...columns, "gain", "error", "answers", "applied"], rows());
}
