// One type for all that the library has to say of a result: warnings, findings and doubts.
import { fromParts, type Message, messageOf, type Text } from "../text/message.ts";

/**
 * `critical`: do not rely on the result as it stands. `warning`: it may be wrong in part, so check.
 * `info`: what was done, or what else could be.
 */
export const SEVERITIES = ["critical", "warning", "info"] as const;

export type Severity = (typeof SEVERITIES)[number];

/** The ids and names of what a notice is about. */
export interface About {
  readonly items: readonly string[];
  readonly students: readonly string[];
  readonly skills: readonly string[];
  readonly groups?: readonly string[];
  /** Of an item's options: the probable right key, or those that nobody chose. */
  readonly options?: readonly string[];
}

export interface Notice<Kind extends string = string> extends Message, About {
  /** What code asks, since the message may be reworded. */
  readonly kind: Kind;
  readonly severity: Severity;
  /** It is `possible` where chance alone could have made it. */
  readonly certainty: "firm" | "possible";
}

/** A result's notices, the most important first, and their messages alone. */
export interface Noticed {
  readonly notices: readonly Notice[];
  readonly warnings: readonly string[];
}

export function notice<Kind extends string>(
  kind: Kind,
  severity: Severity,
  text: Text,
  about: Partial<About & Pick<Notice, "certainty">> = {},
): Notice<Kind> {
  const nothing = { items: [], students: [], skills: [] };
  return { kind, severity, certainty: "firm", ...messageOf(text), ...nothing, ...about };
}

/** The gravest first, and firm before possible. Equals keep their order. */
export function ranked<T extends Notice>(notices: readonly T[]): T[] {
  const rank = ({ severity, certainty }: Notice): number =>
    2 * SEVERITIES.indexOf(severity) + (certainty === "firm" ? 0 : 1);
  return notices.toSorted((a, b) => rank(a) - rank(b));
}

/** The two fields of a public result: `return { probabilities, ...noticed(notices) }`. */
export function noticed(all: readonly Notice[]): Noticed {
  const notices = ranked(all);
  return { notices, warnings: notices.map(({ message }) => message) };
}

export function withSkillsRenamed(old: Notice, rename: (skill: string) => string): Notice {
  const parts = old.parts?.map((part) =>
    typeof part === "object" && "skills" in part ? { skills: part.skills.map(rename) } : part
  );
  return { ...old, ...parts && fromParts(parts), skills: old.skills.map(rename) };
}

/** Takes out the warning of a setting that had no effect, which a command or a request refuses. */
export function apartFromUnused<T extends Noticed>(result: T): [rest: T, unused?: Notice] {
  const unused = result.notices.find(({ kind }) => kind === "unused-setting");
  return [{ ...result, ...noticed(result.notices.filter((one) => one !== unused)) }, unused];
}
