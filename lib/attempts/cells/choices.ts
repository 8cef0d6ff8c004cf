import { CellCache } from "../../tables/cell-cache.ts";
import { listed, quoted } from "../../text/wording.ts";
import { parseNumber } from "./marks.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { type Attempts, type ItemOptions, NO_OPTION } from "../types.ts";
import { GrowingArray } from "../log/growing-array.ts";

/** With more different answers than this, an item's answers were typed, not chosen. */
const MOST_OPTIONS = 26;
/** Among this many students, somebody would have chosen a right option. */
const MANY_ANSWERS = 30;
const USUAL_OPTIONS = 5;

/** What one item's students chose. */
interface ItemChoices {
  /** By `plainChoice`: the option's position, in the order of first sight. */
  readonly positions: Map<string, number>;
  readonly names: string[];
  readonly right: Set<number>;
  /** The keys that the item was marked by. There are several if the test had versions. */
  readonly keys: Set<string>;
  /** The first of those, if the file gave no marks of its own. */
  key?: string;
  answers: number;
}

/** Collects the option that each answer chose, and marks it by a key. */
export class Choices {
  readonly #items: ItemChoices[] = [];
  readonly #options = new GrowingArray(Uint16Array);
  readonly #plain = new CellCache(plainChoice);
  #next = NO_OPTION;

  constructor(private readonly sheet: Sheet) {}

  /** Notes the next answer's choice, and gives 1 if `key`, which may be `A|C`, accepts it. */
  mark(item: number, choice: string, key: string): number {
    const plain = this.#plain.of(choice);
    const isRight = plain === this.#plain.of(key) ||
      key.split("|").some((one) => this.#plain.of(one) === plain);
    this.note(item, choice, isRight, key);
    this.#items[item].key ??= key;
    return Number(isRight);
  }

  /** Notes the choice of a next answer that has been marked. */
  note(item: number, choice: string, isRight: boolean, key = ""): void {
    const own = this.#items[item] ??= {
      positions: new Map(),
      names: [],
      right: new Set(),
      keys: new Set(),
      answers: 0,
    };
    own.answers++;
    if (key !== "") own.keys.add(key);
    this.#next = this.#positionOf(own, choice);
    if (isRight) own.right.add(this.#next);
  }

  push(): void {
    this.#options.push(this.#next);
    this.#next = NO_OPTION;
  }

  finish(): Uint16Array {
    return this.#options.finish();
  }

  /** Adds each item's options in their natural order. `itemsWere` are the items' first positions. */
  addTo({ option, ...attempts }: Attempts, itemsWere: readonly number[]): Attempts {
    const all = itemsWere.map((item): ItemChoices | undefined => this.#items[item]);
    this.#checkKeys(all, attempts.itemIds);
    const sorted = all.map((own) => own && this.#optionsOf(own));
    if (!sorted.some(Boolean)) return attempts;
    return {
      ...attempts,
      option: option!.map((was, at) => sorted[attempts.item[at]]?.moved[was] ?? NO_OPTION),
      options: sorted.map((one) => ({ names: one?.names ?? [], key: one?.key ?? [] })),
    };
  }

  #positionOf({ positions, names }: ItemChoices, choice: string): number {
    const plain = this.#plain.of(choice);
    if (!positions.has(plain) && names.length <= MOST_OPTIONS) {
      positions.set(plain, names.push(choice.trim()) - 1);
    }
    return positions.get(plain) ?? NO_OPTION;
  }

  #optionsOf(own: ItemChoices): ItemOptions & { moved: number[] } | undefined {
    const { key = "" } = own;
    const unchosen = own.positions.has(this.#plain.of(key)) ? [] : key.split("|").filter(Boolean);
    for (const one of unchosen) own.right.add(this.#positionOf(own, one));
    if (own.names.length > MOST_OPTIONS || this.#versions(own) > 1) return undefined;
    const names = own.names.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const moved = own.names.map((name) => names.indexOf(name));
    return { names, moved, key: [...own.right].map((was) => moved[was]).sort((a, b) => a - b) };
  }

  #versions(own?: ItemChoices): number {
    return new Set([...own?.keys ?? []].map((key) => this.#plain.of(key))).size;
  }

  #checkKeys(all: readonly (ItemChoices | undefined)[], itemIds: readonly string[]): void {
    const { sheet } = this;
    const chosen = [...new Set(all.flatMap((own) => [...own?.positions.keys() ?? []]))];
    const areCodes = chosen.every((choice) => choice.length === 1);
    const unchosen = itemIds.filter((id, item) => {
      const { key, right, answers = 0, names = [] } = all[item] ?? {};
      if (key === undefined || right!.size > 0) return false;
      // The fewer the answers, the further past those that were chosen the options may go.
      const reach = answers >= MANY_ANSWERS ? 0 : answers > 2 ? 1 : USUAL_OPTIONS - 1;
      const isNear = (one: string): boolean =>
        one.length === 1 &&
        chosen.some((choice) => Math.abs(choice.charCodeAt(0) - one.charCodeAt(0)) <= reach);
      if (!areCodes || key.split("|").map((one) => this.#plain.of(one)).some(isNear)) return true;
      throw sheet.error(
        `the key for item ${quoted(id)} is ${quoted(key)}, which is not one of the options. ` +
          `Students chose ${listed(names.toSorted())}.`,
      );
    });
    if (unchosen.length > 0) {
      const text = `Nobody chose the key's option for ${listed(unchosen)}. Check the key.`;
      sheet.warn("key-not-chosen", text, { items: unchosen });
    }
    const versions = all.reduce((most, own) => Math.max(most, this.#versions(own)), 0);
    if (versions < 2) return;
    const pooled = itemIds.filter((_, item) => this.#versions(all[item]) > 1);
    sheet.warn(
      "key-versions",
      `${versions === 2 ? "Two" : versions} key versions are pooled, in ${listed(pooled)}. ` +
        "If versions put other questions in those places, read each version's rows separately.",
      { items: pooled },
    );
  }
}

/** `b` is `B`, and `2.0` is `2`. */
function plainChoice(text: string): string {
  const number = parseNumber(text);
  return Number.isNaN(number) ? text.toLowerCase().replace(/\s+/g, " ") : String(number);
}
