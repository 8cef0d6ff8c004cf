import type { ItemParameters } from "../../../../wasm/parameters.ts";

/** In simulations, half of the links with this gate · √answers are true, and nine in ten at twice it. */
const EVEN_ODDS = 5;

/**
 * Gives each link the chance that its item does need its skill, if the skill is real. The odds are
 * (gate · √n / 5)³ for an item with n `answers`. A question's later steps go by its first.
 */
export function withConfidence(
  items: ItemParameters,
  answers: Float64Array,
  isLaterStep?: Uint8Array,
): ItemParameters {
  const confidence = new Float32Array(items.gate.length);
  for (let item = 0, root = 0; item < items.slope.length; item++) {
    if (!isLaterStep?.[item]) root = Math.sqrt(answers[item]);
    for (let link = items.firstLink[item]; link < items.firstLink[item + 1]; link++) {
      const evidence = (items.gate[link] * root) / EVEN_ODDS;
      const odds = evidence * evidence * evidence;
      confidence[link] = odds / (1 + odds);
    }
  }
  return { ...items, confidence };
}
