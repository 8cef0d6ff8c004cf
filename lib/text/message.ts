// A message may name a setting, which is a flag to one reader and a field to another.
import { listed } from "./wording.ts";

/** A setting by its name in the library, with the value to give it where one is advised. */
export interface SettingUse {
  readonly setting: string;
  readonly value?: string | number | boolean;
}

/** Skills by name, kept apart from the text so that they can be renamed. */
export interface SkillList {
  readonly skills: readonly string[];
}

export type Part = string | SettingUse | SkillList;

export interface Message {
  /** With settings named as the library and the JSON API name them. */
  readonly message: string;
  /** The same in pieces, where it names a setting or skills. */
  readonly parts?: readonly Part[];
}

export type Text = string | Message;

/** How a front end names a setting. */
export type SettingWords = (use: SettingUse) => string;

/** For use inside `say`: say`If a blank is wrong, use ${setting("blank", "wrong")}.` */
export function setting(name: string, value?: SettingUse["value"]): Message {
  return fromParts([value === undefined ? { setting: name } : { setting: name, value }]);
}

/** Skills' names, for use inside `say`. */
export function skillList(skills: readonly string[]): Message {
  return fromParts([{ skills }]);
}

/** A template tag. Unlike a plain template or `+`, it keeps the settings that its values name. */
export function say(strings: TemplateStringsArray, ...values: (Text | number)[]): Message {
  return fromParts(strings.flatMap((text, at) => [text, ...partsOf(values[at] ?? "")]));
}

/** Joins texts with spaces, and passes over those that are absent. */
export function sentences(...texts: (Text | false | undefined)[]): Message {
  const present = texts.filter((text): text is Text => Boolean(text));
  return fromParts(present.flatMap((text, at) => [at > 0 ? " " : "", ...partsOf(text)]));
}

/** The text in a front end's own words. */
export function worded(text: Text, words: SettingWords = asOption): string {
  return partsOf(text).reduce<string>((before, part) => {
    if (typeof part === "string") return before + part;
    if ("skills" in part) return before + listed(part.skills);
    const name = words(part);
    const beginsSentence = before === "" || before.endsWith(". ");
    return before + (beginsSentence ? name[0].toUpperCase() + name.slice(1) : name);
  }, "");
}

/** Plain data, so that an error's message can be stored or posted. */
export function messageOf(text: Text): Message {
  return fromParts(partsOf(text));
}

export function fromParts(parts: readonly Part[]): Message {
  const message = worded({ message: "", parts });
  const isPlain = parts.every((part) => typeof part === "string");
  return isPlain ? { message } : { message, parts: parts.filter((part) => part !== "") };
}

function partsOf(text: Text | number): readonly Part[] {
  return typeof text === "object" ? text.parts ?? [text.message] : [String(text)];
}

function asOption({ setting, value }: SettingUse): string {
  return `\`${setting}${value === undefined ? "" : `: ${JSON.stringify(value)}`}\``;
}
