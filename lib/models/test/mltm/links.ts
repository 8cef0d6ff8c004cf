import type { Bundles, ItemParameters } from "../../../wasm/parameters.ts";

export interface Link {
  readonly skill: number;
  readonly gate: number;
  readonly difficulty: number;
  readonly difficultySpread: number;
  readonly confidence?: number;
}

/** One item's share of `ItemParameters`. */
export interface Item {
  readonly links: readonly Link[];
  readonly slope: number;
  readonly guess: number;
  readonly slip: number;
  readonly bundle?: { readonly id: string; readonly spread: number };
}

export function itemAt(items: ItemParameters, item: number): Item {
  const links = [];
  for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
    links.push({
      skill: items.skill[link],
      gate: items.gate[link],
      difficulty: items.difficulty[link],
      difficultySpread: items.difficultySpread[link],
      ...items.confidence && { confidence: items.confidence[link] },
    });
  }
  const { slope, guess, slip, bundles } = items;
  const at = bundles?.of[item] ?? -1;
  const bundle = at >= 0 && { bundle: { id: bundles!.ids[at], spread: bundles!.spread[at] } };
  return { links, slope: slope[item], guess: guess[item], slip: slip[item], ...bundle };
}

export function unpackItems(items: ItemParameters): Item[] {
  return Array.from(items.slope, (_, item) => itemAt(items, item));
}

export function packItems(items: readonly Item[]): ItemParameters {
  const links = items.flatMap((item) => item.links);
  const firstLink = new Uint32Array(items.length + 1);
  items.forEach((item, at) => firstLink[at + 1] = firstLink[at] + item.links.length);
  const isRated = links.length > 0 && links.every((link) => link.confidence !== undefined);
  return {
    firstLink,
    skill: new Uint32Array(links.map((link) => link.skill)),
    gate: new Float32Array(links.map((link) => link.gate)),
    difficulty: new Float32Array(links.map((link) => link.difficulty)),
    difficultySpread: new Float32Array(links.map((link) => link.difficultySpread)),
    ...isRated && { confidence: new Float32Array(links.map((link) => link.confidence!)) },
    slope: new Float32Array(items.map((item) => item.slope)),
    guess: new Float32Array(items.map((item) => item.guess)),
    slip: new Float32Array(items.map((item) => item.slip)),
    ...items.some((item) => item.bundle) && { bundles: packBundles(items) },
  };
}

function packBundles(items: readonly Item[]): Bundles {
  const spreads = new Map(
    items.flatMap(({ bundle }) => bundle ? [[bundle.id, bundle.spread]] : []),
  );
  const ids = [...spreads.keys()];
  return {
    ids,
    of: Int32Array.from(items, ({ bundle }) => bundle ? ids.indexOf(bundle.id) : -1),
    spread: Float32Array.from(spreads.values()),
  };
}

/** The item as a student would meet it in a bundle that is new to them, whose effect is unknown. */
export function withoutBundle({ bundle, ...item }: Item): Item {
  if (!bundle) return item;
  const links = item.links.map(({ difficultySpread: own, ...link }) => (
    { ...link, difficultySpread: Math.sqrt(own * own + bundle.spread * bundle.spread) }
  ));
  return { ...item, links };
}

/** A `marginal` gate from here up counts as a need. */
const NEEDED_GATE = 0.3;
/** Where links have a confidence, a narrower gate will do, provided that it is more likely real than not. */
const RATED_NEED = { gate: 0.2, confidence: 0.5 };

export function isNeed({ gate, confidence }: Link): boolean {
  if (confidence === undefined) return gate >= NEEDED_GATE;
  return gate >= RATED_NEED.gate && confidence >= RATED_NEED.confidence;
}

/** The links that pass a test, or else the strongest: an item needs something. */
export function linksWhere(links: readonly Link[], passes: (link: Link) => boolean): Link[] {
  const open = links.filter(passes);
  if (open.length > 0 || links.length === 0) return open;
  return [links.reduce((best, link) => link.gate > best.gate ? link : best)];
}
