/** In the project's data folder. The npm package leaves it out, since it is for research only. */
export const REUTERS_FILE = "reuters-21578.jsonl.gz";
export const REUTERS_NAME = "Reuters-21578";
/** Its ten commonest topics are the usual benchmark. */
export const REUTERS_TOP = 10;
