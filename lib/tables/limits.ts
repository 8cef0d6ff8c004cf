export interface Limits {
  readonly responses: number;
  /** Different students, or different items. */
  readonly ids: number;
  readonly columns: number;
  /** The length of a line of text, or of one JSON value. */
  readonly lineBytes: number;
  /** The size of a file after unpacking. */
  readonly unpackedBytes: number;
  /** The same for a workbook, zip archive or Parquet file, which must be held in memory. */
  readonly archiveBytes: number;
}

/** In a workbook or a Parquet row group, which are decoded whole. */
export const MOST_CELLS = 50_000_000;
/** No real table packs to less than this fraction of its size, so a file that does is not unpacked. */
export const MOST_PACKING = 300;
/** More than a spreadsheet has rows. */
export const MOST_EMPTY_LINES = 1_100_000;
const MEGABYTE = 1 << 20;

export const LIMITS: Limits = {
  responses: 250_000_000,
  ids: 10_000_000,
  columns: 100_000,
  lineBytes: 32 * MEGABYTE,
  unpackedBytes: 32_768 * MEGABYTE,
  archiveBytes: 256 * MEGABYTE,
};

export function limitsOf(lower: Partial<Limits> = {}): Limits {
  const archiveBytes = Math.min(LIMITS.archiveBytes, lower.unpackedBytes ?? Infinity);
  return { ...LIMITS, archiveBytes, ...lower };
}

export function sizeInWords(bytes: number): string {
  if (bytes >= 1024 * MEGABYTE) return `${Math.round(bytes / 1024 / MEGABYTE)} GB`;
  return bytes >= MEGABYTE ? `${Math.round(bytes / MEGABYTE)} MB` : `${bytes} bytes`;
}
