import { describeChange } from "../../analysis/skill-map/changes.ts";
import { describeOrigin, rankingCells } from "../../analysis/skill-map/origin.ts";
import type { SkillModel } from "../../models/model.ts";
import { counted, listed, printable } from "../../text/wording.ts";
import { columns } from "../output.ts";

const MOST_LINES = 12;

/** Paragraphs on how the model came by its map, if a search had a say in it. */
export function describeMap(model: SkillModel): string[] {
  if (!model.map) return [];
  const { found, ranking, mending } = model.map;
  const { itemIds } = model.responses;
  const typical = found?.typical.map((items, skill) => [
    printable(model.skills[skill]),
    listed(items.map((item) => itemIds[item])),
  ]) ?? [];
  const changes = mending?.isApplied
    ? mending.changes.map((change) => [`- ${describeChange(change, mending, itemIds)}`])
    : [];
  return [
    describeOrigin(model).join("\n"),
    ranking ? columns(rankingCells(ranking).map((cells) => cells.map(printable))) : "",
    firstLines(typical, "skill", "q", [["Skill", "Typical items"]]),
    firstLines(changes, "change", "map-changes"),
  ].filter(Boolean);
}

function firstLines(
  rows: string[][],
  noun: string,
  table: string,
  headings: string[][] = [],
): string {
  if (rows.length === 0) return "";
  const hidden = rows.length - MOST_LINES;
  return columns([...headings, ...rows.slice(0, MOST_LINES)]) +
    (hidden > 0 ? `\n…and ${counted(hidden, `more ${noun}`)}, which the table ${table} lists` : "");
}
