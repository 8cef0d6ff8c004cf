// A tracing model's `learned`: the filter's tables, and what it takes to speak of whole skills.
import { sigmoid } from "../../../wasm/exact-math.ts";
import type { ItemRoles } from "../../../wasm/tracing/packed-log.ts";
import {
  CONTEXTS,
  FEWEST_FACTORS,
  MOST_FACTORS,
  TABLES,
  type Tables,
  widthOf,
} from "../../../wasm/tracing/rows.ts";
import { checkTables } from "../../file/check-tables.ts";
import { EVEN_LEVEL, type Sequences, type Sizes } from "../types.ts";
import { type FirstMeeting, firstMeeting, flattened } from "./first-meeting.ts";

/**
 * `skills` has a last row for any new skill, and `items` ends with a typical item for each row of
 * `skills`. The tables below also go by the rows of `skills`.
 */
export interface TracingParameters extends Tables, ItemRoles {
  /** The variance of θ that lasts for one answer only. That is luck, and no part of a level. */
  readonly sharedFleeting: Float32Array;
  readonly ownFleeting: Float32Array;
  /** Log-odds for each unit of θ, on the typical item. */
  readonly scale: Float32Array;
  /** The mean chance on the skill's items, at each of `CURVE_LEVELS` levels. */
  readonly curves: Float32Array;
}

/** From 0 to twice the even level, in halves. */
export const CURVE_LEVELS = 4 * EVEN_LEVEL + 1;
const MOST_CURVE_ITEMS = 32;

/** Adds what follows from fitted tables. A skill's typical item is the mean of its items. */
export function completed(fitted: Tables, roles: ItemRoles, log: Sequences): TracingParameters {
  const width = widthOf("items", fitted.factors);
  const rowsOf = Array.from({ length: log.skills + 1 }, (): number[] => []);
  log.usualSet.forEach((set, item) => {
    for (const skill of log.skillSets[set]) rowsOf[skill].push(roles.itemRow[item]);
  });
  const items = lengthened(fitted.items, rowsOf.length * width);
  const skills = lengthened(fitted.skills, widthOf("skills", fitted.factors));
  const meeting = firstMeeting({ ...fitted, items, skills });

  const [sharedFleeting, ownFleeting, scale] = [0, 1, 2].map(() => new Float32Array(rowsOf.length));
  const curves = new Float32Array(rowsOf.length * CURVE_LEVELS);
  rowsOf.forEach((rows, skill) => {
    if (rows.length === 0) rows.push(0);
    const typical = fitted.items.length / width + skill;
    for (const row of rows) {
      for (let at = 0; at < width; at++) {
        items[typical * width + at] += items[row * width + at] / rows.length;
      }
    }
    const { slope, difficulty } = meeting.shape(typical, [skill]);
    const { shared, own } = meeting.fleeting(typical, skill);
    [sharedFleeting[skill], ownFleeting[skill]] = [shared, own];
    scale[skill] = flattened(slope, shared + own);
    const thetas = Array.from(
      { length: CURVE_LEVELS },
      (_, at) => difficulty + (at / 2 - EVEN_LEVEL) / scale[skill],
    );
    rows.sort((a, b) => items[a * width] - items[b * width]);
    curves.set(meanChances(meeting, rows, skill, thetas), skill * CURVE_LEVELS);
  });
  return { ...fitted, items, skills, ...roles, sharedFleeting, ownFleeting, scale, curves };
}

/** For each θ, the mean chance on `rows`, which are in order of difficulty. */
function meanChances(
  meeting: FirstMeeting,
  rows: readonly number[],
  skill: number,
  thetas: readonly number[],
): number[] {
  const count = Math.min(rows.length, MOST_CURVE_ITEMS);
  const chances = thetas.map(() => 0);
  for (let pick = 0; pick < count; pick++) {
    const row = rows[Math.floor((pick + 0.5) * rows.length / count)];
    const { difficulty, slope, guess, slip } = meeting.shape(row, [skill]);
    const { shared, own } = meeting.fleeting(row, skill);
    const flat = flattened(slope, shared + own);
    thetas.forEach((theta, at) => {
      chances[at] += (guess + (1 - guess - slip) * sigmoid(flat * (theta - difficulty))) / count;
    });
  }
  return chances;
}

function lengthened(values: Float32Array, more: number): Float32Array {
  const longer = new Float32Array(values.length + more);
  longer.set(values);
  return longer;
}

export function checkParameters(learned: TracingParameters, sizes: Sizes): void {
  const { factors, itemRow, remembered } = learned;
  if (!(factors % FEWEST_FACTORS === 0 && factors > 0 && factors <= MOST_FACTORS)) {
    throw new Error("its number of factors is out of range");
  }
  const isPerItem = itemRow instanceof Uint32Array && itemRow.length === sizes.items &&
    remembered?.length === sizes.items;
  if (!isPerItem) throw new Error("a table is missing, or of the wrong size");
  const skills = sizes.skills + 1;
  const items = 1 + itemRow.reduce((last, row) => Math.max(last, row), 0) + skills;
  const rows = { shared: 1, logMotion: 1, contexts: CONTEXTS, skills, items };
  for (const table of TABLES) checkTables(learned, [table], rows[table] * widthOf(table, factors));
  checkTables(learned, ["sharedFleeting", "ownFleeting", "scale"], skills);
  checkTables(learned, ["curves"], skills * CURVE_LEVELS);
}
