// The marginal model's likelihood. Lanes hold four students (or four chains of
// one), so only an item's own links are touched, and no lane is wasted on padding.
import { expBottom, expTop, powerOfTwo } from "../math/exp";
import { atLeast, constant, multiplyAdd, ONE } from "../math/lanes";

/** An item as the likelihood sees it. */
@unmanaged
export class Item {
  firstLink: u32;
  linkCount: u32;
  guess: f32;
  /** 1 − guess − slip */
  span: f32;
}

/** An item's need for one skill. */
@unmanaged
export class Link {
  level: u32;
  slope: f32;
  difficulty: f32;
  gate: f32;
}

/**
 * The items and one population. Items and links take 16 bytes each.
 *
 * A link reads one of a student's levels: a skill, or a skill plus the effect of its item's bundle.
 * A level is its mean plus some terms, each a loading times a coordinate that is N(0, 1) a priori.
 */
@unmanaged
export class Bank {
  /** The first levels are the skills themselves. */
  skills: u32;
  levels: u32;
  /** The last is the general factor, g. */
  coordinates: u32;
  termCount: u32;
  items: usize; // Item [items]
  links: usize; // Link [links]
  levelSkills: usize; // u32 [levels]
  /** u32 [levels]: each level's terms end here, and begin where the last's end. */
  termEnds: usize;
  termCoordinates: usize; // u32 [termCount]
  /** The same terms by coordinate: u32 [coordinates], and u32 [termCount][level, term]. */
  useEnds: usize;
  uses: usize;
  /** f32: [termCount] loadings, then [levels] means, then the largest loading on g. */
  population: usize;
}

/** What one thread writes while it works. */
@unmanaged
export class Workspace {
  /** v128 [levels + 1][θ, ∂/∂θ, information]; the last row holds only g's information */
  levels: usize;
  shocks: usize; // v128 [coordinates]
  linkSums: usize; // f32 [links][∂/∂θ, information, −∂/∂gate, ∂/∂log slope]
  itemSums: usize; // f32 [items][∂/∂guess, −∂/∂slip, weight, unused]
  populationSums: usize; // v128 [groups][termCount + levels]: ∂/∂loading, then ∂/∂mean
  logLikelihood: f32;
}

/** A cell is an answer for each of four lanes: item · 256 + right lanes · 16 + answered lanes. */
@unmanaged
export class Answers {
  firstCell: usize; // u32 [students + 1]
  cells: usize; // u32 [cells]
  weights: usize; // v128 [cells], or 0 where every weight is 1
}

export const LEVEL_BYTES: u32 = 48;

export const SMALLEST_PRODUCT = constant(1e-16);
/** 1.0 in each lane whose bit is set in the index. */
// prettier-ignore
export const LANE_FLAGS = memory.data<f32>([
  0, 0, 0, 0,  1, 0, 0, 0,  0, 1, 0, 0,  1, 1, 0, 0,  0, 0, 1, 0,  1, 0, 1, 0,  0, 1, 1, 0,  1, 1, 1, 0,
  0, 0, 0, 1,  1, 0, 0, 1,  0, 1, 0, 1,  1, 1, 0, 1,  0, 0, 1, 1,  1, 0, 1, 1,  0, 1, 1, 1,  1, 1, 1, 1,
], 16);

export function levelRowBytes(levels: u32): u32 {
  return (levels + 1) * LEVEL_BYTES;
}

export function logLikelihoodOffset(): u32 {
  return offsetof<Workspace>("logLikelihood");
}


@inline
export function itemAt(items: usize, index: u32): Item {
  return changetype<Item>(items + index * 16);
}

/** One factor of `conjunction`, with `shut` as 1 − gate. This form does not cancel when the gate is open. */
@inline
export function linkFactor(theta: v128, slope: v128, difficulty: v128, shut: v128): v128 {
  const power = powerOfTwo(f32x4.mul(slope, f32x4.sub(theta, difficulty)));
  const pass = expTop(power);
  const fail = expBottom(power);
  return f32x4.mul(multiplyAdd(shut, fail, pass), f32x4.div(ONE, f32x4.add(pass, fail)));
}

/** C = Π [1 − gate · σ(−slope · (θ − difficulty))], with each level's θ a vector of `thetas`. */
@inline
export function conjunction(links: usize, item: Item, thetas: usize): v128 {
  let product = ONE;
  let link = links + item.firstLink * 16;
  for (const end = link + item.linkCount * 16; link < end; link += 16) {
    const theta = v128.load(thetas + changetype<Link>(link).level * 16);
    const slope = v128.load32_splat(link, offsetof<Link>("slope"));
    const gate = v128.load32_splat(link, offsetof<Link>("gate"));
    const difficulty = v128.load32_splat(link, offsetof<Link>("difficulty"));
    product = f32x4.mul(product, linkFactor(theta, slope, difficulty, f32x4.sub(ONE, gate)));
  }
  return atLeast(product, SMALLEST_PRODUCT);
}
