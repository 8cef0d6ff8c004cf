/** The open course draws only from these, so a class's secret seeds cannot be asked of it. */
export const FIRST_SEED = 1;
export const LAST_SEED = 999_999;

export function isOpenSeed(seed: number): boolean {
  return Number.isInteger(seed) && seed >= FIRST_SEED && seed <= LAST_SEED;
}

export function randomOpenSeed(): number {
  return FIRST_SEED + Math.floor(Math.random() * (LAST_SEED - FIRST_SEED + 1));
}
