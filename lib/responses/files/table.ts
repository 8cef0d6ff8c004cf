/** A file's content. A string is the text itself, never a path. */
export type Source =
  | string
  | Uint8Array
  | ArrayBuffer
  | Blob
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array>;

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

export interface Limits {
  readonly responses: number;
  readonly columns: number;
  readonly lineBytes: number;
  readonly unpackedBytes: number;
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
  readonly format: "text" | "xlsx" | "json";
  readonly packing?: "gzip" | "zip";
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly sheet?: string;
  /** All of a workbook's sheets that hold anything. */
  readonly sheets?: readonly string[];
}
