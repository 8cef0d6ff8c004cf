// The items' half of a marginal training step: Adam on the evidence lower bound. Each difficulty
// has a Gaussian posterior, and each gate a Bernoulli one: a spike and slab, as in Carbonetto and
// Stephens (2012).
import { exp, sigmoid } from "../math/exp";
import { addTo, constant, multiplyAdd } from "../math/lanes";
import { log } from "../math/log";
import { noise, substream } from "../math/random";
import { adamScale, adamStep } from "./adam";
import { Bank, itemAt, Link, Workspace } from "./likelihood";

/** What is being learned about an item or a link. */
@unmanaged
export class Learned {
  /** Items: log slope, logit guess, logit slip. Links: difficulty, logit gate. */
  values: v128;
  /** Adam's two moments. */
  mean: v128;
  square: v128;
}


@unmanaged
export class Learner {
  items: usize; // Learned [items]
  links: usize; // Learned [links]
  information: usize; // f32 [links], about each difficulty
  isFixed: usize; // u8 [items]: 1 for an anchor
  skillPriors: usize; // f32 [skills][mean, precision] of the difficulties
  workspaces: usize; // Workspace pointers [workspaceCount]
  workspaceCount: u32;
  settings: Settings;
}


@unmanaged
export class Settings {
  /** Adam's step for a link's and for an item's `values`; 0 holds one still. */
  linkRates: v128;
  itemRates: v128;
  itemPriorMeans: v128;
  itemPriorPrecisions: v128;
  /** From the sums over a block of students to all of them. */
  dataScale: f32;
  informationRate: f32;
  gateCost: f32;
  gatePriorLogit: f32;
}

const LEARNED_BYTES: u32 = 48;
const SQUARE_DECAY = 0.99;
const SQUARE_KEPT = constant(<f32>SQUARE_DECAY);
/** A gate whose logit is this or more is fixed open. */
const OPEN: f32 = 20;

export function learnedBytes(): u32 {
  return LEARNED_BYTES;
}

export function settingsBytes(): u32 {
  return offsetof<Settings>();
}

export function openLogit(): f32 {
  return OPEN;
}

/** Sums one entry over the workspaces, in their order, and clears it. */
@inline
function collect(learner: Learner, field: usize, index: u32): v128 {
  let total = f32x4.splat(0);
  for (let at: u32 = 0; at < learner.workspaceCount; at++) {
    const entry = load<usize>(load<usize>(learner.workspaces + at * 4) + field) + index * 16;
    total = f32x4.add(total, v128.load(entry));
    v128.store(entry, f32x4.splat(0));
  }
  return f32x4.mul(total, f32x4.splat(learner.settings.dataScale));
}


@inline
function ascend(learned: Learned, gradient: v128, rates: v128): v128 {
  return f32x4.add(
    learned.values,
    adamStep(gradient, changetype<usize>(learned) + 16, SQUARE_KEPT, rates),
  );
}


@inline
function first(value: v128): f32 {
  return f32x4.extract_lane(value, 0);
}

/**
 * Steps items [from, to) and writes them to the bank, each difficulty as a fresh draw. Adds to
 * `moments`, f32 [skills + 1][4]: for each skill its sums of gate, gate · difficulty,
 * gate · E[difficulty²] and 1; then the sum of the items' values.
 *
 * An item's values v are log slope, logit 2·guess and logit 2·slip. Each has a normal prior, so with
 * L the log likelihood, Adam (Kingma and Ba, 2015) follows ∂L/∂v + precision · (mean − v).
 */
