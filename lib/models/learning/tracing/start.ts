// Parameters to start a fit from.
import type { Random } from "../../../statistics/random.ts";
import type { ItemRoles } from "../../../wasm/tracing/packed-log.ts";
import {
  columnsOf,
  CONTEXTS,
  eachTable,
  type Tables,
  widthOf,
} from "../../../wasm/tracing/rows.ts";
import { packedRegimes } from "../regimes.ts";
import type { Earlier, Sequences } from "../types.ts";
import { pinnedGains } from "./pinned-gain.ts";
import { priorsOf, SPREADS } from "./priors.ts";

/** The first factors start from the shared loadings. The others need some noise to set them apart. */
const SHARED_FROM_THE_START = 3;
const NOISE = 0.1;

/** How the filter treats each item and skill. */
export interface Roles extends ItemRoles, Pick<Tables, "pinned"> {
  /** By row, the centre of the difficulty of an item in a pinned skill. */
  readonly trends?: ReadonlyMap<number, number>;
}

/**
 * Items with one answer share row 0, which so learns what a new item is like. An item that is its
 * skill's only one has no past apart from the skill's: that would take the learning out of the level.
 */
export function rolesOf(log: Sequences, earlier?: Earlier<ItemRoles>): Roles {
  const { item, items, skills, skillSets, usualSet } = log;
  const answers = new Uint32Array(items);
  // An item keeps the row that it had.
  earlier?.itemOf.forEach((former, at) =>
    answers[at] = earlier.learned.itemRow[former] > 0 ? 2 : 0
  );
  for (let at = 0; at < item.length; at++) answers[item[at]]++;
  const itemsOfSkill = new Uint32Array(skills);
  for (const set of usualSet) for (const skill of skillSets[set]) itemsOfSkill[skill]++;
  const pinned = pinnedGains(log);
  let rows = 0;
  const itemRow = answers.map((count) => count <= 1 ? 0 : ++rows);
  const trends = new Map([...pinned.items].map(([at, { trend }]) => [itemRow[at], trend]));
  trends.delete(0);
  const isRemembered = (set: number, at: number): boolean =>
    pinned.items.get(at)?.isRepeated !== false &&
    skillSets[set].every((skill) => itemsOfSkill[skill] > 1);
  const remembered = Uint8Array.from(usualSet, (set, at) => Number(isRemembered(set, at)));
  return { itemRow, remembered, pinned: pinned.skills, trends };
}

/** Every value at its prior's centre. */
export function centredTables(factors: number, skills: number, { itemRow, pinned }: Roles): Tables {
  const items = 1 + itemRow.reduce((last, row) => Math.max(last, row), 0);
  const counts = { shared: 1, logMotion: 1, contexts: CONTEXTS, skills, items };
  const priors = priorsOf(SPREADS, factors);
  const tables = eachTable((table) => {
    const { centre } = priors[table];
    const values = new Float32Array(counts[table] * centre.length);
    for (let at = 0; at < values.length; at += centre.length) values.set(centre, at);
    return values;
  });
  return { factors, regimes: packedRegimes(), pinned, ...tables };
}

/** An earlier model's values in the rows of a new log. What is new starts at its prior's centre. */
export function carriedOver(
  { learned, itemOf }: Earlier<Tables & ItemRoles>,
  skills: number,
  roles: Roles,
): Tables {
  const { factors, shared, logMotion, contexts } = learned;
  const centred = centredTables(factors, skills, roles);
  const width = widthOf("items", factors);
  centred.skills.set(learned.skills.subarray(0, -widthOf("skills", factors)));
  itemOf.forEach((former, item) => {
    const [from, to] = [learned.itemRow[former] ?? 0, roles.itemRow[item]];
    if (from > 0) {
      centred.items.set(learned.items.subarray(from * width, (from + 1) * width), to * width);
    }
  });
  centred.items.set(learned.items.subarray(0, width));
  return { ...centred, shared, logMotion, contexts };
}

/** `centred`, with all that `earlier` has learned on as many factors or fewer, and noise on the rest. */
export function widened(centred: Tables, earlier: Tables | undefined, random: Random): Tables {
  const tables = eachTable((table) => {
    const values = centred[table].slice();
    const columns = columnsOf(table, centred.factors);
    const known = earlier ? columnsOf(table, earlier.factors) : [];
    columns.forEach(({ part, place }, at) => {
      const from = known.findIndex((column) => column.part === part && column.place === place);
      const isNoisy = part === "loadings" && place >= SHARED_FROM_THE_START &&
        (table === "items" || table === "skills");
      for (let row = 0; row * columns.length < values.length; row++) {
        const cell = row * columns.length + at;
        if (from >= 0) values[cell] = earlier![table][row * known.length + from];
        else if (isNoisy) values[cell] = random.uniform(-NOISE, NOISE);
      }
    });
    return values;
  });
  return { ...centred, ...tables };
}
