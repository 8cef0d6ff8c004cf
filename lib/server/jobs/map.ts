import { changesOf } from "../../analysis/skill-map/changes.ts";
import { changedQ } from "../../maps/changes.ts";
import type { SkillModel } from "../../models/model.ts";
import { toCsv } from "../../tables/csv-writer.ts";
import { InputError } from "../../text/errors.ts";

/** The run's given map with the changes at the positions `ticked`, as a Q-matrix file. */
export function changedMapText(input: { model: SkillModel; ticked: readonly number[] }): string {
  const { model } = input;
  const list = changesOf(model);
  const changes = list?.changes.filter((_, at) => input.ticked.includes(at)) ?? [];
  if (!list || (changes.length === 0 && !list.isApplied)) {
    throw new InputError("Tick at least one change.");
  }
  const { itemIds, skills, needs } = changedQ(model.responses.itemIds, list, changes);
  const rows = itemIds.flatMap((id, item) => needs[item].map((skill) => [id, skills[skill]]));
  return toCsv([["item", "skill"], ...rows]);
}
