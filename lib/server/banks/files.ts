// Reading and writing files of questions. Both are jobs, and reply with bytes that are ready to send.

import { EXPORTS, type Format } from "../../banks/formats/registry.ts";
import type { Pictures } from "../../banks/pictures.ts";
import type { Question } from "../../banks/question.ts";
import { readBank } from "../../banks/read.ts";
import { NOT_TYPESET } from "../../banks/text/display.ts";
import { typesetQuestion } from "../../banks/text/typeset.ts";
import type { NamedFile } from "../store/uploads.ts";
import { type Preview, shownQuestion } from "./preview.ts";

/** A preview typesets questions until it has this much HTML. */
const MOST_HTML = 3_000_000;
/** After that, formulas are only checked, until the preview has taken this long. */
const MOST_MILLISECONDS = 5000;

/** `stored` has the ids of the server's pictures. */
export async function previewFile(
  { name, content, stored }: NamedFile & { stored: Set<string> },
): Promise<Uint8Array<ArrayBuffer>> {
  const { taken, leftOut, warnings } = await readBank(content, name, stored);
  const end = performance.now() + MOST_MILLISECONDS;
  let length = 0;
  let firstPlain: number | undefined;
  const shown = taken.map(({ notes, ...place }, at) => {
    const isFull = length > MOST_HTML;
    const made = performance.now() < end ? typesetQuestion(place.question) : NOT_TYPESET;
    const typeset = isFull ? { ...made, html: NOT_TYPESET.html } : made;
    if (isFull || made === NOT_TYPESET) firstPlain ??= at + 1;
    const shown = shownQuestion(place.question, typeset, notes);
    if (Object.keys(made.lines).length > 0) length += JSON.stringify(shown).length;
    return { ...place, shown };
  });
  if (firstPlain) {
    warnings.push(`From question ${firstPlain} on, formulas are typeset only on saving.`);
  }
  return new TextEncoder().encode(
    JSON.stringify({ taken: shown, leftOut, warnings } satisfies Preview),
  );
}

export function exportFile(
  { format, questions, pictures }: {
    format: Format;
    questions: readonly Question[];
    pictures: Pictures;
  },
): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(EXPORTS[format].write(questions, pictures));
}
