import type { Row } from "../tables/row.ts";
import type { Source } from "../tables/table.ts";
import { quoted } from "../text/wording.ts";
import { NO_ID } from "./log/ids.ts";
import { pairsIn } from "./log/pairs.ts";
import { SkillLinks } from "./log/skill-links.ts";
import { findQMatrix, type Grid, parseTick } from "./rules/q-matrix.ts";
import type { ReadOptions } from "./settings.ts";
import { withSheet } from "./sheet/open.ts";
import type { Sheet } from "./sheet/sheet.ts";
import type { QMatrix } from "./types.ts";

const Q_SHEET = /^q\b|q.?matrix|skill/i;
const TOTAL_ROW = /^(totals?|sum|count)$/i;

/**
 * Reads which skills each item needs: from a table of 0 and 1, from a list of items and their
 * skills, or from a file of answers that carries them.
 */
export function readQMatrix(source: Source, options: ReadOptions = {}): Promise<QMatrix> {
  return withSheet(source, options, { favoured: Q_SHEET, read });
}

function read(sheet: Sheet): Promise<QMatrix> {
  const grid = findQMatrix(sheet);
  return (grid ? readGrid(sheet, grid) : readLists(sheet)).then((q) => {
    if (q?.needs.some((skills) => skills.length > 0)) return q;
    throw sheet.error("no item has a skill.");
  });
}

async function readLists(sheet: Sheet): Promise<QMatrix | undefined> {
  const { items, scan } = pairsIn(sheet);
  const [lists, isNeeded] = [sheet.all("skill"), sheet.one("correct")];
  const links = new SkillLinks(lists, sheet.one("skillName"));
  await scan((row, _, item) => {
    if (item === NO_ID) {
      if (lists.every(({ index }) => row.text(index) === "")) return;
      throw sheet.error("the row has a skill but no item id.", row.line);
    }
    if (!isNeeded || parseTick(row.text(isNeeded.index))) links.add(item, row);
  });
  return links.finish(items.list)?.q;
}

async function readGrid(sheet: Sheet, { ids, ticks, transposed }: Grid): Promise<QMatrix> {
  const headings = ticks.map(({ heading }, at) =>
    heading || `${transposed ? "" : "skill "}${at + 1}`
  );
  const twice = headings.find((heading, at) => headings.indexOf(heading) < at);
  if (twice !== undefined) throw sheet.error(`two columns are headed ${quoted(twice)}.`);
  const rows = new Map<string, number[]>();
  // A skill or an item may be called "Sum" too.
  const isTotal = (row: Row): boolean =>
    ticks.some(({ index }) => parseTick(row.text(index)) === undefined) ||
    (rows.size > 1 &&
      ticks.every(({ index }, at) =>
        Number(parseTick(row.text(index))) ===
          [...rows.values()].filter((one) => one.includes(at)).length
      ));
  await sheet.scan((row) => {
    const id = ids.length === 0
      ? String(rows.size + 1)
      : ids.map(({ index }) => row.text(index)).filter(Boolean).join(" / ");
    // A note under the table has no cells after its first.
    if (row.cells.length === 1 && ids.length > 0 && /\s/.test(id)) return;
    if (TOTAL_ROW.test(id) && isTotal(row)) return;
    if (id === "") throw sheet.error("the row has no id.", row.line);
    const ticked = ticks.flatMap((column, at) => {
      const text = row.text(column.index);
      const tick = parseTick(text);
      if (tick === undefined) throw sheet.error(`${quoted(text)} is not 0 or 1.`, row.line, column);
      return tick ? [at] : [];
    });
    if (rows.has(id) && String(rows.get(id)) !== String(ticked)) {
      throw sheet.error(`${quoted(id)} has an earlier row that differs from this one.`, row.line);
    }
    rows.set(id, ticked);
  }, true);
  if (!transposed) {
    return { itemIds: [...rows.keys()], skills: headings, needs: [...rows.values()] };
  }
  const needs = headings.map((): number[] => []);
  [...rows.values()].forEach((items, skill) => items.forEach((item) => needs[item].push(skill)));
  return { itemIds: headings, skills: [...rows.keys()], needs };
}
