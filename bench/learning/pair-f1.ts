import type { QMatrix } from "../../lib/mod.ts";

/** F1 over the pairs of items that share a skill. Both maps list the same items in the same order. */
export function pairF1(found: Pick<QMatrix, "needs">, truth: Pick<QMatrix, "needs">): number {
  let [both, either] = [0, 0];
  for (let a = 0; a < truth.needs.length; a++) {
    for (let b = 0; b < a; b++) {
      const [said, is] = [found, truth].map(({ needs }) =>
        Number(needs[a].some((skill) => needs[b].includes(skill)))
      );
      both += said * is;
      either += said + is;
    }
  }
  return either === 0 ? 1 : 2 * both / either;
}
