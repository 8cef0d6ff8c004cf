// What GIFT, Moodle XML and QTI share: answers with weights, categories, and HTML.

import { Buffer } from "node:buffer";
import { InputError } from "../../text/errors.ts";
import type { MoodleAnswer, MoodleAnswers, MoodleType } from "../kinds/kind.ts";
import { type Kind, KIND_IDS, KINDS } from "../kinds/registry.ts";
import type { Question } from "../question.ts";
import type { PictureFinder } from "../text/from-html.ts";
import { type EntryContext, missingPicture } from "./entries.ts";

/** What a format has no place for, by name. Moodle passes over these, and we read them back. */
export type Extras = readonly (readonly [name: string, value: string])[];

const KIND_OF_TYPE: Record<MoodleType, Kind> = {
  multichoice: "choice",
  truefalse: "true-false",
  shortanswer: "short",
  numerical: "number",
};
/** As a typed answer, it stands for any other. */
export const ANYTHING = "*";
/** More of a category's steps would not fit in a skill's name. */
const MOST_STEPS = 8;

/** A typed question's general feedback becomes a last answer that matches anything. */
export function toMoodle(question: Question): MoodleAnswers & { extras: Extras } {
  const { kind, feedback, requireForm } = question;
  const given = KINDS[kind].toMoodle(question);
  const extras = given.answers.flatMap(({ written }, at): Extras =>
    written ? [[`Answer ${at + 1}`, written]] : []
  );
  // One right option among several to tick looks like a single choice in GIFT.
  if (given.several || kind !== KIND_OF_TYPE[given.type]) extras.push(["Kind", kind]);
  if (requireForm) extras.push(["Form", "required"]);
  const hasFallback = KINDS[kind].typed && (feedback || given.answers.at(-1)!.text === ANYTHING);
  const fallback = hasFallback ? [{ text: ANYTHING, weight: 0, feedback, tolerance: 0 }] : [];
  return { ...given, answers: [...given.answers, ...fallback], extras };
}

/** For formats in which only an option can have feedback. */
export function withFeedbackOnWrong(
  answers: readonly MoodleAnswer[],
  general: string,
): MoodleAnswer[] {
  return answers.map((one) => one.weight > 0 ? one : { ...one, feedback: one.feedback || general });
}

export function fromMoodle(
  { type, several, answers }: MoodleAnswers,
  extras: Extras,
  notes: string[],
): Pick<Question, "kind" | "answers" | "feedback" | "requireForm"> {
  const weights = answers.map(({ weight }) => weight);
  const isShared = type === "multichoice" && weights.filter((weight) => weight > 0).length > 1 &&
    Math.max(...weights) < 100;
  const kind = KIND_IDS.find((id) => id === extra(extras, "Kind")) ??
    (several || isShared ? "multiple" : KIND_OF_TYPE[type]);
  const fallback = KINDS[kind].typed
    ? answers.findLast(({ text, weight }) => text === ANYTHING && weight <= 0)
    : undefined;
  const own = answers.map((answer, at) => ({
    ...answer,
    // The best answer is right, even if it has less than the whole mark.
    weight: 100 * (answer.weight / Math.max(1e-9, ...weights)),
    written: extra(extras, `Answer ${at + 1}`),
  }))
    // Forms export the rows that were left empty.
    .filter(({ text, weight }, at) =>
      answers[at] !== fallback && (text !== "" || weight > 0 || type === "truefalse")
    );
  const read = KINDS[kind].fromMoodle(own);
  if (read.filter(({ right }) => right).length < own.filter(({ weight }) => weight > 0).length) {
    notes.push("Its answers with partial credit count as wrong.");
  }
  const requireForm = extra(extras, "Form") === "required";
  return { kind, answers: read, feedback: fallback?.feedback ?? "", requireForm };
}

export function extra(extras: Extras, name: string): string | undefined {
  return extras.find(([own]) => own.toLowerCase() === name.toLowerCase())?.[1];
}

/** As other programs write a number: `2.50` is 2.5. Anything else is left for the kind to judge. */
export function plainNumber(text: string): string {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? String(Number(text)) : text;
}

export function unsupported(type: string): InputError {
  return new InputError(`${type[0].toUpperCase()}${type.slice(1)} questions are not supported.`);
}

/** Finds pictures that are written into their address, that we store, or that `bytesAt` has. */
export function pictureFinder(
  { keep }: EntryContext,
  bytesAt: (path: string) => Uint8Array | undefined = () => undefined,
): PictureFinder {
  return (address) => {
    if (address.startsWith("picture:")) return address.slice("picture:".length);
    const inline = /^data:[^,]*;base64,/.exec(address);
    if (inline) return keep("in its text", Buffer.from(address.slice(inline[0].length), "base64"));
    const path = decoded(address.replace(/\?.*/s, ""));
    const bytes = bytesAt(path);
    if (bytes) return keep(path.split("/").at(-1)!, bytes);
    throw missingPicture(path);
  };
}

/** A path's last step, or as many steps as tell it from the other paths. */
export function categorySkills(categories: readonly string[]): Map<string, string> {
  const endings = new Map([...new Set(categories)].map((path) => {
    const steps = stepsOf(path).slice(-MOST_STEPS);
    return [path, steps.map((_, at) => steps.slice(-1 - at).join(": "))];
  }));
  const distinct = new Map(endings.values().map((own) => [own.at(-1), own]));
  const uses = Map.groupBy([...distinct.values()].flat(), (ending) => ending);
  const skillOf = (own: string[]): string =>
    own.find((ending) => uses.get(ending)!.length === 1) ?? own.at(-1) ?? "";
  return new Map(endings.entries().map(([path, own]) => [path, skillOf(own)]));
}

/** In a path, `//` is a slash. Moodle's own steps name no skill. */
function stepsOf(path: string): string[] {
  return path.split(/(?<!\/)\/(?!\/)/).map((step) => step.trim().replaceAll("//", "/"))
    .filter((step) => !/^(\$\w+\$|top|)$/.test(step));
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address).normalize();
  } catch {
    return address;
  }
}
