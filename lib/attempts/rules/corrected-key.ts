// A key that is given for a file which can be marked without it corrects the file's own, item by item.
import type { Key } from "../../settings/reading.ts";
import { HEADINGS, keyOf, looksLikeItem } from "../../tables/headings.ts";
import { InputError } from "../../text/errors.ts";
import { counted, listed } from "../../text/wording.ts";
import { isOutcome } from "../cells/marks.ts";
import { Sheet } from "../sheet/sheet.ts";

/** Its `key` has the corrections, so the file's own totals no longer hold. */
export class CorrectedSheet extends Sheet {}

/**
 * The sheet as `understand` finds it without the user's key, with that key as its corrections.
 * It is undefined where the key is needed to find or to mark the answers.
 */
export function withCorrectedKey(
  given: Sheet,
  understand: (sheet: Sheet) => void,
): Sheet | undefined {
  const { key, ...options } = given.options;
  if (key === undefined) return undefined;
  if (!Object.values(key).some(Boolean)) throw given.error("the key that was given is empty.");
  const sheet = new CorrectedSheet(given.table, options);
  try {
    understand(sheet);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const corrected = sheet.layout === "wide" ? byPosition(sheet, key) : byId(sheet, key);
  if (corrected === undefined) return undefined;
  sheet.key = corrected;
  for (const notice of given.notices()) sheet.warn(notice.kind, notice);
  return sheet;
}

/** For a table whose items are known only as its rows are read. */
function byId(sheet: Sheet, key: Key): Key | undefined {
  if (Array.isArray(key)) return undefined;
  const outcomes = sheet.one("correct");
  const isReversal = outcomes?.holdsOutcomes && !HEADINGS.choice.includes(outcomes.key) &&
    Object.values(key).every(isOutcome);
  return sheet.one("key") || sheet.one("choice") || isReversal ? key : undefined;
}

/** An entry for each item, which is empty where the file's own marking stands. */
function byPosition(sheet: Sheet, key: Key): Key | undefined {
  const { items } = sheet;
  const hasKey = sheet.key !== undefined || items.some((item) => item.key && !item.choice);
  const hasChoices = hasKey || items.some(({ choice }) => choice);
  const rights: string[] = items.map(() => "");
  if (Array.isArray(key)) {
    if (!hasChoices || (key.length !== items.length && !hasKey)) return undefined;
    if (key.length !== items.length) {
      const sizes = `${counted(key.length, "answer")} for ${counted(items.length, "item")}`;
      throw sheet.error(`the key has ${sizes}.`);
    }
    key.forEach((right, at) => rights[at] = right);
  } else {
    const names = Object.keys(key);
    const positions = names.map((name) => positionOf(sheet, name));
    const strays = names.filter((_, at) => positions[at] < 0);
    // Where 0 and 1 are all that a file has, a key to most of it says that those are choices.
    const isReversal = strays.length === 0 && 2 * names.length <= items.length &&
      items.every(({ column, outOf, maximum }) => outOf || maximum || column.holdsOutcomes);
    if (!hasChoices && !isReversal) return undefined;
    const namesColumns = strays.some((name) =>
      sheet.columns.some(({ key }) => key === keyOf(name))
    );
    if (namesColumns && !hasKey) return undefined;
    checkNames(sheet, names, strays, items.map(({ id }) => id));
    Object.values(key).forEach((right, at) =>
      positions[at] >= 0 && (rights[positions[at]] = right)
    );
  }
  return rights.map((right, at) => right || (sheet.key as string[] | undefined)?.[at] || "");
}

/** The same check, once a long table's items are known. */
export function checkCorrectedIds(sheet: Sheet, itemIds: readonly string[]): void {
  if (!(sheet instanceof CorrectedSheet) || sheet.layout === "wide") return;
  const [names, known] = [Object.keys(sheet.key!), new Set(itemIds.map(keyOf))];
  checkNames(sheet, names, names.filter((name) => !known.has(keyOf(name))), itemIds);
}

function checkNames(sheet: Sheet, names: string[], strays: string[], ids: readonly string[]): void {
  if (strays.length === 0) return;
  if (strays.length === names.length) {
    throw sheet.error(`the key names ${listed(strays)}, but the items are ${listed(ids)}.`);
  }
  sheet.warn("key-unused", `The key also names ${listed(strays)}, which the file has no item for.`);
}

/** By its id or a heading of its own, or else by its number: `Q3` is `Response 3`. */
function positionOf({ items }: Sheet, name: string): number {
  const numberIn = (id: string): string => String(id.match(/\d+/g));
  const isNumbered = looksLikeItem(name) || /^\d+$/.test(name);
  const matches = [
    items.filter(({ id }) => id === name),
    items.filter(({ id, column, choice }) =>
      [keyOf(id), column.key, choice?.key].includes(keyOf(name))
    ),
    items.filter(({ id }) => isNumbered && numberIn(id) === numberIn(name)),
  ].find(({ length }) => length === 1);
  return matches ? items.indexOf(matches[0]) : -1;
}
