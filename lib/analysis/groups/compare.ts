import type { TestModel } from "../../models/model.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { counted, listed } from "../../text/wording.ts";
import { difFindings, groupLimits } from "../diagnostics/dif.ts";
import { isFirm } from "../diagnostics/finding.ts";
import type { ItemDif } from "./dif.ts";
import { groupMeans, type GroupSummary } from "./means.ts";

export interface GroupComparison {
  /** The reference first. Their levels rest on the items that work alike. */
  readonly groups: readonly GroupSummary[];
  /** The items that surely work differently, or the half of all items that differ most. */
  readonly leftOut: readonly string[];
  /** What the groups' sizes and the items rule out, and which items were left out. */
  readonly notices: readonly Notice[];
  /** The same groups on all items, where some were left out. */
  readonly onAllItems?: readonly GroupSummary[];
}

const LEARNED_SKILLS = "The skills were learned from these same answers, so one may be made of " +
  "whatever sets the groups apart. Quote the difference on the whole test, not on a skill.";

export function compareGroups(model: TestModel, dif: readonly ItemDif[][]): GroupComparison {
  const { itemIds } = model.responses;
  const isLearned = model.skills.length > 1 && !model.training.expertQ && !model.anchor;
  const leftOut = difFindings(model, dif).filter(isFirm).flatMap(({ items }) => items)
    .slice(0, itemIds.length >> 1);
  return {
    groups: groupMeans(model, new Set(leftOut.map((id) => itemIds.indexOf(id)))),
    leftOut,
    notices: [
      ...groupLimits(model, dif),
      ...describeLeftOut(leftOut),
      ...isLearned ? [notice("learned-skills", "warning", LEARNED_SKILLS)] : [],
    ],
    ...leftOut.length > 0 && { onAllItems: groupMeans(model, new Set()) },
  };
}

function describeLeftOut(items: readonly string[]): Notice[] {
  if (items.length === 0) return [];
  const message = `The groups' means leave out ${counted(items.length, "item")} that ` +
    `${items.length > 1 ? "work" : "works"} differently between them: ${listed(items)}.`;
  return [notice("items-left-out", "warning", message, { items })];
}
