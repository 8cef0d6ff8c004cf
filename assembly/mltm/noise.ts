import { below, substream } from "../math/random";

/**
 * Writes the shocks that every posterior is drawn with to `noise`, v128 [steps][coordinates], which
 * must start as zeros. The lanes are two mirrored pairs, which cancels most of the error in a mean.
 *
 * Each stream is a sum of equal waves with random phases, so over any `period` steps it holds
 * every frequency in equal measure. A chain filters its noise, so this takes most of the luck out
 * of a variance; with plain noise all students' intervals would share one error of 10% or so.
 * This is the spectral representation of white noise (Shinozuka and Deodatis, 1991), with W waves:
 *
 *     ξ(t) = √(2 / W) · Σ_w cos(ω_w t + φ_w)      ω_w = π (2w + 1) / period
 */
export function fillNoise(noise: usize, coordinates: u32, steps: u32, period: u32): void {
  const waves = period / 2;
  const amplitude = Math.sqrt(2.0 / waves);
  for (let wave: u32 = 0; wave < waves; wave++) {
    const turn = (Math.PI * (2 * wave + 1)) / period;
    const twiceCosine = 2 * Math.cos(turn);
    for (let stream: u32 = 0; stream < 2 * coordinates; stream++) {
      const phase = phaseOf(stream / 2, stream % 2 == 1, coordinates, wave);
      let previous = amplitude * Math.cos(phase - turn);
      let current = amplitude * Math.cos(phase);
      for (
        let step: u32 = 0, at = noise + stream * 8;
        step < steps;
        step++, at += coordinates * 16
      ) {
        const shock = load<f32>(at) + <f32>current;
        store<f32>(at, shock);
        store<f32>(at, -shock, 4);
        const next = twiceCosine * current - previous;
        previous = current;
        current = next;
      }
    }
  }
}

/** The second pair turns g's wave half a circle against the others', so their overlaps cancel. */
function phaseOf(coordinate: u32, isSecondPair: bool, coordinates: u32, wave: u32): f64 {
  const own = randomAngle(coordinate + 1, wave);
  if (!isSecondPair) return own;
  return own + randomAngle(0, wave) + (coordinate == coordinates - 1 ? Math.PI : 0);
}

function randomAngle(stream: u32, wave: u32): f64 {
  return (Math.PI * below(substream(substream(0, stream), wave), 2048)) / 1024;
}
