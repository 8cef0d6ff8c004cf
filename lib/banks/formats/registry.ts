// The formats that a bank can be exported in.

import type { Pictures } from "../pictures.ts";
import type { Question } from "../question.ts";
import { droppedByGift, toGift } from "./gift/write.ts";
import { toMoodleXml } from "./moodle-xml/write.ts";
import { droppedBySheet, toSheet } from "./sheet/write.ts";

interface ExportFormat {
  readonly label: string;
  readonly mediaType: string;
  write(questions: readonly Question[], pictures: Pictures): string;
  /** What the file would lack. */
  dropped(questions: readonly Question[]): string[];
}

/** By the ending of their files. */
export const EXPORTS = {
  xml: { label: "Moodle XML", mediaType: "application/xml", write: toMoodleXml, dropped: () => [] },
  gift: { label: "GIFT", mediaType: "text/plain", write: toGift, dropped: droppedByGift },
  csv: { label: "CSV", mediaType: "text/csv", write: toSheet, dropped: droppedBySheet },
} satisfies Record<string, ExportFormat>;

export type Format = keyof typeof EXPORTS;

export const FORMATS = Object.keys(EXPORTS) as Format[];
