const ENDING = /(\.(csv|tsv|txt|dat|xlsx?|ods|json\w*|ndjson|parquet|gz|zip))+$/i;

/** Whether a file in a folder or an archive is a table, and not a note, a model or a hidden file. */
export function mayHoldTable(path: string): boolean {
  return ENDING.test(path) && !/(^|[\\/])(\.[^./\\]|~\$|readme)/i.test(path);
}

/** `week1` of `term/week1.csv.gz`. */
export function stemOf(path: string): string {
  return path.replace(/^.*[\\/]/, "").replace(ENDING, "");
}
