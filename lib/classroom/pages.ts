// A dashboard sends its tables a page at a time. Browsers load this file too.

export const PAGE_SIZES = { learners: 40, exercises: 40, skills: 20 } as const;

export type Paged = keyof typeof PAGE_SIZES;

/** Positions from 0, without `to`. */
export interface Page {
  readonly from: number;
  readonly to: number;
  readonly total: number;
}

/** Pages' numbers from 1, or else everything. */
export type WantedPages = Partial<Record<Paged, number>> | "all";

/** A number past the end gives the last page. */
export function pageOf(part: Paged, total: number, wanted: WantedPages): Page {
  if (wanted === "all") return { from: 0, to: total, total };
  const size = PAGE_SIZES[part];
  const from = size * Math.max(0, Math.min(wanted[part] ?? 1, Math.ceil(total / size)) - 1);
  return { from, to: Math.min(total, from + size), total };
}
