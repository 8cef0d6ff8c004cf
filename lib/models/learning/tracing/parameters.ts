// A tracing model's `learned`: the filter's tables, and what it takes to speak of whole skills.
import type { ItemRoles } from "../../../wasm/tracing/packed-log.ts";
import {
  CONTEXTS,
  FEWEST_FACTORS,
  MOST_FACTORS,
  REGIME_VALUES,
  TABLES,
  type Tables,
  widthOf,
} from "../../../wasm/tracing/rows.ts";
import { checkTables } from "../../file/check-tables.ts";
import { type Question, type Sequences, type Sizes } from "../types.ts";
import { firstMeeting, flattened } from "./first-meeting.ts";
import type { Spreads } from "./priors.ts";
import { questionsOf, type SkillItems, skillItemsOf } from "./skill-items.ts";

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
  readonly skillItems: SkillItems;
  /** The spreads of the priors that a fit chose, which a refit goes on from. */
  readonly spreads?: Partial<Spreads>;
  /** Whether it was fitted on times, so that a pause can be one of time. */
  readonly timed: boolean;
  /** Present in a model from a file of version 2: what that release's saved students know it by. */
  readonly formerFingerprint?: number;
}

/** Adds what follows from fitted tables. A skill's typical item is the mean of its items. */
export function completed(
  fitted: Tables,
  roles: ItemRoles,
  log: Sequences,
): TracingParameters {
  const { itemRow, remembered } = roles;
  const width = widthOf("items", fitted.factors);
  const rowsOf = Array.from({ length: log.skills + 1 }, (): number[] => []);
  log.usualSet.forEach((set, item) => {
    for (const skill of log.skillSets[set]) rowsOf[skill].push(itemRow[item]);
  });
  const items = lengthened(fitted.items, rowsOf.length * width);
  const skills = lengthened(fitted.skills, widthOf("skills", fitted.factors));
  const meeting = firstMeeting({ ...fitted, items, skills });

  const [sharedFleeting, ownFleeting, scale] = [0, 1, 2].map(() => new Float32Array(rowsOf.length));
  rowsOf.forEach((rows, skill) => {
    if (rows.length === 0) rows.push(0);
    const typical = fitted.items.length / width + skill;
    items.set(meanRow(items, rows, width), typical * width);
    const { slope } = meeting.shape(typical, [skill]);
    const { shared, own } = meeting.fleeting(typical, skill);
    [sharedFleeting[skill], ownFleeting[skill]] = [shared, own];
    scale[skill] = flattened(slope, shared + own);
  });
  const skillItems = skillItemsOf(log, (item) => items[itemRow[item] * width]);
  const ofLog = { itemRow, remembered, skillItems, timed: log.time !== undefined };
  return { ...fitted, items, skills, ...ofLog, sharedFleeting, ownFleeting, scale };
}

function meanRow(table: Float32Array, rows: readonly number[], width: number): Float64Array {
  const sums = new Float64Array(width);
  for (let at = 0; at < rows.length; at++) {
    for (let column = 0; column < width; column++) sums[column] += table[rows[at] * width + column];
  }
  return sums.map((sum) => sum / rows.length);
}

function lengthened(values: Float32Array, more: number): Float32Array {
  const longer = new Float32Array(values.length + more);
  longer.set(values);
  return longer;
}

export function checkParameters(learned: TracingParameters, sizes: Sizes): void {
  const { factors, itemRow, remembered, skillItems } = learned;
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
  checkTables(learned, ["regimes"], REGIME_VALUES);
  const { pinned = new Uint32Array() } = learned;
  if (!(pinned instanceof Uint32Array && pinned.every((skill) => skill < sizes.skills))) {
    throw new Error("its pinned skills are out of range");
  }
  const isKnown = ({ item, skills }: Question): boolean =>
    item < sizes.items && skills.length <= sizes.skills;
  const questions = skillItems instanceof Uint32Array ? questionsOf(skillItems) : undefined;
  if (questions?.length !== sizes.skills || !questions.flat().every(isKnown)) {
    throw new Error("its skills' items are out of range");
  }
}
