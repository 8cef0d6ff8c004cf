/** e^x to 1 part in 10¹¹ for |x| ≤ 300. `Math.exp` may differ between runtimes; + and × do not. */
export function portableExp(x: number): number {
  const reduced = x / 1024;
  let power = 1;
  for (let term = 13; term > 0; term--) power = 1 + power * reduced / term;
  for (let squarings = 0; squarings < 10; squarings++) power *= power;
  return power;
}
