// The levels that links read, and the terms that make them from a student's coordinates, as
// assembly/mltm/likelihood.ts describes them. The coordinates are each skill's z, each contrast's h,
// each bundle's effect, and g.
import type { ItemParameters, Population } from "./parameters.ts";

/** A population's numbers, or their gradients, with the bundles' spreads. */
export interface Loadings extends Required<Omit<Population, "groups" | "gridAnswers">> {
  readonly bundles: Float32Array;
}

interface Term {
  readonly level: number;
  readonly coordinate: number;
  /** Where its loading stands: a row for `rowOf`, and a place in it. */
  readonly row: number;
  readonly at: number;
}

const [GENERAL, SPECIFIC, BUNDLES, CONTRASTS] = [0, 1, 2, 3];

function rowOf(
  { general, specific, contrasts }: Population,
  bundles: Float32Array,
  row: number,
): Float32Array {
  if (row >= CONTRASTS) return contrasts![row - CONTRASTS];
  return row === GENERAL ? general : row === SPECIFIC ? specific : bundles;
}

export class Levels {
  readonly skills: number;
  readonly coordinates: number;
  /** For each level, its skill. */
  readonly skillOf: number[];
  /** For each link, its level. */
  readonly ofLink: Uint32Array;
  readonly terms: Term[] = [];
  readonly #contrasts: number;
  readonly #bundles: number;

  constructor({ firstLink, skill, bundles }: ItemParameters, { mean, contrasts }: Population) {
    const skills = this.skills = mean.length;
    this.#contrasts = contrasts?.length ?? 0;
    this.#bundles = bundles?.ids.length ?? 0;
    this.coordinates = skills + this.#contrasts + this.#bundles + 1;
    this.skillOf = [];
    for (let k = 0; k < skills; k++) this.#addLevel(k);
    this.ofLink = skill.slice();
    const known = new Map<number, number>();
    bundles?.of.forEach((bundle, item) => {
      for (let link = firstLink[item]; bundle >= 0 && link < firstLink[item + 1]; link++) {
        const key = bundle * skills + skill[link];
        if (!known.has(key)) known.set(key, this.#addLevel(skill[link], bundle));
        this.ofLink[link] = known.get(key)!;
      }
    });
  }

  /** Writes the floats of a `Bank`'s population. `bundles` are their spreads. */
  writeTable(table: Float32Array, population: Population, bundles: Float32Array): void {
    const { terms, skillOf } = this;
    let largest = 0;
    for (let term = 0; term < terms.length; term++) {
      const { row, at } = terms[term];
      table[term] = rowOf(population, bundles, row)[at];
      if (row === GENERAL) largest = Math.max(largest, Math.abs(table[term]));
    }
    for (let at = 0; at < skillOf.length; at++) {
      table[terms.length + at] = population.mean[skillOf[at]];
    }
    table[terms.length + skillOf.length] = largest;
  }

  emptyLoadings(): Loadings {
    const row = (): Float32Array => new Float32Array(this.skills);
    return {
      mean: row(),
      general: row(),
      specific: row(),
      contrasts: Array.from({ length: this.#contrasts }, row),
      bundles: new Float32Array(this.#bundles),
    };
  }

  /** Adds up the gradients of the terms and the levels' means that share a parameter. They start at `first`. */
  writeGradient(gradient: Loadings, sums: Float64Array, first: number): void {
    const { terms, skillOf } = this;
    for (const { row, at } of terms) rowOf(gradient, gradient.bundles, row)[at] = 0;
    for (const skill of skillOf) gradient.mean[skill] = 0;
    for (const { row, at } of terms) rowOf(gradient, gradient.bundles, row)[at] += sums[first++];
    for (const skill of skillOf) gradient.mean[skill] += sums[first++];
  }

  #addLevel(skill: number, bundle?: number): number {
    const level = this.skillOf.push(skill) - 1;
    const add = (coordinate: number, row: number, at = skill): number =>
      this.terms.push({ level, coordinate, row, at });
    add(this.coordinates - 1, GENERAL);
    add(skill, SPECIFIC);
    for (let at = 0; at < this.#contrasts; at++) add(this.skills + at, CONTRASTS + at);
    if (bundle !== undefined) add(this.skills + this.#contrasts + bundle, BUNDLES, bundle);
    return level;
  }
}
