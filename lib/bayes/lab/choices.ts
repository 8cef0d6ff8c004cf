// All that a visitor has set in the lab, and how it is written in an address or as a command.

import { InputError } from "../../text/errors.ts";
import { ruleFromText, ruleToText } from "../rule-text.ts";
import { BISECTOR, type Rule, RULE_KINDS } from "../rule.ts";
import { DEFAULT_FOLDS, DEFAULT_SETTINGS, givenSettings, type Settings } from "../settings.ts";
import { flagName } from "../../settings/setting.ts";
import { type Layout, LAYOUT_FIELDS } from "./layout.ts";

/** What decides where the points fall. */
export interface Experiment {
  readonly category: string;
  readonly settings: Settings;
  readonly folds: number;
}

export interface Choices extends Experiment {
  readonly rule: Rule;
}

export const MOST_FOLDS = 10;

/** The paper's starting point, which tuning improves a lot. An empty category is the commonest. */
export const START: Choices = {
  category: "",
  settings: { ...DEFAULT_SETTINGS, model: "bernoulli" },
  folds: DEFAULT_FOLDS,
  rule: BISECTOR,
};

/** The names are the flags of `bayes`. */
function asFlags({ category, settings, folds, rule }: Choices): Record<string, string> {
  const flags = { category, ...settings, folds, rule: rule.kind, ...ruleToText(rule) };
  return Object.fromEntries(Object.entries(flags).map(([name, value]) => [name, String(value)]));
}

function differing(choices: Choices, defaults: Choices): [string, string][] {
  const usual = asFlags(defaults);
  return Object.entries(asFlags(choices)).filter(([name, value]) => value !== usual[name]);
}

/** Every parameter of the address, with undefined for those that it can leave out. */
export function toParameters(choices: Choices): Record<string, string | undefined> {
  const absent = Object.keys(asFlags(START)).map((name) => [name, undefined]);
  return Object.fromEntries([...absent, ...differing(choices, START)]);
}

/** The parameters that `fromQuery` cannot use, as they were given. */
export function invalidParameters(query: string): string[] {
  const [taken, usual] = [asFlags(fromQuery(query)), asFlags(START)];
  return [...new URLSearchParams(query)]
    .filter(([name, text]) =>
      Object.hasOwn(usual, name) && taken[name] === usual[name] && text !== usual[name] &&
      Number(text) !== Number(usual[name])
    )
    .map(([name, text]) => `${name}=${text}`);
}

/** Whatever is missing or invalid keeps its starting value. */
export function fromQuery(query: string): Choices {
  const given = new URLSearchParams(query);
  const settings = { ...START.settings };
  for (const name of Object.keys(settings)) {
    const text = given.get(name);
    if (text === null) continue;
    const value = Number.isNaN(Number(text)) && name !== "alpha" && name !== "beta"
      ? text
      : Number(text);
    Object.assign(settings, unlessInvalid(() => givenSettings({ [name]: value })));
  }
  const folds = Number(given.get("folds"));
  const kind = RULE_KINDS.find((kind) => kind === given.get("rule")) ?? START.rule.kind;
  const line = {
    slope: given.get("slope") ?? undefined,
    intercept: given.get("intercept") ?? undefined,
  };
  return {
    category: given.get("category") ?? START.category,
    settings,
    folds: Number.isInteger(folds) && folds >= 2 && folds <= MOST_FOLDS ? folds : START.folds,
    rule: unlessInvalid(() => ruleFromText(kind, line)) ?? START.rule,
  };
}

function unlessInvalid<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The command that gives the same counts. */
export function toCommand(choices: Choices, corpus?: string, layout: Layout = {}): string {
  // `bayes` validates only when it is given a number of folds.
  const defaults = { ...START, settings: DEFAULT_SETTINGS, folds: 0 };
  const reading = LAYOUT_FIELDS.flatMap(({ key }) =>
    layout[key] ? [[flagName(key), layout[key]]] : []
  );
  const flags = [...reading, ...differing(choices, defaults)].map(([name, value]) =>
    `--${name}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`
  );
  return ["skillspace bayes", ...corpus ? [shellWord(corpus)] : [], ...flags].join(" ");
}

function shellWord(text: string): string {
  return /^[\w.+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
