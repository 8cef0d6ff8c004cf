// Long records pin each θ down, so a population's gradient moves it only slowly. Moving it to where
// the chains are, and the chains back by as much, is quick just then (Yu and Meng, 2011).
import { addTo, ONE, sumsOfFour } from "../math/lanes";
import { COORDINATE_BYTES } from "./chain";
import { Chains } from "./tile-sweep";

/** Adds the chains' positions x to `sums`, f32 [groups][coordinates][Σ w, Σ w x, Σ w x², unused]. */
export function sumChains(chains: Chains, coordinates: u32, quads: u32, sums: usize): void {
  for (let quad: u32 = 0, state = chains.states; quad < quads; quad++) {
    const weight = chains.samplingWeights ? v128.load(chains.samplingWeights + quad * 16) : ONE;
    const row = sums + load<u32>(chains.groups + quad * 4) * coordinates * 16;
    for (let k: u32 = 0; k < coordinates; k++, state += COORDINATE_BYTES) {
      const weighted = f32x4.mul(weight, v128.load(state));
      addTo(
        row + k * 16,
        sumsOfFour(weight, weighted, f32x4.mul(weighted, v128.load(state)), weight),
      );
    }
  }
}

/** Maps each position x to (x − shift) / scale. `moves` is f32 [groups][coordinates][shift, scale]. */
export function standardiseChains(
  chains: Chains,
  coordinates: u32,
  quads: u32,
  moves: usize,
): void {
  for (let quad: u32 = 0, state = chains.states; quad < quads; quad++) {
    let move = moves + load<u32>(chains.groups + quad * 4) * coordinates * 8;
    for (let k: u32 = 0; k < coordinates; k++, state += COORDINATE_BYTES, move += 8) {
      const centred = f32x4.sub(v128.load(state), v128.load32_splat(move));
      v128.store(state, f32x4.div(centred, v128.load32_splat(move, 4)));
    }
  }
}
