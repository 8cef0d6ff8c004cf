/** A mean over more items than this is taken over a sample of them. */
const MOST_TYPICAL = 200;

/** All of `count` items or, of very many, a sample that spans their difficulties evenly. */
export function typicalItems(count: number, difficultyOf: (item: number) => number): number[] {
  const all = Array.from({ length: count }, (_, item) => item);
  if (count <= MOST_TYPICAL) return all;
  all.sort((a, b) => difficultyOf(a) - difficultyOf(b));
  const gap = count / MOST_TYPICAL;
  return Array.from({ length: MOST_TYPICAL }, (_, at) => all[Math.floor((at + 0.5) * gap)]);
}
