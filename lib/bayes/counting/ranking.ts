/**
 * The terms, best first, with ties in the vocabulary's order. Non-negative floats order as their
 * bits do, so score and term pack into one 64-bit key. The native sort of such keys is several
 * times as fast as a sort with a comparator.
 */
export function rankTerms(
  terms: Uint32Array,
  scoreOf: (term: number, at: number) => number,
): Uint32Array {
  const halves = new Uint32Array(2 * terms.length);
  const scores = new Float32Array(halves.buffer);
  for (let at = 0; at < terms.length; at++) {
    halves[2 * at] = terms[at];
    scores[2 * at + 1] = scoreOf(terms[at], at);
    halves[2 * at + 1] = ~halves[2 * at + 1];
  }
  new BigUint64Array(halves.buffer).sort();
  return terms.map((_, at) => halves[2 * at]);
}

/** Pearson's χ² for the 2 × 2 table of being in a class against having a term. */
export function chiSquared(
  inside: number,
  outside: number,
  positives: number,
  negatives: number,
): number {
  const documents = positives + negatives;
  const having = inside + outside;
  if (having === documents) return 0;
  const excess = inside * negatives - outside * positives;
  return documents * excess * excess / (positives * negatives * having * (documents - having));
}
