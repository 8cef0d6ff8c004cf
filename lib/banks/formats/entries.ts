// What reading a file of questions gives: each is taken, or left out with its line and the cause.

import { InputError } from "../../text/errors.ts";
import { counted, quoted, shortened } from "../../text/wording.ts";
import { checkQuestion } from "../check.ts";
import { notesOn } from "../notes.ts";
import { addPicture, type Pictures, pictureUses, toBase64 } from "../pictures.ts";
import { BANK_LIMITS, type Draft, type Question, questionKey } from "../question.ts";

interface Place {
  readonly line: number;
  /** Within an archive. */
  readonly file?: string;
}

export interface Taken extends Place {
  /** It carries the pictures that no question before it has. */
  readonly question: Draft;
  /** What may not work as its author expects. */
  readonly notes: readonly string[];
}

export interface LeftOut extends Place {
  readonly start: string;
  readonly cause: string;
}

export interface BankReading {
  readonly taken: Taken[];
  readonly leftOut: LeftOut[];
  /** About the file as a whole. */
  readonly warnings: string[];
}

export interface EntryContext {
  readonly notes: string[];
  /** Checks a picture, and gives its id. */
  keep(name: string, bytes: Uint8Array): string;
  /** Reads a text that a question can do without. If that fails, it is empty, and a note says why. */
  optional(what: string, read: () => string): string;
}

export interface Entry extends Place {
  readonly text: string;
  /** Its category or quiz. A passage reaches no further. */
  readonly group?: string;
  /** Gives a question, or a passage for the questions after it, or throws an InputError. */
  read(context: EntryContext): Question | string;
}

/** The texts that stand together before some questions. */
interface Passage {
  readonly group?: string;
  readonly parts: { entry: Entry; text: string }[];
  /** Why parts are missing. */
  readonly notes: string[];
  questions: number;
}

const LONGEST_START = 80;

/** `stored` has the ids of the pictures that a file may name without holding them. */
export function readEntries(
  entries: readonly Entry[],
  warnings: string[],
  stored: ReadonlySet<string>,
): BankReading {
  const reading: BankReading = { taken: [], leftOut: [], warnings };
  const lines = new Map<string, number>();
  const passages: Passage[] = [];
  const pictures: Pictures = new Map();
  const sent = new Set<string>();
  const keep = (name: string, bytes: Uint8Array): string => addPicture(pictures, name, bytes);
  let lastText: Entry | undefined;

  function take(entry: Entry, before?: Entry): void {
    const notes: string[] = [];
    const found = entry.read({ notes, keep, optional: (what, read) => orNote(what, read, notes) });
    let passage: Passage | undefined = passages.at(-1);
    if (passage?.group !== entry.group) passage = undefined;
    if (typeof found === "string") {
      if (!passage || before !== lastText) {
        passages.push(passage = { group: entry.group, parts: [], notes: [], questions: 0 });
      }
      if (found !== "") passage.parts.push({ entry, text: found });
      passage.notes.push(...notes);
      lastText = entry;
      return;
    }
    const above = passage?.parts.map(({ text }) => text).join("\n\n");
    const question = checkQuestion(
      withinLimits({ ...found, passage: found.passage || above }, notes),
    );
    const [key, uses] = [questionKey(question), pictureUses(question)];
    if (lines.has(key)) throw new InputError(`It repeats line ${lines.get(key)}.`);
    const missing = uses.find((id) => !pictures.has(id) && !stored.has(id));
    if (missing) throw missingPicture(missing);
    lines.set(key, entry.line);
    if (passage) passage.questions++;
    const carried = uses.filter((id) => pictures.has(id) && !sent.has(id) && sent.add(id))
      .map((id) => [id, toBase64(pictures.get(id)!)]);
    reading.taken.push({
      ...placeOf(entry),
      question: carried.length > 0
        ? { ...question, pictures: Object.fromEntries(carried) }
        : question,
      notes: [...new Set([...notes, ...passage?.notes ?? [], ...notesOn(question)])],
    });
  }

  for (const [at, entry] of entries.entries()) {
    try {
      take(entry, entries[at - 1]);
    } catch (error) {
      if (error instanceof RangeError) {
        reading.leftOut.push(leftOut(entry, "It is too deeply nested."));
      } else if (error instanceof InputError) reading.leftOut.push(leftOut(entry, error.message));
      else throw error;
    }
  }
  for (const { parts, questions } of passages) {
    for (const { entry, text } of parts) {
      if (questions === 0) {
        reading.leftOut.push(leftOut(entry, "It is only a description, and no question follows."));
      } else {
        const where = `above ${counted(questions, "question")}`;
        warnings.push(
          `The text ${quoted(text)} asks nothing, so it is shown as a passage ${where}.`,
        );
      }
    }
  }
  return reading;
}

export function missingPicture(address: string): InputError {
  return new InputError(`Its picture ${quoted(address.split("/").at(-1)!)} is not in the file.`);
}

function orNote(what: string, read: () => string, notes: string[]): string {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notes.push(`Its ${what} is left out. ${error.message}`);
    return "";
  }
}

/** Other programs allow more tags and longer texts, which is no reason to lose a question. */
function withinLimits(question: Question, notes: string[]): Question {
  const { skillsEach, name } = BANK_LIMITS;
  const skills = question.skills.filter((skill) => skill.trim());
  if (skills.length > skillsEach) notes.push(`Only its first ${skillsEach} skills are kept.`);
  // Moodle asks the title where there is no text.
  const text = question.text.trim() || question.title;
  // A reading is often pasted above the question itself.
  const cut = text.length > BANK_LIMITS.text ? Math.max(0, text.lastIndexOf("\n")) : 0;
  return {
    ...question,
    passage: [question.passage, text.slice(0, cut)].filter(Boolean).join("\n\n"),
    text: text.slice(cut),
    skills: skills.slice(0, skillsEach).map((one) => shortened(one.trim(), name)),
  };
}

function leftOut(entry: Entry, cause: string): LeftOut {
  const start = shortened(entry.text.trim().replace(/\s+/g, " "), LONGEST_START);
  return { ...placeOf(entry), start, cause };
}

function placeOf({ line, file }: Entry): Place {
  return file === undefined ? { line } : { line, file };
}
