// The marginal model's likelihood and its gradient. Lanes hold four students (or four chains of
// one), so only an item's own links are touched, and no lane is wasted on padding.
import { expBottom, expTop, powerOfTwo } from "../math/exp";
import { addTo, atLeast, atMost, constant, multiplyAdd, ONE } from "../math/lanes";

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
  terms: usize; // u32 [termCount][level, coordinate]
  /** f32: [termCount] loadings, then [levels] means, then the largest loading on g. */
  population: usize;
}

/** What one thread writes while it works. */
@unmanaged
export class Workspace {
  /** v128 [levels + 1][θ, ∂/∂θ, information]; the last row holds only g's information */
  levels: usize;
  /** v128 [CHUNK_CELLS][2], then v128 [CHUNK_LINKS + skills]; or v128 [3][coordinates] for a move */
  chunk: usize;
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
// Cells go through each stage a chunk at a time, so that their long chains overlap.
const CHUNK_CELLS: u32 = 32;
const CHUNK_LINKS: u32 = 256;

export const SMALLEST_PRODUCT = constant(1e-16);
/** Fades an answer's information once its chance was over 95%. */
const CERTAINTY_FADE = constant(400);
const SMALLEST_MISS = constant(1e-7);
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

export function chunkBytes(coordinates: u32): u32 {
  return CHUNK_CELLS * 32 + CHUNK_LINKS * 16 + coordinates * 48;
}


@inline
export function itemAt(items: usize, index: u32): Item {
  return changetype<Item>(items + index * 16);
}

/**
 * C = Π [1 − gate · σ(−slope · (θ − difficulty))], with θ read from rows `stride` bytes apart. With
 * `backward`, also leaves ∂log C/∂θ for each link at `slopes`.
 */
@inline
export function conjunction(
  links: usize,
  item: Item,
  thetas: usize,
  stride: u32,
  slopes: usize,
  backward: bool,
): v128 {
  let product = ONE;
  let link = links + item.firstLink * 16;
  for (const end = link + item.linkCount * 16; link < end; link += 16) {
    const theta = v128.load(thetas + changetype<Link>(link).level * stride);
    const slope = v128.load32_splat(link, offsetof<Link>("slope"));
    const gate = v128.load32_splat(link, offsetof<Link>("gate"));
    const margin = f32x4.sub(theta, v128.load32_splat(link, offsetof<Link>("difficulty")));
    const power = powerOfTwo(f32x4.mul(slope, margin));
    const pass = expTop(power);
    const fail = expBottom(power);
    const perTotal = f32x4.div(ONE, f32x4.add(pass, fail));
    // The factor is kept / total, a form that does not cancel when the gate is open.
    const kept = multiplyAdd(f32x4.sub(ONE, gate), fail, pass);
    product = f32x4.mul(product, f32x4.mul(kept, perTotal));
    if (backward) {
      const lost = f32x4.div(fail, kept);
      v128.store(
        slopes,
        f32x4.mul(f32x4.mul(f32x4.mul(f32x4.mul(slope, gate), pass), perTotal), lost),
      );
      slopes += 16;
    }
  }
  return atLeast(product, SMALLEST_PRODUCT);
}

/**
 * Adds a student's gradient and, with `measure`, its Fisher information to `work.levels`.
 * For an answer y of weight w:
 *
 *     P = guess + span · C      ∂/∂θ = w (y − P) P′ / (P (1 − P))      information = w P′² / (P (1 − P))
 */
@inline
export function addGradient(
  bank: Bank,
  answers: Answers,
  student: u32,
  work: Workspace,
  measure: bool,
): void {
  const cells = answers.cells;
  const weights = answers.weights;
  const items = bank.items;
  const links = bank.links;
  const levels = work.levels;
  const cellSlots = work.chunk;
  const linkSlots = cellSlots + CHUNK_CELLS * 32;
  const lastCell = load<u32>(answers.firstCell + student * 4, 4);
  let generalInformation = f32x4.splat(0);

  for (let first = load<u32>(answers.firstCell + student * 4); first < lastCell;) {
    const limit = min(lastCell, first + CHUNK_CELLS);
    let end = first;
    for (let slopes = linkSlots; end < limit && slopes < linkSlots + CHUNK_LINKS * 16; end++) {
      const item = itemAt(items, load<u32>(cells + end * 4) >> 8);
      const product = conjunction(links, item, levels, LEVEL_BYTES, slopes, true);
      v128.store(cellSlots + (end - first) * 32, product);
      slopes += item.linkCount * 16;
    }

    for (let at = first, slot = cellSlots; at < end; at++, slot += 32) {
      const cell = load<u32>(cells + at * 4);
      const item = changetype<usize>(itemAt(items, cell >> 8));
      const weight = weights
        ? v128.load(weights + at * 16)
        : v128.load(LANE_FLAGS + (cell & 15) * 16);
      const right = v128.load(LANE_FLAGS + (cell & 0xf0));
      const product = v128.load(slot);
      const earned = f32x4.mul(product, v128.load32_splat(item, offsetof<Item>("span")));
      const chance = f32x4.add(earned, v128.load32_splat(item, offsetof<Item>("guess")));
      const miss = atLeast(f32x4.sub(ONE, chance), SMALLEST_MISS);
      const precision = f32x4.div(weight, f32x4.mul(chance, miss));
      const gap = f32x4.sub(right, chance);
      v128.store(slot, f32x4.mul(f32x4.mul(gap, precision), earned));
      if (!measure) continue;
      // An answer that was all but certain hardly moves the draws, so it must not move their steps.
      const fade = atMost(f32x4.mul(f32x4.mul(gap, gap), CERTAINTY_FADE), ONE);
      v128.store(slot, f32x4.mul(f32x4.mul(f32x4.mul(precision, earned), earned), fade), 16);
    }

    for (let slot = cellSlots, slopes = linkSlots; first < end; first++, slot += 32) {
      const item = itemAt(items, load<u32>(cells + first * 4) >> 8);
      const residual = v128.load(slot);
      const fisher = v128.load(slot, 16);
      let totalSlope = f32x4.splat(0);
      let offset = item.firstLink * 16;
      for (const last = offset + item.linkCount * 16; offset < last; offset += 16, slopes += 16) {
        const level = levels + changetype<Link>(links + offset).level * LEVEL_BYTES;
        const slope = v128.load(slopes);
        const gradient = f32x4.mul(residual, slope);
        const information = f32x4.mul(f32x4.mul(fisher, slope), slope);
        addTo(level + 16, gradient);
        if (measure) addTo(level + 32, information);
        totalSlope = f32x4.add(totalSlope, slope);
      }
      if (!measure) continue;
      generalInformation = multiplyAdd(
        f32x4.mul(fisher, totalSlope),
        totalSlope,
        generalInformation,
      );
    }
  }
  if (measure) v128.store(levels + bank.levels * LEVEL_BYTES, generalInformation, 32);
}
