import type { Limits } from "./limits.ts";
import type { Row } from "./row.ts";

/** A file's content. A string is the text itself, never a path. */
export type Source =
  | string
  | Uint8Array
  | ArrayBuffer
  | Blob
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array>;

/** One of several files: a `File`, or its name and content. */
export type NamedSource =
  & Pick<FileOptions, "name" | "size">
  & (Blob | { readonly content: Source });

export interface ReadProgress {
  /** The bytes taken from the source so far. */
  readonly bytes: number;
  /** Their share of the source, where its size is known. */
  readonly fraction?: number;
}

export interface FileOptions {
  /** What messages call the file. */
  readonly name?: string;
  /** A stream's length in bytes, for progress. */
  readonly size?: number;
  /** Lower limits than the usual ones, as a server may want. */
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: ReadProgress) => void;
}

export interface TableSettings {
  /** A workbook's sheet, by name or position. */
  readonly sheet?: string | number;
  /** The character between cells. */
  readonly delimiter?: string;
  /** A label that `TextDecoder` knows, such as `shift_jis`. */
  readonly encoding?: string;
}

export interface FileFacts {
  readonly format: "text" | "xlsx" | "json" | "parquet";
  readonly packing?: "gzip" | "zip";
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly sheet?: string;
  /** All of a workbook's sheets that hold anything. */
  readonly sheets?: readonly string[];
}

/** A row whose cells have been tidied. */
export type SampleRow = Pick<Row, "line" | "cells" | "source">;

/** The rows of a text file, a sheet or a JSON file, whatever they mean. Empty rows are skipped. */
export interface Table {
  /** What messages call the table. */
  readonly name: string;
  /** The first rows, from which the layout is worked out. */
  readonly sample: readonly SampleRow[];
  /** Whether the sample is the whole table. */
  readonly complete: boolean;
  /** Visits every row from the first. It can be called once. */
  scan(visit: (row: Row) => void): Promise<void>;
  facts(): FileFacts;
  /** The table with the text of merged cells in each of their rows, below this line. */
  unmergedAfter?(line: number): Table;
}

const SAMPLE_ROWS = { least: 64, most: 1000 };
const SAMPLE_CELLS = 200_000;

/** Takes a row, and returns true when it wants no more. */
export type Visit = (row: Row) => boolean | void;

/** Samples the rows that `visitHead` offers. It is complete if those are all, and were all taken. */
export function sampleOf(
  visitHead: (visit: Visit) => unknown,
  headIsAll: boolean,
): Pick<Table, "sample" | "complete"> {
  const sample: SampleRow[] = [];
  let isFull = false;
  visitHead((row) => {
    const rows = sample.push({ line: row.line, cells: row.texts(), source: row.source });
    const fit = Math.min(SAMPLE_ROWS.most, Math.floor(SAMPLE_CELLS / row.cells.length));
    return isFull = rows >= Math.max(SAMPLE_ROWS.least, fit);
  });
  return { sample, complete: headIsAll && !isFull };
}

/** A table of rows that are all in memory. */
export function tableOf(rows: readonly Row[], name: string, facts: FileFacts): Table {
  const filled = rows.filter((row) => !row.isBlankFrom(0));
  return {
    name,
    ...sampleOf((visit) => filled.some(visit), true),
    scan: (visit) => Promise.resolve(filled.forEach((row) => visit(row))),
    facts: () => facts,
  };
}