export function stepItems(
  bank: Bank,
  learner: Learner,
  from: u32,
  to: u32,
  moments: usize,
  seed: u32,
  step: u32,
): void {
  const settings = learner.settings;
  const key = substream(~seed, step);
  const scale = f32x4.splat(adamScale(SQUARE_DECAY, step + 1));
  const linkRates = f32x4.mul(settings.linkRates, scale);
  const itemRates = f32x4.mul(settings.itemRates, scale);
  for (let index = from; index < to; index++) {
    if (load<u8>(learner.isFixed + index)) continue;
    const item = itemAt(bank.items, index);
    const endLink = item.firstLink + item.linkCount;
    let byLogSlope: f32 = 0;
    for (let link = item.firstLink; link < endLink; link++) {
      const sums = collect(learner, offsetof<Workspace>("linkSums"), link);
      byLogSlope += f32x4.extract_lane(sums, 3);
      stepLink(bank, learner, link, sums, linkRates, moments, key);
    }

    const learned = changetype<Learned>(learner.items + index * LEARNED_BYTES);
    const sums = collect(learner, offsetof<Workspace>("itemSums"), index);
    const oldSlip: f32 = 1 - item.guess - item.span;
    // Guess and slip are half a sigmoid each, so that they never sum to 1.
    const byGuess = first(sums) * item.guess * (1 - 2 * item.guess);
    const bySlip = -f32x4.extract_lane(sums, 1) * oldSlip * (1 - 2 * oldSlip);
    const gradient = multiplyAdd(
      f32x4.sub(settings.itemPriorMeans, learned.values),
      settings.itemPriorPrecisions,
      f32x4(byLogSlope, byGuess, bySlip, 0),
    );
    learned.values = ascend(learned, gradient, itemRates);
    addTo(moments + bank.skills * 16, learned.values);

    const shares = sigmoid(learned.values);
    item.guess = f32x4.extract_lane(shares, 1) / 2;
    item.span = 1 - item.guess - f32x4.extract_lane(shares, 2) / 2;
    const slope = first(exp(learned.values));
    for (let link = item.firstLink; link < endLink; link++) {
      changetype<Link>(bank.links + link * 16).slope = slope;
    }
  }
}

/**
 * A link with gate γ has the difficulty N(β, s²), the prior N(μ, 1 / τ) and information I. Its share
 * of the bound is L − γ · KL − KL(γ ‖ π), where π is the gates' prior, and:
 *
 *     s² = 1 / (τ + I)                   KL = (τ s² + τ (β − μ)² − 1 − log τ s²) / 2
 *     ∂/∂β = ∂L/∂β − γ τ (β − μ)         ∂/∂logit γ = γ (1 − γ) (∂L/∂γ − cost · (KL + logit γ − logit π))
 */
@inline
function stepLink(
  bank: Bank,
  learner: Learner,
  index: u32,
  sums: v128,
  rates: v128,
  moments: usize,
  key: u32,
): void {
  const settings = learner.settings;
  const link = changetype<Link>(bank.links + index * 16);
  const learned = changetype<Learned>(learner.links + index * LEARNED_BYTES);
  const skill = load<u32>(bank.levelSkills + link.level * 4);
  const priorMean = load<f32>(learner.skillPriors + skill * 8);
  const priorPrecision = load<f32>(learner.skillPriors + skill * 8, 4);
  const gate = link.gate;
  const logit = f32x4.extract_lane(learned.values, 1);

  let information = load<f32>(learner.information + index * 4);
  information += settings.informationRate * (f32x4.extract_lane(sums, 1) / gate - information);
  store<f32>(learner.information + index * 4, information);
  const variance: f32 = 1 / (priorPrecision + information);

  const deviation = first(learned.values) - priorMean;
  const shrinkage = variance * priorPrecision;
  const divergence: f32 =
    0.5 *
    (shrinkage + deviation * deviation * priorPrecision - 1 - first(log(f32x4.splat(shrinkage))));
  const byDifficulty = -first(sums) - gate * deviation * priorPrecision;
  const cost = settings.gateCost * (divergence + logit - settings.gatePriorLogit);
  const byLogit = gate * (1 - gate) * (-f32x4.extract_lane(sums, 2) - cost);

  const moved = ascend(learned, f32x4(byDifficulty, byLogit, 0, 0), rates);
  const difficulty = first(moved);
  const newLogit = logit >= OPEN ? logit : max<f32>(-7, min<f32>(7, f32x4.extract_lane(moved, 1)));
  learned.values = f32x4(difficulty, newLogit, 0, 0);
  link.gate = first(sigmoid(f32x4.splat(newLogit)));
  link.difficulty = difficulty + sqrt(variance) * first(noise(i32x4.splat(key + index)));

  const weighted = link.gate * difficulty;
  addTo(
    moments + skill * 16,
    f32x4(link.gate, weighted, weighted * difficulty + link.gate * variance, 1),
  );
}
