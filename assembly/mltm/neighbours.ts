// Sums over students of the products of residuals, for each question and those just before it.
import { addTo } from "../math/lanes";
import { endOf, firstOf, Part, RIGHT, weightAt, weightOffset } from "./records";

const LAGS: u32 = 16;

/** An item, as seen along the skill that it hangs on most. */
@unmanaged
export class MainLink {
  /** Of its question, in the test's order. */
  place: u32;
  skill: u32;
  /** The chance P rises with the skill at steepness · (P − guess) · (ceiling − P). */
  steepness: f32;
  guess: f32;
  ceiling: f32;
}


@unmanaged
export class PairSums {
  places: u32;
  skills: u32;
  links: usize; // MainLink [items]
  /** [4][LAGS + places], zeros: a student's residuals, doubts and skills, and 1 where to be added. */
  room: usize;
  squares: usize; // f32 [places]
  /** f32 [places][products, their squares][LAGS]: with each earlier place, the nearest last. */
  products: usize;
}

export function pairLags(): u32 {
  return LAGS;
}

/**
 * `chances` has an f32 for each of the part's answers, and `moments` is the students' from the scorer.
 * Residuals from one posterior are negatively correlated, by the covariance of their chances. With
 * that added back, a product's mean is 0 where the fit holds.
 */
export function sumPairs(sums: PairSums, part: Part, chances: usize, moments: usize): void {
  const weights = weightOffset(part);
  const rowBytes = (LAGS + sums.places) * 4;
  for (let student: u32 = 0; student < part.count; student++, moments += sums.skills * 16) {
    const first = firstOf(part, student);
    const end = endOf(part, student);
    for (let at = first; at < end; at += 4, chances += 4) {
      const link = linkOf(sums, at);
      const own = slotOf(sums, link);
      const chance = load<f32>(chances);
      const share = min<f32>(1, weightAt(at, weights));
      const rise = link.steepness * (chance - link.guess) * (link.ceiling - chance);
      const variance = load<f32>(moments + link.skill * 16, 4);
      // The spread that doubt about the skill gives the chance, which rises less on average than at a point.
      const doubt = (rise * sqrt(variance)) / (1 + link.steepness * rise * variance);
      store<f32>(own, load<f32>(own) + share * (<f32>(load<u32>(at) & RIGHT) - chance));
      store<f32>(own + rowBytes, load<f32>(own + rowBytes) + share * doubt);
      store<u32>(own + 2 * rowBytes, link.skill);
      store<u32>(own + 3 * rowBytes, 1);
    }
    for (let at = first; at < end; at += 4) {
      const link = linkOf(sums, at);
      const own = slotOf(sums, link);
      // A question's steps and repeats are added once, together.
      if (load<u32>(own + 3 * rowBytes)) addProducts(sums, link.place, own, rowBytes);
      store<u32>(own + 3 * rowBytes, 0);
    }
    for (let at = first; at < end; at += 4) {
      const own = slotOf(sums, linkOf(sums, at));
      store<f32>(own, 0);
      store<f32>(own + rowBytes, 0);
    }
  }
}


@inline
function linkOf(sums: PairSums, answer: usize): MainLink {
  return changetype<MainLink>(sums.links + (load<u32>(answer) >> 2) * offsetof<MainLink>());
}


@inline
function slotOf(sums: PairSums, link: MainLink): usize {
  return sums.room + (LAGS + link.place) * 4;
}


@inline
function addProducts(sums: PairSums, place: u32, own: usize, rowBytes: u32): void {
  const residual = v128.load32_splat(own);
  const doubt = v128.load32_splat(own + rowBytes);
  const skill = v128.load32_splat(own + 2 * rowBytes);
  const square = sums.squares + place * 4;
  store<f32>(square, load<f32>(square) + load<f32>(own) * load<f32>(own));
  let to = sums.products + place * 2 * LAGS * 4;
  for (let other = own - LAGS * 4; other < own; other += 16, to += 16) {
    const isAlike = i32x4.eq(skill, v128.load(other + 2 * rowBytes));
    const covariance = v128.and(isAlike, f32x4.mul(doubt, v128.load(other + rowBytes)));
    const product = f32x4.add(f32x4.mul(residual, v128.load(other)), covariance);
    addTo(to, product);
    addTo(to + LAGS * 4, f32x4.mul(product, product));
  }
}
