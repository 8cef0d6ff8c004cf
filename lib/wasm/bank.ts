// Lays out the structs of assembly/mltm/likelihood.ts.
import { groupBy, groupStarts } from "../statistics/grouped.ts";
import type { ItemParameters, Population } from "./parameters.ts";
import { type Core, coreFunctions, type Region } from "./core.ts";
import { Levels } from "./levels.ts";
import { LANES } from "./records.ts";

/** A cell keeps 24 bits for its item. */
export const MOST_ITEMS = 2 ** 24;

export interface Bank {
  /** For each of its populations, a struct. They share the items. */
  readonly structs: readonly number[];
  readonly levels: Levels;
  /** [items][firstLink, linkCount, guess, span] */
  readonly items: Region<Float32Array>;
  /** [links][level, slope, difficulty, gate] */
  readonly links: Region<Float32Array>;
  readonly populations: readonly Region<Float32Array>[];
}

export interface Workspace {
  readonly struct: number;
  readonly logLikelihood: Region<Float32Array>;
  readonly linkSums: Region<Float32Array>;
  readonly itemSums: Region<Float32Array>;
  readonly populationSums: Region<Float32Array>;
}

/** The same memory as whole numbers, for records that mix both kinds. */
function integers(region: Region<Float32Array>): Uint32Array {
  return new Uint32Array(region.view().buffer, region.pointer, region.length);
}

/** `slopeOf` gives a link's slope from its item's. */
export function layOutBank(
  core: Core<unknown>,
  parameters: ItemParameters,
  populations: readonly Population[],
  slopeOf: (itemSlope: number, link: number) => number = (slope) => slope,
): Bank {
  const { firstLink, skill, gate, difficulty, slope, guess, slip } = parameters;
  const levels = new Levels(parameters, populations[0]);
  const { skills, skillOf, coordinates, terms } = levels;
  const items = core.allocate(Float32Array, 4 * slope.length);
  const links = core.allocate(Float32Array, 4 * skill.length);
  const tables = populations.map(() =>
    core.allocate(Float32Array, terms.length + skillOf.length + 1)
  );
  const termCoordinates = Uint32Array.from(terms, ({ coordinate }) => coordinate);
  const uses = groupBy(termCoordinates, coordinates);
  const shared = [
    ...[skills, skillOf.length, coordinates, terms.length],
    ...[items.pointer, links.pointer, core.struct(skillOf)],
    core.struct(
      groupStarts(Uint32Array.from(terms, ({ level }) => level), skillOf.length).subarray(1),
    ),
    core.struct(termCoordinates),
    core.struct(uses.starts.subarray(1)),
    core.struct([...uses.positions].flatMap((term) => [terms[term].level, term])),
  ];
  const structs = tables.map((table) => core.struct([...shared, table.pointer]));
  const [itemFloats, itemIntegers] = [items.view(), integers(items)];
  const [linkFloats, linkIntegers] = [links.view(), integers(links)];
  for (let item = 0; item < slope.length; item++) {
    itemIntegers[4 * item] = firstLink[item];
    itemIntegers[4 * item + 1] = firstLink[item + 1] - firstLink[item];
    itemFloats[4 * item + 2] = guess[item];
    itemFloats[4 * item + 3] = 1 - guess[item] - slip[item];
    for (let link = firstLink[item]; link < firstLink[item + 1]; link++) {
      linkIntegers[4 * link] = levels.ofLink[link];
      linkFloats[4 * link + 1] = slopeOf(slope[item], link);
      linkFloats[4 * link + 2] = difficulty[link];
      linkFloats[4 * link + 3] = gate[link];
    }
  }
  const bank = { structs, levels, items, links, populations: tables };
  writePopulations(bank, populations, parameters.bundles?.spread);
  return bank;
}

/** `bundles` are their spreads. */
export function writePopulations(
  bank: Bank,
  populations: readonly Population[],
  bundles: Float32Array = new Float32Array(),
): void {
  populations.forEach((population, at) =>
    bank.levels.writeTable(bank.populations[at].view(), population, bundles)
  );
}

/** Only a workspace that will `learn` has room for the sums. */
export function layOutWorkspace(core: Core<unknown>, bank: Bank, learn: boolean): Workspace {
  const { skillOf, coordinates, terms } = bank.levels;
  const levels = core.room(coreFunctions().levelRowBytes(skillOf.length));
  const shocks = core.allocate(Float32Array, LANES * coordinates);
  const linkSums = core.allocate(Float32Array, learn ? bank.links.length : 0);
  const itemSums = core.allocate(Float32Array, learn ? bank.items.length : 0);
  const populationSums = core.allocate(
    Float32Array,
    learn ? 4 * bank.populations.length * (terms.length + skillOf.length) : 0,
  );
  const pointers = [levels, shocks, linkSums, itemSums, populationSums].map((part) => part.pointer);
  const struct = core.struct([...pointers, 0]);
  const logLikelihood = core.region(
    Float32Array,
    struct + coreFunctions().logLikelihoodOffset(),
    1,
  );
  return { struct, linkSums, itemSums, populationSums, logLikelihood };
}
