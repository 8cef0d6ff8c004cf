// A student's practice in a skill is in one of four regimes, a lane each. In the first they are as
// the filter has them. In the others they gain nothing from practice, and have a level that follows
// their own answers alone. So a run of answers that the filter did not expect moves the weight there.
import { exp, sigmoid } from "../math/exp";
import { multiplyAdd, ONE, sumOfLanes } from "../math/lanes";
import { log } from "../math/log";
import { LEVELS, Need, Regimes, WEIGHTS } from "./layout";

/**
 * Such a regime's chance is σ(level − fading · log(1 + days) − steepness · β),
 * with β the item's own difficulty.
 */
@inline
export function askRegimes(regimes: Regimes, need: Need, difficulty: f32): void {
  const harder = f32x4.mul(regimes.steepness, f32x4.splat(difficulty));
  need.chances = sigmoid(f32x4.sub(need.faded, harder));
}

/** Puts the filter's chance in its lane, and returns the mixture's. */
@inline
export function mixedChance(need: Need, filtered: f32): f32 {
  const chances = f32x4.replace_lane(need.chances, 0, filtered);
  need.chances = chances;
  return sumOfLanes(f32x4.mul(need.weights, chances));
}

/**
 * Takes an answer that earned the share y into a skill's `belief`. The weights move by Bayes' rule, with the likelihood
 * p^y (1 − p)^(1 − y), and then take a small step towards where students drift.
 */
@inline
export function updateRegimes(regimes: Regimes, need: Need, credit: f32, belief: usize): void {
  const right = need.chances;
  const wrong = f32x4.sub(ONE, right);
  let likelihood = select<v128>(right, wrong, credit == 1);
  if (credit * (1 - credit) > 0) {
    const logOdds = log(f32x4.div(right, wrong));
    likelihood = f32x4.mul(wrong, exp(f32x4.mul(logOdds, f32x4.splat(credit))));
  }
  const total = f32x4.splat(sumOfLanes(f32x4.mul(need.weights, likelihood)));
  const ratios = f32x4.div(likelihood, total);
  need.ratios = ratios;
  const posterior = f32x4.mul(need.weights, ratios);
  v128.store(belief, multiplyAdd(posterior, regimes.kept, regimes.inflow), WEIGHTS);
  const residuals = f32x4.sub(f32x4.splat(credit), right);
  v128.store(belief, multiplyAdd(residuals, regimes.rate, need.levels), LEVELS);
}

/**
 * `updateRegimes` and the mixture backwards. `by` holds the derivatives by the belief after the answer,
 * and leaves with those before it. Returns the derivatives by each regime's log-odds.
 */
@inline
export function regimesBack(
  regimes: Regimes,
  need: Need,
  credit: f32,
  byMixed: f32,
  by: usize,
): v128 {
  const chances = need.chances;
  const posterior = f32x4.mul(need.weights, need.ratios);
  const byPosterior = f32x4.mul(v128.load(by, WEIGHTS), regimes.kept);
  const centred = f32x4.sub(
    byPosterior,
    f32x4.splat(sumOfLanes(f32x4.mul(byPosterior, posterior))),
  );
  v128.store(
    by,
    multiplyAdd(centred, need.ratios, f32x4.mul(f32x4.splat(byMixed), chances)),
    WEIGHTS,
  );
  const byLevels = v128.load(by, LEVELS);
  const byChances = f32x4.sub(
    f32x4.mul(f32x4.splat(byMixed), need.weights),
    f32x4.mul(byLevels, regimes.rate),
  );
  const direct = f32x4.mul(byChances, f32x4.mul(chances, f32x4.sub(ONE, chances)));
  const residuals = f32x4.sub(f32x4.splat(credit), chances);
  const byLogOdds = multiplyAdd(f32x4.mul(centred, posterior), residuals, direct);
  v128.store(by, f32x4.add(byLevels, byLogOdds), LEVELS);
  return byLogOdds;
}
